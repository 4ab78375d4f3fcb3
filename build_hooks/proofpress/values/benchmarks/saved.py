"""A place in a tool's JSON file, from which cells are taken."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from proofpress.values.data import Number
from proofpress.values.grid import Cell
from proofpress.values.json_files import JsonFile
from proofpress.values.reading import datum_of
from proofpress.values.units import Unit


@dataclass(frozen=True)
class Node:
    """A part of the file. A key that is missing gives a node that is false."""

    file: JsonFile
    data: Any
    path: tuple[str | int, ...] = ()
    first_line: int = 0  # of the JSON, where other lines come before it

    def __bool__(self) -> bool:
        return self.data is not None

    def __getitem__(self, key: str) -> "Node":
        data = self.data.get(key) if isinstance(self.data, dict) else None
        return replace(self, data=data, path=(*self.path, key))

    def __iter__(self) -> Iterator["Node"]:
        for place, data in enumerate(self.data if isinstance(self.data, list) else []):
            yield replace(self, data=data, path=(*self.path, place))

    def items(self) -> list[tuple[str, "Node"]]:
        return [(key, self[key]) for key in (self.data if isinstance(self.data, dict) else {})]

    @property
    def text(self) -> str:
        return self.data if isinstance(self.data, str) else ""

    @property
    def line(self) -> int:
        return self.first_line + self.file.line_of(self.path)

    def cell(self, unit: str = "") -> Cell:
        datum = datum_of(self.data)
        if unit and isinstance(datum, Number):
            datum = replace(datum, unit=Unit.parse(unit))
        return Cell(datum, self.line)

    def cells(self, keys: dict[str, str], unit: str = "") -> dict[str, Cell]:
        """Those that it has, by our names. `keys` gives the tool's name for each."""
        return {ours: self[theirs].cell(unit) for ours, theirs in keys.items() if self[theirs]}
