"""Joins the lines of a table into rows, where a cell may run over several of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from proofpress.values.grammar import PLUS_MINUS
from proofpress.values.tables.cells import is_figure, is_result
from proofpress.values.tables.geometry import width
from proofpress.values.tables.printed import Piece, Row
from proofpress.values.units import everyday_unit

NARROWEST_TERMINAL = 79  # a table this wide was probably squeezed to fit
_HEADING_MARGIN = 2  # tabulate makes a column this much wider than its heading
_OPEN_END = re.compile(rf"{PLUS_MINUS}$")
_SPREAD = re.compile(rf"{PLUS_MINUS}(?:\s|$)")


class UnsureRowsError(Exception):
    """A line could be a row, or the rest of the row above. It holds the cause and the fix."""

    def __init__(self, line: int) -> None:
        super().__init__(
            f"line {line + 1} could be a row with blank cells, or the rest of the row above. "
            "Fill the blank cells, print the table wider, or draw a rule between its rows "
            "(show_lines=True in Rich)."
        )


def joined(lines: Sequence[Row]) -> Row:
    """One row from its lines."""
    return [
        Piece(
            " ".join(piece.text for piece in pieces if piece.text),
            next((piece for piece in pieces if piece.text), pieces[0]).line,
        )
        for pieces in zip(*lines, strict=True)
    ]


class _Column(NamedTuple):
    """What shows whether a column's text was wrapped."""

    longest: int  # of its lines
    has_room_to_spare: bool  # which a column that was made to fit its text would not have


def rows_from(
    heads: list[Row], groups: list[list[Row]], widths: list[int], is_squeezed: bool
) -> list[Row]:
    """The rows in groups of lines, which rules set apart. `widths` is the room in each column."""
    groups = [kept for group in groups if (kept := [line for line in group if _has_text(line)])]
    if len(groups) > 1 and not any(map(_stacks_figures, groups)):
        return [joined(group) for group in groups]
    columns = []
    for place, room in enumerate(widths):
        heading = max(width(line[place].text) for line in heads)
        cell = max((width(line[place].text) for group in groups for line in group), default=0)
        columns.append(_Column(max(heading, cell), room > max(heading + _HEADING_MARGIN, cell)))
    rows: list[list[Row]] = []
    for group in groups:
        rows.append(group[:1])
        for line in group[1:]:
            if _goes_on(rows[-1], line, columns, is_squeezed):
                rows[-1].append(line)
            else:
                rows.append([line])
    return [joined(lines) for lines in rows]


def _has_text(line: Row) -> bool:
    return any(piece.text for piece in line)


def _stacks_figures(group: list[Row]) -> bool:
    return any(
        sum(is_figure(piece.text) for piece in column) > 1 for column in zip(*group, strict=True)
    )


def _goes_on(row: list[Row], line: Row, columns: list[_Column], is_squeezed: bool) -> bool:
    filled = [
        (column, above.text, piece.text)
        for column, above, piece in zip(columns, row[-1], line, strict=True)
        if piece.text
    ]
    if any(not above for _, above, _ in filled):
        return False
    if any(_is_rest_of_figure(above, text) for _, above, text in filled):
        return True
    if len(filled) == len(line):
        return False
    if any(width(f"{above} {text.split()[0]}") <= c.longest for c, above, text in filled):
        return False  # it would have fitted on the line above
    if stacked := [(c, a, text) for c, a, text in filled if is_figure(a) and is_result(text)]:
        may_be_folded = all(width(a) == c.longest and text.isdigit() for c, a, text in stacked)
        lacks_figures = any(
            is_figure(a.text) and not p.text for a, p in zip(row[0], line, strict=True)
        )
        if may_be_folded and (lacks_figures or (is_squeezed and not line[0].text)):
            raise UnsureRowsError(line[0].line)
        return False
    if is_squeezed or any(column.has_room_to_spare for column, _, _ in filled):
        return True
    raise UnsureRowsError(line[0].line)


def _is_rest_of_figure(above: str, text: str) -> bool:
    if opened := _OPEN_END.search(above):
        return is_figure(above[: opened.start()].strip())
    is_unit = len(text) > 1 and bool(everyday_unit(text))
    return is_figure(above) and bool((is_unit and above[-1].isdigit()) or _SPREAD.match(text))
