"""Finds the files that a listed proof's `outputs` name."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from proofpress.project.names import readable
from proofpress.project.outputs import is_pattern
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.listings import files_below, our_folders, path_of


class Match(NamedTuple):
    """A file that is there now."""

    output: str  # what names it
    key: str  # its name in a record
    path: Path
    real: Path  # with links resolved

    @property
    def is_named(self) -> bool:
        """Whether `outputs` spells it out, and does not only reach it by a folder or a pattern."""
        return self.key == self.output


def starts(project: Project, script: Script) -> list[Path]:
    """The folders that an output may be given from, the likeliest first."""
    assert script.entry
    cwd = Path(os.path.normpath(project.root / script.entry.cwd))
    return list(dict.fromkeys([cwd, project.root]))


def matches(project: Project, script: Script) -> list[Match]:
    """Its own source is never one, nor a file that a build of ours makes."""
    assert script.entry
    own, ours = {path_of(project, name) for name in script.own_files}, our_folders(project)
    found = []
    for output in script.entry.outputs:
        for start in starts(project, script):
            for path in _files(project, start, output):
                if path.is_file() and path not in own and not any(map(path.is_relative_to, ours)):
                    key = readable(Path(os.path.relpath(path, start)).as_posix())
                    found.append(Match(output, key, path, path.resolve()))
    return found


def places(project: Project, script: Script) -> list[Path]:
    """Each output's path, or the folder in which its pattern begins."""
    assert script.entry
    found = []
    for output in script.entry.outputs:
        for start in starts(project, script):
            path = start
            for step in output.split("/"):
                if is_pattern(step):
                    break
                path /= step
            found.append(path.resolve())
    return found


def _files(project: Project, start: Path, output: str) -> Iterator[Path]:
    names = glob.glob(output, root_dir=start, recursive=True) if is_pattern(output) else []
    for name in sorted({output, *names}):  # brackets may be part of a name
        path = Path(os.path.normpath(start / name))
        yield from files_below(project, path, set()) if path.is_dir() else [path]
