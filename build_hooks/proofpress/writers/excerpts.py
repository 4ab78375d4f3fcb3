"""How much of a proof's output or saved text a page shows. The rest is a download."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from proofpress.records.record import Line

MOST_LINES_CITED, MOST_LINES_ON_OWN_PAGE = 200, 1000
MOST_FILES_SHOWN = 20  # unless more are cited
_MOST_LINES_OF_A_FILE = 40
_LINES_FOR_ALL_VARIANTS, _FEWEST_LINES = 1000, 5
_LONGEST_LINE, _USUAL_LINE = 2000, 200
_CONTEXT, _MOST_WITH_CONTEXT = 2, 200  # lines on each side; cited lines in one text


@dataclass(frozen=True)
class Excerpt:
    """The start of some output, and what it lacks."""

    text: str
    lines_left_out: int
    has_cut_lines: bool

    @property
    def is_whole(self) -> bool:
        return not (self.lines_left_out or self.has_cut_lines)


@dataclass(frozen=True)
class Passage:
    """The start of a text and its cited lines, by their numbers, and what it lacks."""

    lines: dict[int, str]
    lines_left_out: int
    has_cut_lines: bool

    @property
    def is_whole(self) -> bool:
        return not (self.lines_left_out or self.has_cut_lines)


def excerpt(lines: Sequence[Line], most: int) -> Excerpt:
    shown = [line.text for line in lines[:most]]
    short = [_shortened(text, _LONGEST_LINE) for text in shown]
    return Excerpt("\n".join(short), len(lines) - len(shown), short != shown)


def passage(lines: Sequence[str], most: int, cited: Collection[int] = ()) -> Passage:
    """`most` is for its start, which holds a table's header. Long lines count as several."""
    numbers, room = set(), most * _USUAL_LINE
    for number, text in enumerate(lines[:most], 1):
        if room > 0:
            numbers.add(number)
            room -= min(len(text), _LONGEST_LINE)
    reach = _CONTEXT if len(cited) <= _MOST_WITH_CONTEXT else 0
    numbers.update(near for at in cited for near in range(at - reach, at + reach + 1))
    longest = min(_LONGEST_LINE, most * _USUAL_LINE // 2)
    shown = {n: _shortened(lines[n - 1], longest) for n in sorted(numbers) if 0 < n <= len(lines)}
    is_cut = any(len(lines[number - 1]) > longest for number in shown)
    return Passage(shown, len(lines) - len(shown), is_cut)


def most_lines(variants: int, of_a_file: bool = False) -> int:
    """From the start of each text. The variants of a matrix share one page."""
    most = _MOST_LINES_OF_A_FILE if of_a_file else MOST_LINES_ON_OWN_PAGE
    return max(_FEWEST_LINES, min(most, _LINES_FOR_ALL_VARIANTS // variants))


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"
