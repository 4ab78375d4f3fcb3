"""What it takes to align a table's numbers on the point, where cells can only be set flush right."""

import re

from proofpress.document.nodes import Cell, Table

_WHOLE_PART = re.compile(r"[^\d.]*[\d,]+")


def tail(cell: Cell) -> str:
    """All from the point on, or from where it would be."""
    found = None if isinstance(cell, str) else _WHOLE_PART.match(cell.text)
    return found.string[found.end() :] if found else ""


def longest_tails(table: Table) -> list[str]:
    """For each column. It is nothing for a column of text."""
    return [
        max((tail(row[across]) for row in table.rows), key=len, default="") if numeric else ""
        for across, numeric in enumerate(table.numeric)
    ]
