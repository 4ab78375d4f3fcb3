"""How wide a table must be. On paper it cannot scroll, so its type is scaled to fit."""

from collections.abc import Iterable

from proofpress.document.nodes import Cell

_PADDING = 3  # of a cell, in characters


def characters_across(columns: Iterable[Iterable[Cell]]) -> int:
    return sum(max(map(_unbroken, column), default=0) + _PADDING for column in columns)


def _unbroken(cell: Cell) -> int:
    """Words may wrap, and a number may not."""
    return max(map(len, cell.split()), default=0) if isinstance(cell, str) else len(cell.text)
