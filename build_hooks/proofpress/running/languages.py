"""The languages that a job can be in. A new one is a row here, and a folder like `python/`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofpress.project.languages import COMMAND, NOTEBOOK, PROGRAM
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.running.job import OwnCode
from proofpress.running.listed import code
from proofpress.running.notebook import code as notebook_code
from proofpress.running.python import imports

if TYPE_CHECKING:
    from proofpress.running.launch import Launcher
    from proofpress.running.processes import Scratch


@dataclass(frozen=True)
class Language:
    """How to read a script before it runs, and how to start it."""

    read_own_code: Callable[[Project, Script], OwnCode]
    launcher: Callable[["Scratch"], "Launcher"]
    requires: tuple[str, ...] = ()  # what an isolated environment needs beside the dependencies


def _python_launcher(scratch: "Scratch") -> "Launcher":
    from proofpress.running.python.launcher import PythonLauncher  # most builds run nothing

    return PythonLauncher(scratch)


def _program_launcher(scratch: "Scratch") -> "Launcher":
    from proofpress.running.listed.programs import ProgramLauncher

    return ProgramLauncher()


def _notebook_launcher(scratch: "Scratch") -> "Launcher":
    from proofpress.running.notebook.launcher import NotebookLauncher

    return NotebookLauncher()


# The keys are what `Script.language` holds.
LANGUAGES: Mapping[str, Language] = {
    "python": Language(imports.read_own_code, _python_launcher),
    COMMAND: Language(code.read_own_code, _program_launcher),
    PROGRAM: Language(code.read_own_code, _program_launcher),
    NOTEBOOK: Language(notebook_code.read_own_code, _notebook_launcher, ("ipykernel>=6.29",)),
}


def read_own_code(project: Project, script: Script) -> OwnCode:
    return LANGUAGES[script.language].read_own_code(project, script)
