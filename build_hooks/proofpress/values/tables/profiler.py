"""What is special in the table of PyTorch's profiler: its `KB` has 1024 bytes."""

import re

from proofpress.values.tables.printed import Row

_SIZE = re.compile(r"(?P<digits>-?[\d.]+) (?P<prefix>[KMG]?)[Bb]")  # older releases print Kb


def with_true_units(columns: list[str], rows: list[Row]) -> list[Row]:
    """The rows of any other table stay as they are."""
    if not {"Self CPU %", "# of Calls"} <= set(columns):
        return rows
    return [[piece._replace(text=_binary(piece.text)) for piece in row] for row in rows]


def _binary(text: str) -> str:
    size = _SIZE.fullmatch(text)
    return f"{size['digits']} {size['prefix'] and size['prefix'] + 'i'}B" if size else text
