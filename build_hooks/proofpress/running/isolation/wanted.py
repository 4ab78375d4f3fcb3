"""What an isolated proof asks for, in one spelling, so that equal sets share an environment."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name, canonicalize_version

from proofpress.errors import ProofpressError
from proofpress.project import git
from proofpress.project.headers import read_header
from proofpress.project.languages import COMMAND, NOTEBOOK
from proofpress.project.notebooks import header_cell
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.listings import name_of

_PATH = re.compile(
    r"""
    (?: (?:-e|--editable) \s+ )?
    (?: [\w.-]+ \s* (?: \[ (?P<extras_of_name> [^\]]* ) \] )? \s* @ \s* )?
    (?P<path> (?: [.~/\\] | file: | [A-Za-z]:[/\\] | [\w.-]+[/\\] ) .*? | [^:@]+\.(?:whl|tar\.gz) )
    (?: \[ (?P<extras> [\w\s,.-]* ) \] )?
    """,
    re.VERBOSE,
)
_URL = re.compile(r"[a-z][a-z+]*://\S+")


@dataclass(frozen=True, order=True)
class Local:
    """A dependency that is a folder or an archive on this disk."""

    name: str  # its path, as records give it
    extras: str = ""  # with their brackets


@dataclass(frozen=True)
class Wanted:
    """The dependencies of one environment, sorted."""

    requirements: tuple[str, ...]
    local: tuple[Local, ...]
    python: str  # the releases of Python that will do; empty for any
    tools: tuple[str, ...] = ()  # requirements that the proof's language adds


def wanted_by(project: Project, script: Script) -> Wanted:
    """Raises an error whose message is the cause and the fix; the caller knows the proof."""
    header = read_header(_with_header(script))
    listed = script.settings.dependencies or header.get("dependencies", [])
    if not isinstance(listed, list | tuple) or not all(isinstance(item, str) for item in listed):
        raise ProofpressError(
            f'`dependencies` is {listed!r}. Write a list, as in `dependencies = ["orjson==3.10.18"]`.'
        )
    requirements, local = set(), set()
    for dependency in map(str.strip, listed):
        if path := _PATH.fullmatch(dependency):
            local.add(_local(project, path))
        else:
            requirements.add(dependency if _URL.fullmatch(dependency) else _respelled(dependency))
    python = _releases(header.get("requires-python", ""))
    return Wanted(tuple(sorted(requirements)), tuple(sorted(local)), python)


def _with_header(script: Script) -> str:
    if script.language == NOTEBOOK:
        return header_cell(script.parts)
    return "" if script.language == COMMAND else script.parts[0].text


def _respelled(dependency: str) -> str:
    try:
        requirement = Requirement(dependency)
    except InvalidRequirement:
        raise ProofpressError(
            f"in `dependencies`, {dependency!r} is not a requirement. "
            'Write it as in "orjson==3.10.18", or as a path such as "./lib".'
        ) from None
    requirement.name = canonicalize_name(requirement.name)
    requirement.extras = set(map(canonicalize_name, requirement.extras))
    clauses = (
        # After `~=`, a last zero counts; after `===`, each letter does.
        str(c) if c.operator in ("~=", "===") else c.operator + canonicalize_version(c.version)
        for c in requirement.specifier
    )
    requirement.specifier = SpecifierSet(",".join(clauses))
    return str(requirement)


def _local(project: Project, found: re.Match[str]) -> Local:
    typed = found["path"]
    if typed.startswith("file:"):
        typed = url2pathname(urlsplit(typed.replace("///${PROJECT_ROOT}", ".")).path)
    path = Path(os.path.normpath(project.root / os.path.expanduser(typed)))
    if not (path.is_file() or any((path / n).is_file() for n in ("pyproject.toml", "setup.py"))):
        raise ProofpressError(
            f"in `dependencies`, {found[0]!r} is neither a wheel nor a folder with a "
            "pyproject.toml or a setup.py. Give its path from the project's root."
        )
    named = re.findall(r"[\w.-]+", found["extras"] or found["extras_of_name"] or "")
    extras = ",".join(sorted(set(map(canonicalize_name, named))))
    return Local(recorded_name(project, path), f"[{extras}]" if extras else "")


def recorded_name(project: Project, path: Path) -> str:
    is_ours = path.is_relative_to(git.home_of(project.root))
    return name_of(project, path) if is_ours else path.as_posix()


def _releases(given: object) -> str:
    try:
        return str(SpecifierSet(str(given)))
    except InvalidSpecifier:
        raise ProofpressError(
            f'`requires-python` is {given!r}. Write it as in `requires-python = ">=3.12"`.'
        ) from None
