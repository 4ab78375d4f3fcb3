"""The seam between the executor and a language: what it is given, and what it must do."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from proofpress.records.inputs import Probe
from proofpress.records.packages import Packages
from proofpress.running.job import Job
from proofpress.running.processes import Process
from proofpress.running.workspace import Workspace


@dataclass(frozen=True)
class Launch:
    """One start of a job's process."""

    job: Job
    workspace: Workspace
    probe: Probe
    streams: tuple[int, int, int]  # descriptors for its standard input, output and error
    trace: Path  # where it notes what it uses
    timeout: float
    preload: tuple[str, ...] = ()  # what may be loaded ahead of it

    @property
    def script(self) -> Path:
        return self.workspace.proofs / self.job.script.path

    @property
    def variables(self) -> dict[str, str]:
        """What is added to the build's environment variables."""
        ours = {"TMPDIR": str(self.workspace.temp), "PWD": str(self.script.parent)}
        return ours | dict(self.job.environment.variables)


class Launcher(Protocol):
    """Starts the jobs of one language. It lives as long as its executor."""

    def start(self, launch: Launch) -> Process: ...

    def warm_up(self, preload: tuple[str, ...], packages: Packages) -> None:
        """Gets ready for jobs that begin by loading these."""

    def implied_inputs(self, job: Job, seen: Iterable[str]) -> Iterable[str]:
        """Keys of inputs that no trace shows, given the keys of those that it did."""

    def versions(self, job: Job, probe: Probe) -> dict[str, str]:
        """The packages that the job's own code names, with their versions."""

    def close(self) -> None: ...
