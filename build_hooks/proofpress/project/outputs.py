"""Where listed proofs write, by their `outputs`."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice, product
from pathlib import Path

from proofpress.project.matrix import MOST_VARIANTS, spelled
from proofpress.project.tables import Table

_WILD = re.compile(r"[*?[]")
_FIELD = re.compile(r"\{([\w-]+)\}")
Parts = tuple[str, ...]


class Outputs:
    """Files, folders and patterns. Each is given from a proof's `cwd`, or from the root."""

    def __init__(self, root: Path, given: Iterable[tuple[str, str]]) -> None:
        """`given` has pairs of a `cwd` and an output."""
        self._named: set[Parts] = set()
        self._patterns: set[tuple[Parts, Parts]] = set()  # the plain start of each, and the rest
        for cwd, output in given:
            for start in (root / cwd, root):
                self._named.add(Path(os.path.normpath(start / output)).parts)
                steps = output.split("/")
                if wild := next((i + 1 for i, step in enumerate(steps) if _WILD.search(step)), 0):
                    plain = Path(os.path.normpath(start.joinpath(*steps[: wild - 1])))
                    self._patterns.add((plain.parts, tuple(steps[wild - 1 :])))
        self._above = {parts[:depth] for parts in self._named for depth in range(1, len(parts))}

    def __bool__(self) -> bool:
        return bool(self._named)

    def holds(self, path: Path) -> bool:
        """Whether it is an output, or lies in a folder that is one."""
        parts = path.parts
        if any(parts[:depth] in self._named for depth in range(len(parts), 1, -1)):
            return True
        return any(_fits(rest, below, whole=True) for rest, below in self._below(parts))

    def leads_to(self, folder: Path) -> bool:
        """Whether an output may lie below it."""
        parts = folder.parts
        return parts in self._above or any(
            _fits(rest, below, whole=False) for rest, below in self._below(parts)
        )

    def touches(self, path: Path) -> bool:
        return self.holds(path) or self.leads_to(path)

    def _below(self, parts: Parts) -> Iterator[tuple[Parts, Parts]]:
        for start, rest in self._patterns:
            if parts[: len(start)] == start:
                yield rest, parts[len(start) :]


def outputs_of(root: Path, tables: Iterable[Table]) -> Outputs:
    """Those of these tables, in every variant."""
    return Outputs(root, (pair for table in tables for pair in _pairs(table)))


def is_pattern(output: str) -> bool:
    return bool(_WILD.search(output))


def matches(pattern: str, name: str) -> bool:
    """Whether a pattern in `outputs` reaches the file of this name."""
    return _fits(pattern.split("/"), name.split("/"), whole=True)


def _pairs(table: Table) -> Iterator[tuple[str, str]]:
    cwd = next(iter(table.texts("cwd")), "")
    for output in table.texts("outputs"):
        text = f"{cwd}\0{output}".replace(os.sep, "/")
        keys = sorted(set(_FIELD.findall(text)))
        for values in islice(product(*(_values(table, key) for key in keys)), MOST_VARIANTS):
            filled = text
            for key, value in zip(keys, values, strict=True):
                filled = filled.replace(f"{{{key}}}", value)
            folder, _, path = filled.partition("\0")
            if os.path.normpath(path) != ".":
                yield folder, path.rstrip("/")


def _values(table: Table, key: str) -> list[str]:
    """Any text, for a key that only a script's header can have."""
    matrix = table.keys.get("matrix")
    values = matrix.get(key) if isinstance(matrix, dict) else None
    return list(map(spelled, values)) if isinstance(values, list) else ["*"]


def _fits(pattern: Sequence[str], parts: Sequence[str], whole: bool) -> bool:
    """Whether a path matches or lies in a match; if not `whole`, whether it may lead to one."""
    if not pattern:
        return whole
    if not parts:
        return not whole
    if parts[0].startswith(".") and not pattern[0].startswith("."):
        return False  # as in a shell
    if pattern[0] == "**":
        return _fits(pattern[1:], parts, whole) or _fits(pattern, parts[1:], whole)
    return fnmatchcase(parts[0], pattern[0]) and _fits(pattern[1:], parts[1:], whole)
