"""Tables that only spaces hold together: scikit-learn's report, and those made with f-strings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from proofpress.values.tables.cells import (
    are_headings,
    is_ellipsis,
    is_figure,
    is_labelled,
    is_result,
)
from proofpress.values.tables.geometry import (
    Laid,
    Span,
    fields,
    has_text,
    inked,
    is_rule,
    measures,
    one_space_apart,
    width,
)
from proofpress.values.tables.printed import PrintedTable, interrupted, misfit, row_of
from proofpress.values.tables.wrapping import NARROWEST_TERMINAL, UnsureRowsError, rows_from

_TWO_FIGURES = re.compile(r"\d [-+]?\.?\d")
_LOOK_AHEAD = 50  # lines after a table in which more of its rows are looked for
_UNSURE = (
    "its cells do not stand clearly under its headings. Keep the columns two spaces apart "
    "and fill every cell, or print it as CSV or JSON."
)


def read_aligned(lines: Sequence[str], start: int) -> PrintedTable | None:
    head = lines[start]
    headings = fields(head)
    if len(headings) < 2 or "\t" in head or is_rule(head) or not are_headings(headings):
        return None
    places, doubt = _row_places(lines, start)
    if not places:
        return None
    texts = [lines[place] for place in places]
    gaps = [text for text in texts if all(map(is_ellipsis, text.split()))]
    stop, places = places[-1] + 1, [place for place in places if lines[place] not in gaps]
    texts = [lines[place] for place in places]
    table = PrintedTable(
        range(start, stop),
        headings,
        doubt=doubt,
        rows_left_out="Print all its rows." if gaps else "",
        plain=not is_rule(lines[start + 1]),
    )
    readings = [found for by in measures([head, *texts]) if (found := _by_place(head, texts, by))]
    if len(readings) == 2 and readings[0][0] != readings[1][0]:
        readings = []
    cells = [fields(text) for text in texts]
    has_blank_corner = bool(readings) and not readings[0][0][0][0]
    is_flush = any(all(size(text) == size(head) for text in texts) for size in (len, width))
    may_touch = is_flush and any(_holds_a_figure(cell) for row in cells for cell in row)
    if _are_evenly_split(headings, cells) and not has_blank_corner and not may_touch:
        if not readings and is_figure(cells[0][0]) and not is_figure(cells[-1][0]):
            return replace(table, doubt=doubt or misfit(places[-1]))  # `Best epoch  10`
        return replace(table, rows=[row_of(*pair) for pair in zip(cells, places, strict=True)])
    if not readings:
        return replace(table, doubt=doubt or _UNSURE)
    (headings, *cells), widths = readings[0]
    rows = [row_of(*pair) for pair in zip(cells, places, strict=True)]
    if all(text.endswith(" ") and width(text) == width(head) for text in texts):  # as Rich pads
        try:
            is_squeezed = width(head) >= NARROWEST_TERMINAL or any("…" in text for text in texts)
            rows = rows_from([row_of(headings, start)], [rows], widths, is_squeezed)
            while len(rows) > 1 and not any(is_result(piece.text) for piece in rows[-1]):
                rows.pop()  # a caption
        except UnsureRowsError as unsure:
            doubt = str(unsure)
    return replace(table, columns=headings, rows=rows, doubt=doubt)


def _row_places(lines: Sequence[str], start: int) -> tuple[list[int], str]:
    """The indexes of the rows under a line of headings, and any doubt about where they stop."""
    head = lines[start]
    places: list[int] = []
    for index in range(start + 1, len(lines)):
        line = lines[index]
        last = places[-1] if places else start
        if not line.strip() or is_rule(line):
            if index - last > 1:
                break
            continue
        if index - last > 1 and (places or not is_rule(lines[index - 1])):
            is_row = _ends_alike(line, lines[last]) and _is_row(head, line)
        else:
            is_row = _is_row(head, line) or (bool(places) and _is_rest_of_row(head, line))
        if not is_row:
            return places, _doubt_at(lines, start, index, last) if places else ""
        places.append(index)
    return places, ""


def _is_row(head: str, line: str) -> bool:
    cells = fields(line)
    if is_labelled(cells[0]) and cells[0].endswith(":"):
        return False
    is_as_long = len(line) == len(head) or width(line) == width(head)
    if is_as_long and _keeps_gaps(head, line):
        return (
            any(map(is_result, cells))
            or any(map(is_figure, line.split()[-1:]))
            or _has_figure_under(head, line)
        )
    if len(cells) < 2 or not any(map(is_result, cells)):
        return False
    return len(cells) == len(fields(head)) or _keeps_gaps(head, line)


def _has_figure_under(head: str, line: str) -> bool:
    """Whether a figure ends where a heading does, as it does between texts in pandas."""
    ends = {found.end() for found in re.finditer(r"\S+", head)}
    return any(word.end() in ends and is_figure(word[0]) for word in re.finditer(r"\S+", line))


def _is_rest_of_row(head: str, line: str) -> bool:
    """Whether it is a row of ellipses, or the rest of cells that Rich wrapped."""
    if all(map(is_ellipsis, line.split())):
        return True
    return head.endswith(" ") and width(line) == width(head) and _keeps_gaps(head, line)


def _keeps_gaps(head: str, line: str) -> bool:
    """Whether the line has a blank in each gap between headings."""
    for by_width in measures([head, line]):
        above, ink = Laid(head, by_width).ink, Laid(line, by_width).ink
        gaps = re.finditer(r"(?<=\S) {2,}(?=\S)", above)
        if all(" " in ink[gap.start() : gap.end()].ljust(len(gap[0])) for gap in gaps):
            return True
    return False


def _ends_alike(line: str, other: str) -> bool:
    return len(line.rstrip()) == len(other.rstrip()) or width(line) == width(other)


def _doubt_at(lines: Sequence[str], start: int, index: int, last: int) -> str:
    """Why the line at `index`, which is no row, may still not be the end of the table."""
    head, line = lines[start], lines[index]
    cells, headings = fields(line), fields(head)
    if index - last > 1 or (len(cells) > 1 and cells[0] == headings[0]):
        return ""
    figures = [is_figure(word) for word in lines[last].split()]
    if (
        [is_figure(word) for word in line.split()] == figures
        and (figures[-1] or sum(figures) > 1)
        and not is_labelled(line)
    ):
        return misfit(index)
    for later in lines[index : index + _LOOK_AHEAD]:
        if not later.strip() or is_rule(later):
            break
        if _is_row(head, later) and len(fields(later)) == len(fields(lines[last])):
            return interrupted(index)
        if len(fields(later)) > 1 and are_headings(fields(later)):
            is_in_line = len(fields(later)) == len(headings) and _by_place(head, [later], True)
            return misfit(index) if is_in_line and later is line else ""
    return ""


def _holds_a_figure(cell: str) -> bool:
    return " " in cell and any(map(is_figure, cell.split()))


def _is_two_figures(cell: str) -> bool:
    return len(cell.split()) == 2 and all(map(is_figure, cell.split()))


def _are_evenly_split(headings: list[str], cells: list[list[str]]) -> bool:
    """Whether wide gaps alone give each heading one cell, as when a long name pushed a row."""
    return all(
        len(row) == len(headings) and not any(map(_TWO_FIGURES.search, row)) for row in cells
    )


def _by_place(
    head_text: str, texts: list[str], by_width: bool
) -> tuple[list[list[str]], list[int]] | None:
    """The headings and each row's cells, with the width of each column; None if in doubt."""
    head, body = Laid(head_text, by_width), [Laid(text, by_width) for text in texts]
    spans = _spans(head, body)
    if spans is None:
        return None
    cells = [[line.cut(span) for span in spans] for line in (head, *body)]
    is_clear = (
        all(cells[0][1:])
        and all(has_text(body, span) for span in spans)
        and not any("  " in cell or _is_two_figures(cell) for row in cells for cell in row)
    )
    return (cells, [span.stop - span.start for span in spans]) if is_clear else None


def _spans(head: Laid, body: list[Laid]) -> list[Span] | None:
    """The columns: stretches of text, joined where one space between them is inside a cell."""
    lines = [head, *body]
    pieces = inked(lines)
    spans = pieces[:1]
    for (_, piece), following in zip(pairwise(pieces), [*pieces[2:], None], strict=False):
        left = spans[-1]
        if not one_space_apart(lines, left, piece):
            spans.append(piece)
        elif not (has_text([head], left) and has_text(body, left)):
            spans[-1] = Span(left.start, piece.stop)
        elif not (has_text([head], piece) and has_text(body, piece)):
            may_go_right = following is not None and one_space_apart(lines, piece, following)
            if may_go_right and _is_set_right(lines, left):
                spans.append(piece)
            else:
                spans[-1] = Span(left.start, piece.stop)
        elif all(is_result(line.cut(span)) for line in body for span in (left, piece)):
            spans.append(piece)
        elif any(line.is_blank(*left) != line.is_blank(*piece) for line in body):
            spans[-1] = Span(left.start, piece.stop)
        else:
            return None
    return spans


def _is_set_right(lines: list[Laid], span: Span) -> bool:
    return all(
        line.is_blank(*span) or not line.is_blank(span.stop - 1, span.stop) for line in lines
    )
