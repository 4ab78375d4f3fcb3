"""The versions of the interpreters and tools that a listed proof started."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from proofpress.project import git
from proofpress.project.languages import COMMAND, PROGRAM
from proofpress.running.collector import InputCollector
from proofpress.running.launch import Launch
from proofpress.running.listed.code import words_of
from proofpress.running.trace import Action, Actor
from proofpress.system import stamp

# Only these are asked, since another program might take `--version` for work to do.
_ASKED_WITH = {
    **dict.fromkeys(
        "bash zsh node deno bun ruby julia Rscript perl php pypy python hyperfine gcc g++ cc c++ "
        "clang clang++ gfortran nvcc rustc cargo java javac dotnet swift ghc make cmake ninja "
        "sqlite3 duckdb".split(),
        "--version",
    ),
    **dict.fromkeys(("go", "zig"), "version"),
    **dict.fromkeys(("lua", "luajit"), "-v"),
}
_RELEASE_IN_NAME = re.compile(r"(?<=[a-z+])-?\d[\d.]*t?$")  # as in `gcc-12` and `python3.12`
_ASIDE = re.compile(r"\([^)\n]*\)")  # as in `gcc (Debian 12.2.0-14) 12.2.0`
_VERSION = re.compile(r"\d+(?:\.\d+)+(?:-?(?:a|b|rc|alpha|beta|nightly)\.?\d*\b)?")


def tools_used(launch: Launch, collector: InputCollector) -> dict[str, str]:
    if collector.watched:
        accesses = collector.trace.accesses
        started = [a.path for a in accesses if a.action is Action.START and a.seen]
    else:
        path = launch.variables["PATH"]
        found = (shutil.which(word, path=path) for word in words_of(launch.job.script))
        started = list(map(Path, filter(None, found)))
    versions: dict[str, str] = {}
    for program in dict.fromkeys(started):
        name = program.name.lower().removesuffix(".exe") if program.suffix else program.name
        name = name.replace("rscript", "Rscript")
        flag = _ASKED_WITH.get(name) or _ASKED_WITH.get(_RELEASE_IN_NAME.sub("", name))
        is_known = flag and name not in versions and _is_a_tool(launch, collector, program)
        if is_known and (version := _version(program, flag, stamp(program).changed, launch.cwd)):
            versions[name] = version
    return versions


def used_our_python(launch: Launch, collector: InputCollector) -> bool:
    script = launch.job.script
    if script.language not in (COMMAND, PROGRAM):
        return True
    if collector.watched:
        return any(access.by is Actor.PYTHON for access in collector.trace.accesses)
    return any(word.startswith("python") for word in words_of(script))


def _is_a_tool(launch: Launch, collector: InputCollector, program: Path) -> bool:
    """The job's own Python is named with the machine, and a project's `./node` may be anything."""
    if not program.is_file() or collector.paths.is_own_work(program):
        return False
    if program.resolve() == Path(launch.job.environment.python).resolve():
        return False
    if (
        program.name.startswith("python")
        and program.parent == Path(launch.job.environment.python).parent
    ):
        return False
    if not program.resolve().is_relative_to(git.home_of(launch.probe.project.root)):
        return True
    return (program.parent.parent / "conda-meta").is_dir()


@cache
def _version(program: Path, flag: str, changed: int, cwd: Path) -> str:
    """`cwd` counts, as a version manager chooses by it."""
    try:
        answer = subprocess.run(
            [os.fspath(program), flag],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=cwd,
            timeout=20,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    text = (answer.stdout or answer.stderr).decode("utf-8", "replace")
    found = _VERSION.search(_ASIDE.sub("", text)) or _VERSION.search(text)
    return found[0] if found else ""
