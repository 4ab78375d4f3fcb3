"""Lengthens the fences of the author's code, where a value inside would close them."""

import re
from collections.abc import Sequence

from proofpress.writers.files.github.escaping import longest_run
from proofpress.writers.files.github.places import Place, Syntax

_Fence = tuple[int, int, int]  # which text, and its start and end there


def widened(texts: Sequence[str], fillings: Sequence[str], places: Sequence[Place]) -> list[str]:
    """The texts, for gaps that hold these fillings."""
    longer: dict[_Fence, str] = {}
    for gap, (filling, place) in enumerate(zip(fillings, places, strict=True)):
        is_span = place.syntax is Syntax.CODE_SPAN
        run = longest_run(filling, place.fence[0]) if place.fence else 0
        if run and (is_span or run >= len(place.fence)):
            fence, space = place.fence[0] * (run + len(place.fence)), " " * is_span
            for found, new in zip(
                _around(texts, gap, place), (fence + space, space + fence), strict=False
            ):
                longer[found] = max(longer.get(found, ""), new, key=len)
    result = list(texts)
    for (index, start, end), new in sorted(longer.items(), reverse=True):
        result[index] = result[index][:start] + new + result[index][end:]
    return result


def _around(texts: Sequence[str], gap: int, place: Place) -> list[_Fence]:
    """The nearest fence on each side."""
    mark = place.fence[0]
    opening = closing = rf"(?<!{mark})({place.fence})(?!{mark})"
    if place.syntax is Syntax.CODE_BLOCK:
        opening = rf"(?m)^[ \t>*+\d.)-]*{opening}"
        closing = rf"(?m)\n[ \t>]*({place.fence}{mark}*)[ \t]*$"

    def fences(pattern: str, indexes: range) -> list[_Fence]:
        return [(n, *found.span(1)) for n in indexes for found in re.finditer(pattern, texts[n])]

    return fences(opening, range(gap + 1))[-1:] + fences(closing, range(gap + 1, len(texts)))[:1]
