"""Tables with bars between their columns: Rich, polars, Markdown, and tabulate's grids."""

import re
from collections.abc import Sequence
from dataclasses import replace

from proofpress.values.tables.cells import is_figure
from proofpress.values.tables.geometry import Laid, Span, is_rule, width
from proofpress.values.tables.polars import are_types, polars_table
from proofpress.values.tables.printed import PrintedTable, Row, interrupted, misfit, row_of
from proofpress.values.tables.wrapping import NARROWEST_TERMINAL, UnsureRowsError, joined, rows_from

_DRAWN_BAR = re.compile(r"[│┃║┆┇┊┋╎╏]")
_TYPED_BAR = re.compile(r"(?<!\\)\|")
_BOTTOM = re.compile(r"\s*[└┗╚╘╙╰╵]")
_MARKDOWN_RULE = re.compile(r"[-:| ]+")
_EMPHASIS = re.compile(r"(\*{1,3}|`|__)(?P<text>(?:(?!\1).)+)\1")
_MOST_HEADING_LINES = 12


def read_box(lines: Sequence[str], start: int) -> PrintedTable | None:
    has_top = is_rule(lines[start]) and not _BOTTOM.match(lines[start])
    first = start + has_top
    if first >= len(lines) or is_rule(lines[first]):
        return None
    bar = _DRAWN_BAR if _DRAWN_BAR.search(lines[first]) else _TYPED_BAR
    below = lines[first + 1 : first + 1 + _MOST_HEADING_LINES]
    if not bar.search(lines[first]) or not any(map(is_rule, below)):
        return None
    bars = [found.start() for found in bar.finditer(Laid(lines[first], by_width=True).ink)]
    box = _Box(lines[first], bar, bars)
    above = lines[start - 1] if start else ""
    has_top |= above.isspace() and len(above) == width(lines[start])  # Rich's, drawn in blanks
    groups, stop, doubt = _groups(lines, first, box, has_top)
    if not groups or (len(groups) < 2 and not doubt) or len(groups[0]) > _MOST_HEADING_LINES:
        return None
    heads, body = groups[0], groups[1:]
    if len(box.widths) == 1 and body and bar.search(body[0][0][0].text):
        return None  # a title in a box of its own
    table = PrintedTable(range(start, stop), [piece.text for piece in joined(heads)], doubt=doubt)
    if doubt:
        return table
    if polars := polars_table(table, heads, body, box.widths, above):
        return polars
    if not has_top and _MARKDOWN_RULE.fullmatch(lines[heads[-1][0].line + 1]):
        return _markdown(table, heads, body)
    if len(heads) > 1 and any(is_figure(piece.text) for line in heads for piece in line[1:]):
        return None  # rows with no headings, and then a rule
    cut = any(piece.text.endswith("…") for group in groups for line in group for piece in line)
    is_squeezed = cut or len(heads) > 1 or width(lines[first]) >= NARROWEST_TERMINAL
    try:
        return replace(table, rows=rows_from(heads, body, box.widths, is_squeezed))
    except UnsureRowsError as unsure:
        return replace(table, doubt=str(unsure))


class _Box:
    """The bars of a table, as its first line has them."""

    def __init__(self, line: str, bar: re.Pattern[str], bars: list[int]) -> None:
        self._bar, self._bars = bar, bars
        # Without a frame, a line starts with a bar only where its first heading is blank.
        self._is_framed = len(bars) > 1 and bool(bar.fullmatch(line.rstrip()[-1]))
        self._is_framed &= bool(bar.match(line.lstrip()))
        self.widths = [max(width(cell) - 2, 0) for cell in self._inner(bar.split(line))]
        if not self._is_framed:  # a blank may stand for the frame
            self.widths[0] -= 1
            self.widths[-1] -= 1

    def _inner(self, cells: list[str]) -> list[str]:
        return cells[1:-1] if self._is_framed else cells

    def has_bars(self, line: str) -> bool:
        return bool(self._bar.match(line.lstrip()) if self._is_framed else self._bar.search(line))

    def cells(self, line: str) -> list[str] | None:
        """None if the line does not have them all."""
        cells = self._bar.split(line)
        if len(cells) != len(self._bars) + 1:  # a cell may hold a bar
            laid = Laid(line, by_width=True)
            if not all(self._bar.match(laid.ink, place) for place in self._bars):
                return None
            edges = zip([-1, *self._bars], [*self._bars, len(laid.ink)], strict=True)
            cells = [laid.cut(Span(left + 1, right)) for left, right in edges]
        if self._is_framed and (cells[0].strip() or cells[-1].strip()):
            return None
        return [cell.strip() for cell in self._inner(cells)]


def _groups(
    lines: Sequence[str], first: int, box: _Box, has_top: bool
) -> tuple[list[list[Row]], int, str]:
    """The lines between rules, where the table stops, and any doubt about that."""
    groups: list[list[Row]] = [[]]
    stop, doubt = len(lines), ""
    for index in range(first, len(lines)):
        line, below = lines[index], lines[index + 1] if index + 1 < len(lines) else ""
        if _divides(lines, index, box, in_body=len(groups) > 1):
            if _BOTTOM.match(line) or _divides(lines, index + 1, box, in_body=True):
                stop = index + 1
                break
            if len(groups) > 1 and not has_top and _MARKDOWN_RULE.fullmatch(line) and "|" in line:
                stop = groups[-1].pop()[0].line if groups[-1] else index  # the next one's headings
                break
            groups.append([])
        elif box.has_bars(line) and (cells := box.cells(line)) is not None:
            groups[-1].append(row_of(cells, index))
            if len(groups) == 1 and len(groups[0]) > _MOST_HEADING_LINES:
                return [], index, ""
        else:
            stop = index
            if len(groups) == 1:
                return [], index, ""
            if (is_rule(below) and not has_top) or (is_rule(lines[index - 1]) and len(groups) > 2):
                break
            if box.has_bars(line):
                doubt = misfit(index)
            elif line.strip() and box.has_bars(below) and box.cells(below) is not None:
                is_next_table = index + 2 < len(lines) and is_rule(lines[index + 2])
                doubt = "" if is_next_table else interrupted(index)
            break
    return [group for group in groups if group], stop, doubt


def _divides(lines: Sequence[str], index: int, box: _Box, in_body: bool) -> bool:
    """Whether a line is a rule, unlike a row of `-`, or the dashes over polars' types."""
    if index >= len(lines) or not is_rule(lines[index]):
        return False
    cells = box.cells(lines[index]) if box.has_bars(lines[index]) else None
    if cells is None or not set(cells) <= {"", "-", "--", "---"}:
        return True
    if in_body:
        return "---" in cells
    below = box.cells(lines[index + 1]) if index + 1 < len(lines) else None
    return not (below and are_types(below))


def _markdown(table: PrintedTable, heads: list[Row], body: list[list[Row]]) -> PrintedTable:
    def plain(text: str) -> str:
        marked = _EMPHASIS.fullmatch(text)
        return (marked["text"] if marked else text).replace("\\|", "|")

    rows = [
        [piece._replace(text=plain(piece.text)) for piece in line]
        for group in body
        for line in group
    ]
    lines = range(heads[-1][0].line, table.lines.stop)
    return PrintedTable(lines, [plain(piece.text) for piece in heads[-1]], rows)
