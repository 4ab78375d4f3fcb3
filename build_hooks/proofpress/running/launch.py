"""The seam between the executor and a language: what it is given, and what it must do."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from proofpress.project import git
from proofpress.records.inputs import Probe
from proofpress.records.packages import Packages
from proofpress.running.collector import InputCollector
from proofpress.running.job import Job
from proofpress.running.processes import Process
from proofpress.running.workspace import Workspace
from proofpress.system import SYSTEM_FOLDERS, TEMP_VARIABLES

Streams = tuple[int, int, int]  # descriptors for standard input, output and error
_GAINS_PRIVILEGE = re.compile(r"""["'\s/](?:sudo|doas|pkexec)["'\s]""")  # which a filter forbids


@dataclass(frozen=True)
class Launch:
    """One start of a job's process."""

    job: Job
    workspace: Workspace
    probe: Probe
    preload: tuple[str, ...] = ()  # what may be loaded ahead of it
    timed: bool = False  # its timings are published, so nothing may stand in its calls' way
    walks_above: bool = True  # whether it may list the folders above `proofs/`, which hold links

    @property
    def script(self) -> Path:
        return self.workspace.proofs / self.job.script.path

    @property
    def timeout(self) -> float:
        return self.job.script.settings.timeout or self.probe.project.timeout

    @property
    def variables(self) -> dict[str, str]:
        """What is added to the build's environment variables."""
        ours = dict.fromkeys(TEMP_VARIABLES, str(self.workspace.temp))
        ours["PWD"] = str(self.script.parent)
        variables = ours | dict(self.job.environment.variables)
        if self.workspace.programs:
            path = variables.get("PATH", os.environ.get("PATH", os.defpath))
            variables["PATH"] = f"{self.workspace.programs}{os.pathsep}{path}"
        return variables

    @property
    def watch(self) -> dict[str, Any] | None:
        """The settings for the keeper's `Watcher`; None if it is not to watch."""
        project = self.probe.project
        if self.timed or not project.watch_processes or _GAINS_PRIVILEGE.search(self.job.code.text):
            return None
        folders = (git.home_of(project.root), project.proofs_dir, self.workspace.home)
        return {
            "trace": str(self.workspace.trace),
            "temp": f"{self.workspace.temp}/",
            "levels": self.workspace.surroundings.real_levels,
            "system": SYSTEM_FOLDERS,
            "project": [f"{folder}/" for folder in folders],
        }


class Launcher(Protocol):
    """Starts the jobs of one language. It lives as long as its executor."""

    def start(self, launch: Launch, streams: Streams) -> Process:
        """Where there is a keeper, the process must be below one: see `keeper.fork_kept`."""

    def warm_up(self, preload: tuple[str, ...], packages: Packages) -> None:
        """Gets ready for jobs that begin by loading these."""

    def add_inputs(self, launch: Launch, collector: InputCollector) -> None:
        """Adds what the runs so far depend on by the rules of the language."""

    def versions(self, launch: Launch, collector: InputCollector) -> dict[str, str]:
        """The packages that a reader must install, with their versions."""

    def close(self) -> None: ...
