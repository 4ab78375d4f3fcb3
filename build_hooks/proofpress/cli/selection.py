"""The files that `check` looks at: those named or else every page, less `check_exclude`."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from proofpress.errors import ProofpressError
from proofpress.project import git
from proofpress.project.project import Project
from proofpress.writers.files.output import is_intact

_MARKDOWN = (".md", ".markdown", ".md.in")
_SOURCES = (".md.in", ".markdown.in", ".md.j2", ".md.jinja", ".toml")
_CITES = re.compile(r"(?<![\w.])(?:proof|claim|cited)\(")


def named_files(project: Project, paths: Iterable[Path]) -> set[str]:
    """As messages show them. A folder stands for the Markdown in it."""
    files: list[Path] = []
    for path in paths:
        if path.is_file():
            files.append(_located(project, path))
        elif not path.is_dir():
            raise ProofpressError(f"there is no file or folder {path}. Mend the name.")
        elif found := _markdown_in(project, _located(project, path)):
            files += found
        else:
            raise ProofpressError(
                f"there is no Markdown in {path}. Name a file, or another folder."
            )
    return {project.shown(file) for file in files}


def without_excluded(project: Project, files: Iterable[str]) -> set[str]:
    """Patterns are as in a .gitignore, which may stand beside the config or in the docs folder."""
    try:
        patterns = GitIgnoreSpec.from_lines(project.check_exclude)
    except ValueError as error:
        raise ProofpressError(
            f"{project.file_of('check_exclude')}: `check_exclude` has a bad pattern ({error}). "
            "Write it as in a .gitignore."
        ) from None

    def is_excluded(file: Path) -> bool:
        starts = (top for top in (project.root, project.docs_dir) if top in file.parents)
        names = [file.relative_to(top) for top in starts if top] or [Path(file.name)]
        return any(patterns.match_file(name.as_posix()) for name in names)

    return {file for file in files if not is_excluded(project.root / file)}


def has_a_page(project: Project, files: Iterable[str]) -> bool:
    return any(project.docs_dir in (project.root / file).parents for file in files)


def is_a_source(project: Project, file: str) -> bool:
    """Whether it is for `proofpress render`. Other tools' templates have such names too."""
    return file.lower().endswith(_SOURCES) and bool(_CITES.search(_text(project, file)))


def has_prose(project: Project, file: str) -> bool:
    """False for named expressions, and for a file that is still as `proofpress render` left it."""
    if file.lower().endswith(".toml"):
        return not is_a_source(project, file)
    return not is_intact(_text(project, file))


def _text(project: Project, file: str) -> str:
    try:
        return (project.root / file).read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""  # the audit reports it


def _located(project: Project, path: Path) -> Path:
    """The path by which the site knows a file: links in the docs folder are not followed."""
    full = Path(os.path.abspath(path))
    if project.docs_dir and full.is_relative_to(project.docs_dir):
        return full
    return full.resolve()


def _markdown_in(project: Project, folder: Path) -> list[Path]:
    files = list(_walk(project, folder))
    # A folder that is itself ignored was asked for by name.
    ignored = set() if git.ignored(folder.parent, [folder]) else git.ignored(folder, files)
    return [file for file in files if file not in ignored]


def _walk(project: Project, top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if _is_the_authors(project, Path(folder, name))]
        yield from (Path(folder, name) for name in names if name.lower().endswith(_MARKDOWN))


def _is_the_authors(project: Project, folder: Path) -> bool:
    return not (
        folder.name.startswith(".")
        or folder.name in ("node_modules", "site-packages")
        or folder in (project.site_dir, project.cache_dir)
    )
