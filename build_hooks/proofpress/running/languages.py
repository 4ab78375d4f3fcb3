"""The languages that a job can be in. A new one is a row here, and a folder like `python/`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.running.job import OwnCode
from proofpress.running.launch import Launcher
from proofpress.running.processes import Scratch
from proofpress.running.python import imports
from proofpress.running.python.launcher import PythonLauncher


@dataclass(frozen=True)
class Language:
    """How to read a script before it runs, and how to start it."""

    read_own_code: Callable[[Project, Script], OwnCode]
    launcher: Callable[[Scratch], Launcher]


# The keys are what `Script.language` holds.
LANGUAGES: Mapping[str, Language] = {
    "python": Language(imports.read_own_code, PythonLauncher),
}


def read_own_code(project: Project, script: Script) -> OwnCode:
    return LANGUAGES[script.language].read_own_code(project, script)
