"""What counts in a folder that pytest or `import` only looked through for code."""

import os
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from proofpress.project import git
from proofpress.project.project import RENDERED_PICTURES, Project
from proofpress.records import listings

_PROSE = (".md", ".markdown", ".rst", ".md.in", ".tex", ".bib")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_COLLECTED = ("test_*.py", "*_test.py", "conftest.py")  # by pytest, unless told otherwise


def is_passed_over(project: Project, file: Path) -> bool:
    """Whether it is prose, a page's picture, a proof or an output: no search for code opens it."""
    if listings.is_output(project, file):
        return True
    if file.suffix in _PICTURES:
        is_rendered = file.parent.name.endswith(RENDERED_PICTURES)
        return is_rendered or bool(project.docs_dir and file.is_relative_to(project.docs_dir))
    if listings.is_proof(project, file):
        return not any(fnmatch(file.name, pattern) for pattern in _COLLECTED)
    return file.name.endswith(_PROSE)


def counts(project: Project, path: Path) -> bool:
    """Whether a scan could make anything of this file, or of any in this folder."""
    files = listings.files_below(project, path, set()) if path.is_dir() else [path]
    return not all(is_passed_over(project, file) for file in files)


def counted(project: Project, folder: Path, names: Iterable[str]) -> list[str]:
    return [name for name in names if counts(project, folder / name)]


def present_names(folder: Path) -> list[str]:
    """A folder that is absent has as much code in it as an empty one."""
    return os.listdir(folder) if folder.is_dir() else []


def shared_names(project: Project, folder: Path) -> list[str]:
    """The names that count, and that a fresh clone has too."""
    names = listings.counted(project, folder, present_names(folder))
    real = folder.resolve()
    shared = git.unignored_files(real) if names else None
    if shared is None:
        return counted(project, folder, set(names) - set(listings.ignored(project, folder, names)))
    inside = (path.relative_to(real) for path in shared)
    kept = {path.parts[0] for path in inside if not is_passed_over(project, folder / path)}
    return counted(project, folder, kept.intersection(names))
