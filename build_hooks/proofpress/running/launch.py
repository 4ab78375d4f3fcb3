"""The seam between the executor and a language: what it is given, and what it must do."""

import os
import re
from collections.abc import Iterable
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


class AttemptFailedError(Exception):
    """A run that did not end well. The message is for the author."""

    def __init__(self, message: str, missing: Iterable[str] = ()) -> None:
        """`missing` has the keys of inputs for lack of which it could not start."""
        super().__init__(message)
        self.missing = tuple(missing)


@dataclass(frozen=True)
class Launch:
    """One start of a job's process."""

    job: Job
    workspace: Workspace
    probe: Probe
    preload: tuple[str, ...] = ()  # what may be loaded ahead of it
    timed: bool = False  # its timings are published, so nothing may stand in its calls' way
    walks_above: bool = True  # whether it may list the folders above `proofs/`, which hold links
    marks_children: bool = True  # whether a child Python may print from one of its sources

    @property
    def script(self) -> Path:
        return Path(os.path.normpath(self.workspace.proofs / self.job.script.path))

    @property
    def cwd(self) -> Path:
        if entry := self.job.script.entry:
            return Path(os.path.normpath(self.probe.project.root / entry.cwd))
        return self.script.parent

    @property
    def script_argument(self) -> str:
        """The script's path, as one would type it in `cwd`."""
        path = os.path.relpath(self.script, self.cwd)
        if path.startswith("..") and self.cwd.resolve() != self.cwd:
            return str(self.script)  # from a linked folder, `..` leads elsewhere
        return os.path.join(".", path) if path.startswith("-") else path

    @property
    def label(self) -> str:
        return self.probe.project.label(self.job.script)

    @property
    def timeout(self) -> float:
        return self.job.script.settings.timeout or self.probe.project.timeout

    @property
    def variables(self) -> dict[str, str]:
        """What is added to the build's environment variables."""
        ours = dict.fromkeys(TEMP_VARIABLES, str(self.workspace.temp))
        ours["PWD"] = str(self.cwd)
        variables = ours | dict(self.job.environment.variables)
        if self.job.script.entry:
            variables["PATH"] = self.job.environment.search_path()
        variables |= dict(self.job.script.settings.env)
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
