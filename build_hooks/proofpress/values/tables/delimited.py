"""CSV and TSV that were printed among other lines."""

import csv
import re
from collections.abc import Sequence

from proofpress.values.tables.cells import are_headings, is_labelled, is_result
from proofpress.values.tables.printed import PrintedTable, Row, interrupted, misfit, row_of

_DELIMITERS = "\t,;|"
_LONGEST_HEADING = 60  # characters; a sentence with a comma is no header
_LOOK_AHEAD = 50  # lines after a table in which more of its rows are looked for
_COMMA_IN_DIGITS = re.compile(r"[-+−]?[\d.]+,\d+\s?\S*")
_DECIMAL_COMMA = "it seems to have decimal commas. Print its numbers with decimal points."


def read_delimited(lines: Sequence[str], start: int) -> PrintedTable | None:
    if is_labelled(lines[start]):
        return None
    found = (_read(lines, start, mark) for mark in _DELIMITERS if mark in lines[start])
    return next(filter(None, found), None)


def _split(line: str, mark: str) -> list[str]:
    """No cells if its quotes do not close."""
    try:
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def _are_headings(cells: list[str]) -> bool:
    return (
        len(cells) > 1
        and all(cells[1:])
        and are_headings(cells)
        and max(map(len, cells)) <= _LONGEST_HEADING
    )


def _read(lines: Sequence[str], start: int, mark: str) -> PrintedTable | None:
    headings = _split(lines[start], mark)
    if not _are_headings(headings):
        return None
    is_tight = mark in ",;" and f"{mark} " not in lines[start]

    def cells_of(line: str) -> list[str]:
        is_prose = is_tight and line.count(mark) == line.count(f"{mark} ")
        cells = [] if is_prose or mark not in line else _split(line, mark)
        # tabulate drops the tabs of blank cells at the end of a line.
        return cells + [""] * (len(headings) - len(cells)) if cells and mark == "\t" else cells

    def has_results(cells: list[str]) -> bool:
        return any(is_result(cell) or _COMMA_IN_DIGITS.fullmatch(cell) for cell in cells)

    rows: list[Row] = []
    doubt, other = "", None  # `other` is the first line that is no row
    for index in range(start + 1, len(lines)):
        line, cells = lines[index], cells_of(lines[index])
        if len(cells) == len(headings) and has_results(cells):
            if other is not None:
                doubt = interrupted(other)
                break
            rows.append(row_of(cells, index))
        elif not rows:
            return None
        elif _are_headings(cells) and any(cells):
            is_row = len(cells) == len(headings) and cells[0] != headings[0] and other is None
            doubt = misfit(index) if is_row and lines[index - 1].strip() else ""
            break
        elif other is None and (has_results(cells) or (mark in line and line.count('"') % 2)):
            doubt = misfit(index)
            break
        elif len(cells) == len(headings) and other is None and any(cells):
            rows.append(row_of(cells, index))
        elif index - rows[-1][0].line > _LOOK_AHEAD:
            break
        elif other is None and line.strip(f" {mark}"):
            other = index
    if not rows:
        return None
    if mark == ";" and any(_COMMA_IN_DIGITS.fullmatch(p.text) for row in rows for p in row):
        doubt = _DECIMAL_COMMA
    return PrintedTable(range(start, rows[-1][0].line + 1), headings, rows, doubt)
