"""Finds the proofs, and puts each after those that it needs."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from proofpress.errors import ProofpressError, suggest
from proofpress.project.headers import read_settings
from proofpress.project.languages import title_of
from proofpress.project.listed import has_new_source, listed_scripts
from proofpress.project.matrix import with_variants
from proofpress.project.names import readable
from proofpress.project.project import Project
from proofpress.project.script import Script, Settings, decode_source
from proofpress.system import is_link


def discover(project: Project) -> dict[str, Script]:
    """Every proof, each after those that it needs. A bad one carries its error."""
    scripts = {name: _read(project, name, path) for name, path in _paths(project).items()}
    scripts |= listed_scripts(project, scripts.keys())
    for name, script in scripts.items():
        try:
            after = tuple(
                dict.fromkeys(_upstream(n, script, scripts) for n in script.settings.after)
            )
            scripts[name] = replace(script, settings=replace(script.settings, after=after))
        except ProofpressError as error:
            scripts[name] = _broken(project, script, str(error))
    while True:
        graph = {name: script.settings.after for name, script in scripts.items()}
        try:
            ordered = {name: scripts[name] for name in TopologicalSorter(graph).static_order()}
            return with_variants(ordered, partial(_broken, project))
        except CycleError as error:
            cycle = error.args[1][::-1]
            cause = (
                f"`after` goes round in a cycle: {' -> '.join(cycle)}. Remove one of these links."
            )
            for name in cycle[1:]:
                scripts[name] = _broken(project, scripts[name], cause)


def edited_since(project: Project, scripts: Mapping[str, Script]) -> set[str]:
    """The proofs that are new, gone or changed since `discover` gave these."""
    scripts = {script.family: script for script in scripts.values()}
    listed = {name for name, script in scripts.items() if script.entry}
    paths = {name: path for name, path in _paths(project).items() if name not in listed}
    rewritten = {name for name, s in scripts.items() if s.entry and has_new_source(project, s)}
    scripts = {name: script for name, script in scripts.items() if not script.entry}
    edited = paths.keys() ^ scripts.keys()
    for name in paths.keys() & scripts.keys():
        try:
            content = paths[name].read_bytes()
        except OSError:
            content = b""  # as `_read` leaves it
        if content != scripts[name].content:
            edited.add(name)
    return edited | rewritten


def find_name(wanted: str, names: list[str]) -> str:
    """A proof's name as typed, whichever way the file system stores its accents."""
    composed = unicodedata.normalize("NFC", wanted)
    for name in names:
        if unicodedata.normalize("NFC", name) == composed:
            return name
    raise ProofpressError(f"there is no proof {wanted!r}. {suggest(wanted, names, 'proofs')}")


def linked_folder(project: Project, script: Script) -> Path | None:
    """For a script that is a link into another folder, that folder: Python imports from there."""
    path = Path(os.path.normpath(project.proofs_dir / script.path))
    if path.is_symlink() and path.resolve().parent != path.parent.resolve():
        return path.resolve().parent
    return None


def _paths(project: Project) -> dict[str, Path]:
    return {
        readable(path.relative_to(project.proofs_dir).as_posix()).removesuffix(".py"): path
        for path in sorted(_script_files(project, project.proofs_dir))
    }


def _script_files(project: Project, folder: Path) -> Iterator[Path]:
    for entry in project.entries(folder) if folder.is_dir() else []:
        if entry.name.startswith(("_", ".")):
            continue
        if entry.is_dir() and not is_link(entry):
            yield from _script_files(project, Path(entry.path))
        elif entry.name.endswith(".py") and entry.is_file():
            yield Path(entry.path)


def _read(project: Project, name: str, path: Path) -> Script:
    try:
        content = path.read_bytes()
    except OSError as error:
        cause = f"it cannot be read ({error.strerror}). Check its permissions."
        return _broken(project, Script(name, b"", name), cause)
    if project.proofs_dir / f"{name}.py" != path:
        cause = "its name is not UTF-8, so no page could cite it. Rename it."
        return _broken(project, Script(name, content, name), cause)
    source = decode_source(content)
    script = Script(name, content, title_of(source) or name)
    try:
        return replace(script, settings=read_settings(source))
    except ProofpressError as error:
        return _broken(project, script, str(error))


def _broken(project: Project, script: Script, cause: str) -> Script:
    return replace(script, settings=Settings(), error=f"{project.label(script)}: {cause}")


def _upstream(wanted: str, script: Script, scripts: dict[str, Script]) -> str:
    """The proof that a name in `after` means: by its full name, or from the script's folder."""
    if wanted in scripts:
        return wanted
    if not script.entry and script.beside(wanted) in scripts:
        return script.beside(wanted)
    try:
        return find_name(wanted, list(scripts))
    except ProofpressError as error:
        raise ProofpressError(f"in `after`, {error}") from None
