"""Tables whose rule has a stretch for each column: tabulate's default, and PyTorch's profiler."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from proofpress.values.tables.cells import are_headings, is_figure, is_result
from proofpress.values.tables.geometry import Laid, Span, fields, words
from proofpress.values.tables.polars import are_types
from proofpress.values.tables.printed import PrintedTable, Row, interrupted, misfit, row_of
from proofpress.values.tables.profiler import with_true_units
from proofpress.values.tables.wrapping import UnsureRowsError, joined, rows_from

_STRETCHES = re.compile(r" *([-=─━═])\1*(?: +\1+)+ *")
_MOST_HEADING_LINES = 2
_ENDLESS = 10**9


def read_ruled(lines: Sequence[str], start: int) -> PrintedTable | None:
    has_top = bool(_STRETCHES.fullmatch(lines[start]))
    below_headings = range(start + has_top + 1, start + has_top + 1 + _MOST_HEADING_LINES)
    rules = (at for at in below_headings if at + 1 < len(lines) and _STRETCHES.fullmatch(lines[at]))
    if (ruled := next(rules, None)) is None:
        return None
    rule, stretches = lines[ruled], words(lines[ruled])
    heads = [row_of(_cells(lines[at], stretches) or [], at) for at in range(start + has_top, ruled)]
    if not all(heads) or sum(bool(piece.text) for piece in heads[0]) < max(len(stretches) - 1, 1):
        return None
    if len(heads) > 1 and not _is_one_header(heads):
        return None
    headings = [piece.text for piece in joined(heads)]
    if set(rule.split()) == {"---"} and are_types(lines[ruled + 1].split()):
        doubt = "polars drew no lines between its columns. Print it in polars' default format."
        return PrintedTable(range(start, ruled + 2), headings, doubt=doubt)
    body: list[Row] = []
    stop, doubt = len(lines), ""
    for index in range(ruled + 1, len(lines)):
        line, below = lines[index], lines[index + 1] if index + 1 < len(lines) else ""
        if line.rstrip() == rule.rstrip():
            stop = index + 1
            if has_top or not _has_figures(_cells(below, stretches)):
                break
            continue  # a rule above a total
        cells = _cells(line, stretches) if line.strip() else None
        is_next_table = _STRETCHES.fullmatch(below) and not has_top and not _has_figures(cells)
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
    while body and not is_closed and _ends_in_other_output(body):
        stop = body.pop()[0].line
    if not body and not doubt:
        return None
    table = PrintedTable(range(start, stop), headings, doubt=doubt)
    try:
        widths = [stretch.stop - stretch.start for stretch in stretches]
        rows = rows_from(heads, [body], widths, is_squeezed=False)
        return replace(table, rows=with_true_units(headings, rows))
    except UnsureRowsError as unsure:
        return replace(table, doubt=str(unsure))


def _ends_in_other_output(body: list[Row]) -> bool:
    """Whether the last line is a remark such as `done`, or the title of the next table."""
    filled = [place for place, piece in enumerate(body[-1]) if piece.text]
    if len(filled) != 1:
        return not filled
    *above, own = (row[filled[0]].text for row in body)
    is_among_figures = any(above) and all(map(is_result, filter(None, above)))
    if filled == [0]:
        return not (is_among_figures and is_result(own))
    return is_among_figures and not is_result(own)


def _is_one_header(heads: list[Row]) -> bool:
    """Whether the first line belongs to the headings, and is no title or row of another table."""
    return all(piece.text for piece in heads[0]) and are_headings(
        piece.text for line in heads for piece in line
    )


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
