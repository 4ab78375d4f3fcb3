"""The labels of a pandas DataFrame's rows and columns, which may have several levels."""

from itertools import pairwise

from proofpress.values.tables.geometry import Laid, Span, inked, one_space_apart


def column_names(headings: list[list[str]]) -> list[str]:
    return [" ".join(filter(None, levels)) for levels in _unsparse(headings)]


def _unsparse(labels: list[list[str]]) -> list[list[str]]:
    """With the outer levels filled in, which are printed only where they change."""
    filled = labels[:1]
    for levels in labels[1:]:
        same = next((place for place, label in enumerate(levels) if label), 0)
        filled.append(filled[-1][:same] + levels[same:])
    return filled


def read_index(
    names: Laid | None, body: list[Laid], stop: int
) -> tuple[list[str], list[list[str]], str]:
    """The names of the index's levels, each row's labels, and any doubt about them."""
    lines = [names, *body] if names else body
    pieces = [piece for piece in inked(lines) if piece.start < stop]
    starts, doubt = [0], ""
    for left, right in pairwise(pieces):
        rest = Span(right.start, stop)
        if body[0].is_blank(*right) or any(line.is_blank(*rest) for line in body):
            continue
        is_sparse = any(line.is_blank(0, right.start) for line in body)
        if names and names.is_blank(*right) and not is_sparse:
            continue
        if is_sparse or not one_space_apart(lines, left, right):
            starts.append(right.start)
        elif names and not names.is_blank(*left):
            doubt = "its index could have one level or two. Print df.reset_index() instead."
    levels = [Span(*edges) for edges in pairwise([*starts, stop])]
    keys = _unsparse([[line.cut(level) for level in levels] for line in body])
    if names:
        headings = [names.cut(Span(*edges)) for edges in pairwise([*starts, len(names.ink)])]
        if all(headings):
            return headings, keys, doubt
    return [names.text.strip() if names else ""], [[" ".join(key)] for key in keys], doubt
