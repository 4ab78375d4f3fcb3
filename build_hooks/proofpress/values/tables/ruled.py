"""Tables whose rule has a stretch for each column: tabulate's default, and PyTorch's profiler."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from proofpress.values.tables.cells import is_figure
from proofpress.values.tables.geometry import Laid, Span, fields, words
from proofpress.values.tables.polars import are_types
from proofpress.values.tables.printed import PrintedTable, Row, interrupted, misfit, row_of
from proofpress.values.tables.wrapping import UnsureRowsError, rows_from

_STRETCHES = re.compile(r" *([-=─━═])\1*(?: +\1+)+ *")
_ENDLESS = 10**9


def read_ruled(lines: Sequence[str], start: int) -> PrintedTable | None:
    first = start + bool(_STRETCHES.fullmatch(lines[start]))
    if first + 2 >= len(lines) or not _STRETCHES.fullmatch(rule := lines[first + 1]):
        return None
    if set(rule.split()) == {"---"} and are_types(lines[first + 2].split()):
        doubt = "polars drew no lines between its columns. Print it in polars' default format."
        return PrintedTable(range(start, first + 3), lines[first].split(), doubt=doubt)
    stretches = words(rule)
    headings = _cells(lines[first], stretches)
    if headings is None or sum(map(bool, headings)) < len(headings) - 1:
        return None
    body: list[Row] = []
    stop, doubt = len(lines), ""
    for index in range(first + 2, len(lines)):
        line, below = lines[index], lines[index + 1] if index + 1 < len(lines) else ""
        if line.rstrip() == rule.rstrip():
            stop = index + 1
            if first > start or not _has_figures(_cells(below, stretches)):
                break
            continue  # a rule above a total
        cells = _cells(line, stretches) if line.strip() else None
        is_next_table = _STRETCHES.fullmatch(below) and first == start and not _has_figures(cells)
        if cells is None or is_next_table:
            stop = index
            if len(fields(line)) == len(headings) and _has_figures(fields(line)):
                doubt = misfit(index)
            elif line.strip() and not is_next_table and _has_figures(_cells(below, stretches)):
                doubt = interrupted(index)
            break
        body.append(row_of(cells, index))
        stop = index + 1
    is_closed = lines[stop - 1].rstrip() == rule.rstrip()
    while body and not is_closed and not any(piece.text for piece in body[-1][1:]):
        stop = body.pop()[0].line  # a short line of other output, such as `done`
    if not body and not doubt:
        return None
    table = PrintedTable(range(start, stop), headings, doubt=doubt)
    try:
        widths = [stretch.stop - stretch.start for stretch in stretches]
        return replace(
            table, rows=rows_from([row_of(headings, first)], [body], widths, is_squeezed=False)
        )
    except UnsureRowsError as unsure:
        return replace(table, doubt=str(unsure))


def _has_figures(cells: list[str] | None) -> bool:
    return cells is not None and any(map(is_figure, cells[1:]))


def _cells(line: str, stretches: list[Span]) -> list[str] | None:
    """None if some of its text lies between two columns."""
    for by_width in (True, False):
        laid = Laid(line, by_width)
        gutters = [(0, stretches[0].start), *((a.stop, b.start) for a, b in pairwise(stretches))]
        if all(laid.is_blank(*gutter) for gutter in gutters):
            spans = [*stretches[:-1], Span(stretches[-1].start, _ENDLESS)]
            cells = [laid.cut(span) for span in spans]
            if not any("  " in cell and is_figure(fields(cell)[-1]) for cell in cells):
                return cells
    return None
