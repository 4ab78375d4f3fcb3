"""Carries a committed record between checkouts that differ in line endings and in accents.

It is saved with files as git stores them, and loaded with files as they are here.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from proofpress.project import git
from proofpress.project.files import digest_of
from proofpress.project.names import Spellings, composed
from proofpress.project.project import Project
from proofpress.records.kinds import ABSENT, DIGEST_KINDS, PATH_KINDS, Kind, split
from proofpress.records.listings import path_of
from proofpress.records.record import Record

_LARGEST = 100_000_000  # bytes; a larger file is compared as it is
_START = 1 << 16  # where a text file shows its line endings
_PATTERNS = (Kind.PATTERN, Kind.SHARED_PATTERN, Kind.FIRST_RELEASE_PATTERN)


def as_committed(project: Project, inputs: Mapping[str, str]) -> dict[str, str]:
    """Inputs, with the states that files have in the repository."""
    committed = dict(inputs)
    for key, state in inputs.items():
        kind, name = split(key)
        if content := _content(project, kind, name, state):
            with_lf = content.replace(b"\r\n", b"\n")
            is_converted = with_lf != content and git.stores_with_lf(path_of(project, name))
            if is_converted and _state(kind, content) == state:
                committed[key] = _state(kind, with_lf)
    return committed


def as_checked_out(project: Project, record: Record, proof: str) -> Record:
    """A committed record of `proof`, in the terms of this checkout."""
    spellings, inputs = Spellings(project.proofs_dir), {}
    for key, state in record.inputs.items():
        kind, name = split(key)
        if kind == Kind.AFTER:
            name = spellings.of(f"{name}.py").removesuffix(".py")
        elif kind in PATH_KINDS and kind not in _PATTERNS:
            name = spellings.of(name)
        content = _content(project, kind, name, state)
        if content and _differs_in_endings(path_of(project, name), kind, content, state):
            state = _state(kind, content)
        inputs[f"{kind}:{name}" if ":" in key else key] = state
    is_same_name = composed(record.proof) == composed(proof)
    return replace(record, proof=proof if is_same_name else record.proof, inputs=inputs)


def _differs_in_endings(path: Path, kind: str, content: bytes, state: str) -> bool:
    """Python reads either ending alike. In data, only a change that git made is none."""
    with_lf = content.replace(b"\r\n", b"\n")
    if path.suffix == ".py" and kind == Kind.FILE:
        return state in (_state(kind, with_lf), _state(kind, with_lf.replace(b"\n", b"\r\n")))
    return with_lf != content and state == _state(kind, with_lf) and git.stores_with_lf(path)


def _content(project: Project, kind: str, name: str, state: str) -> bytes:
    """The file behind an input, if its line endings may matter."""
    if state != ABSENT and kind in (*DIGEST_KINDS, Kind.STAT):
        path = path_of(project, name)
        with suppress(OSError, ValueError):
            if path.is_file() and path.stat().st_size <= _LARGEST:
                with path.open("rb") as file:
                    start = file.read(_START)
                    if path.suffix == ".py" or (b"\r\n" in start and b"\0" not in start):
                        return start + file.read()
    return b""


def _state(kind: str, content: bytes) -> str:
    return f"{len(content)} bytes" if kind == Kind.STAT else digest_of(content)
