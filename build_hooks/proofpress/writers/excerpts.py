"""How much of a proof's output a page shows. The rest is a download."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofpress.records.record import Line

MOST_LINES_CITED, MOST_LINES_ON_OWN_PAGE = 200, 1000
_LONGEST_LINE = 2000


@dataclass(frozen=True)
class Excerpt:
    """The start of some output, and what it lacks."""

    text: str
    lines_left_out: int
    has_cut_lines: bool

    @property
    def is_whole(self) -> bool:
        return not (self.lines_left_out or self.has_cut_lines)


def excerpt(lines: Sequence[Line], most: int) -> Excerpt:
    shown = [line.text for line in lines[:most]]
    short = [text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…" for text in shown]
    return Excerpt("\n".join(short), len(lines) - len(shown), short != shown)
