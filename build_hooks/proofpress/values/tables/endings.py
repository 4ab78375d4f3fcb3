"""Whether a table really ends where its reader stopped."""

import re
from collections.abc import Sequence

from proofpress.values.tables.cells import is_figure, is_labelled
from proofpress.values.tables.geometry import fields
from proofpress.values.tables.printed import PrintedTable


def stops_short(table: PrintedTable, lines: Sequence[str]) -> bool:
    """Whether the next line has a figure under each figure of the last row, as a row would."""
    stop = table.lines.stop
    if table.doubt or not table.rows or stop >= len(lines) or table.rows[-1][0].line != stop - 1:
        return False
    if is_labelled(fields(lines[stop])[0]) and not is_figure(lines[stop].split()[0]):
        return False  # `Total:  12.5`
    cells = {piece.text for piece in table.rows[-1]}
    above = [word for word in _figures(lines[stop - 1]) if word[0] in cells]
    below = _figures(lines[stop])
    return bool(above) and all(any(_line_up(one, other) for other in below) for one in above)


def _figures(line: str) -> list[re.Match[str]]:
    return [word for word in re.finditer(r"(?<!\S)(?=\S*\d)\S+", line) if is_figure(word[0])]


def _line_up(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.end() == other.end() or _point(one) == _point(other)


def _point(figure: re.Match[str]) -> int:
    return figure.start() + len(figure[0].partition(".")[0])
