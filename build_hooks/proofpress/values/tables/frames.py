"""A pandas DataFrame with its index: lines of one length, whose cells are set to the right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proofpress.values.tables.cells import is_ellipsis, is_labelled, is_result
from proofpress.values.tables.frame_labels import column_names, read_index
from proofpress.values.tables.geometry import (
    Laid,
    Span,
    fields,
    has_text,
    inked,
    is_rule,
    one_space_apart,
    width,
    words,
)
from proofpress.values.tables.printed import PrintedTable, Row, misfit, row_of

_MOST_LEVELS = 5  # of headings
# Other cells have a blank where a sign would be, and so stand two spaces from their neighbour.
_UNPADDED = re.compile(r"-\.?\d|(?:-?inf|Na[NT])\b|\d{4}-\d\d-\d\d|\d+ days|\.\.\.?(?!\S)")
_LABEL = re.compile(r":(?:\s|$)")
_SIZE = re.compile(r"\[\d+ rows x \d+ columns\]")
_PRINT_ALL = "Print it with df.to_string()."


@dataclass
class _Block:
    """The lines of a frame that stand together. A wide frame has several such blocks."""

    stop: int
    index_names: list[str]
    index: list[Row]
    headings: list[list[str]]  # for each column, its levels
    rows: list[Row]
    has_gap: bool
    goes_on: bool
    doubt: str = ""


def read_frame(lines: Sequence[str], start: int) -> PrintedTable | None:
    block = first = _read_block(lines, start)
    if block is None or first is None:
        return None
    headings, rows, doubt = block.headings, block.rows, block.doubt
    while block.goes_on and not doubt:
        following = _read_block(lines, block.stop + 1)
        if following is None or _texts(following.index) != _texts(first.index):
            doubt = f"it is wrapped, and its next part does not match. {_PRINT_ALL}"
            break
        block, doubt = following, following.doubt
        headings = headings + block.headings
        rows = [left + right for left, right in zip(rows, block.rows, strict=True)]
    kept = [place for place, levels in enumerate(headings) if not any(map(is_ellipsis, levels))]
    has_size = block.stop + 1 < len(lines) and _SIZE.fullmatch(lines[block.stop + 1])
    return PrintedTable(
        range(start, block.stop + (2 if has_size else 0)),
        first.index_names + column_names([headings[place] for place in kept]),
        [key + [row[place] for place in kept] for key, row in zip(first.index, rows, strict=True)],
        doubt,
        rows_left_out=_PRINT_ALL if first.has_gap else "",
        columns_left_out=_PRINT_ALL if len(kept) < len(headings) else "",
    )


def _texts(rows: list[Row]) -> list[list[str]]:
    return [[piece.text for piece in row] for row in rows]


def _read_block(lines: Sequence[str], start: int) -> _Block | None:
    top = lines[start : start + _MOST_LEVELS + 2]
    if len(top) < 2 or "  " not in top[0] or is_rule(top[0]) or _LABEL.search(top[0]):
        return None
    if all(line.startswith("  ") for line in top):
        return None
    block = _block_by(lines, start, by_width=False)
    if all(map(str.isascii, lines[start : block.stop + 1] if block else top)):
        return block
    found = filter(None, [block, _block_by(lines, start, by_width=True)])
    return max(found, key=lambda it: it.stop, default=None)


def _block_by(lines: Sequence[str], start: int, by_width: bool) -> _Block | None:
    top = _top(lines, start, by_width)
    if top is None:
        return None
    heads, names = top
    first = start + len(heads) + bool(names)
    body = [Laid(lines[first], by_width)]
    if not (spans := _value_spans(heads, body)):
        return None
    length, gaps = len(body[0].ink), []
    for index in range(first + 1, len(lines)):
        line = Laid(lines[index], by_width)
        if len(line.ink) != length or is_rule(line.text):
            break
        if line.text.split() and all(map(is_ellipsis, line.text.split())):
            gaps.append(index)
        elif _is_row(line, spans):
            body.append(line)
        else:
            break
    stop = first + len(body) + len(gaps)
    places = [index for index in range(first, stop) if index not in gaps]
    if not (spans := _value_spans(heads, body)) or not has_text(body, spans[-1]):
        return None
    index_names, keys, doubt = read_index(names, body, spans[0].start)
    headings = [[head.cut(span) for head in heads] for span in spans]
    if any("  " in level for levels in headings for level in levels):
        doubt = "a heading has no cells under it. Leave out the empty column, or fill it."
    elif slipped := [
        at for line, at in zip(body, places, strict=True) if _has_slipped(line, spans)
    ]:
        doubt = misfit(slipped[0])
    elif _is_followed_by_row(lines, stop, spans, length, by_width):
        doubt = misfit(stop)
    return _Block(
        stop,
        index_names,
        [row_of(key, place) for key, place in zip(keys, places, strict=True)],
        headings,
        [row_of([line.cut(s) for s in spans], at) for line, at in zip(body, places, strict=True)],
        has_gap=bool(gaps),
        goes_on=lines[start].endswith(" \\"),
        doubt=doubt,
    )


def _top(lines: Sequence[str], start: int, by_width: bool) -> tuple[list[Laid], Laid | None] | None:
    """The lines of headings, and the line of the index's names, if a row follows them."""
    measure = width if by_width else len
    if measure(lines[start]) != measure(lines[start + 1]) and not lines[start].startswith("  "):
        return None
    top = [Laid(line, by_width) for line in lines[start : start + _MOST_LEVELS + 2]]
    top[0] = Laid(re.sub(r" \\$", "  ", top[0].text), by_width)
    length = len(top[0].ink)
    for count in range(1, len(top)):
        heads, line = top[:count], top[count]
        if not line.text.strip() or is_rule(line.text) or len(heads[-1].ink) != length:
            return None
        named = [_without_name(head, by_width) for head in heads]
        indent = min(len(head.ink) - len(head.ink.lstrip()) for head in named)
        is_padded = len(line.ink) == length
        if (
            line.is_blank(indent - 1, None)
            and (is_padded or heads[0].text.startswith("  "))
            and count + 1 < len(top)
            and len(top[count + 1].ink) == length
        ):
            return named, line
        if heads[-1].text.startswith("  ") and not line.text.startswith("  "):
            is_frame = is_padded and all(head.text.startswith("  ") for head in heads)
            if is_frame and not _has_names_below(top[count:]):
                return heads, None
    return None


def _has_names_below(lines: list[Laid]) -> bool:
    """Whether the first line is the headings of a pivot table, which starts with their name."""
    named = _without_name(lines[0], by_width=False)
    indent = len(named.text) - len(named.text.lstrip())
    below = lines[1].text if len(lines) > 2 else ""
    return len(below) == len(named.text) and 0 < len(below.rstrip()) < indent < len(
        named.text.rstrip()
    )


def _without_name(head: Laid, by_width: bool) -> Laid:
    """A pivot table's headings have their name in the corner."""
    name = re.match(r"(?:\S+ )*?\S+(?=  )|\S+", head.text)
    if name is None:
        return head
    return Laid(" " * len(Laid(name[0], by_width).ink) + head.text[name.end() :], by_width)


def _value_spans(heads: list[Laid], body: list[Laid]) -> list[Span]:
    """The columns after the index; none if there is no index, or they are not set to the right."""
    pieces = inked(heads + body)
    first = next((place for place, piece in enumerate(pieces) if has_text(heads, piece)), 0)
    while first and _is_one_cell(body, pieces[first - 1], pieces[first]):
        first -= 1
    if not first or not has_text(body[:1], pieces[0]):
        return []
    spans, start = [], pieces[first - 1].stop
    for piece, following in zip(pieces[first:], [*pieces[first + 1 :], None], strict=True):
        if following is None or (
            has_text(heads, Span(start, piece.stop))
            and has_text(body, piece)
            and not _is_one_cell(body, piece, following)
        ):
            spans.append(Span(start, piece.stop))
            start = piece.stop
    is_headed = has_text(heads, spans[-1])
    return spans if is_headed and all(_is_row(line, spans) for line in body) else []


def _is_one_cell(body: list[Laid], left: Span, right: Span) -> bool:
    """Whether two stretches are words of the same cells."""
    both = [line for line in body if not line.is_blank(*left) and not line.is_blank(*right)]
    return (
        bool(both)
        and one_space_apart(both, left, right)
        and not any(_UNPADDED.match(line.ink, right.start) for line in both)
    )


def _is_row(line: Laid, spans: list[Span]) -> bool:
    ends = {word.stop for word in words(line.ink)}
    if line.is_blank(0, spans[0].start + 1) or line.is_blank(spans[0].start, None):
        return False
    cells = fields(line.text)
    return (
        all(span.stop in ends or line.is_blank(*span) for span in spans)
        and all(_stands_apart(line, span) for span in spans[1:])
        and (len(cells) > 1 or bool(_UNPADDED.search(line.text, 1)))
        and not cells[0].endswith(":")
    )


def _stands_apart(line: Laid, span: Span) -> bool:
    text = line.cut(span)
    return (
        line.is_blank(span.start, span.start + 2) or is_result(text) or bool(_UNPADDED.match(text))
    )


def _has_slipped(line: Laid, spans: list[Span]) -> bool:
    """Whether a column holds what are plainly two cells."""
    return any(len(cells := fields(line.cut(s))) > 1 and is_result(cells[-1]) for s in spans)


def _is_followed_by_row(
    lines: Sequence[str], stop: int, spans: list[Span], length: int, by_width: bool
) -> bool:
    """Whether a line that ends the frame is a row that slipped, as in a table made by hand."""
    if stop >= len(lines) or lines[stop].startswith("  "):
        return False
    other = Laid(lines[stop], not by_width)
    if len(other.ink) == length and _is_row(other, spans):
        return True
    cells = fields(lines[stop])
    if len(cells) == len(spans) + 1 > 2 and all(map(is_result, cells[1:])):
        return not is_labelled(cells[0])
    below = Laid(lines[stop + 1] if lines[stop] and stop + 1 < len(lines) else "", by_width)
    return len(below.ink) == length != len(lines[stop]) and _is_row(below, spans)
