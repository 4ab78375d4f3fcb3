"""What the text of a cell is: a number, a heading, a mark for what was left out."""

import re
from collections.abc import Iterable

from proofpress.values.data import Datum, Number, Text
from proofpress.values.grammar import NOT_FINITE, NUMBER, PLUS_MINUS, UNIT
from proofpress.values.reading import read_value

_FIGURE = re.compile(
    rf"""
      [$£¥€~<>≈]? {NUMBER} (?:\s?{UNIT})?
      (?: \s* {PLUS_MINUS} \s* {NUMBER} (?:\s?{UNIT})? )? (?: \s* \([^()]*\) | \*+ | … )?
    | {NOT_FINITE}
    """,
    re.VERBOSE,
)
_NO_RESULT = re.compile(
    r"(?i:[-–—?]{1,2}|n/?a|<na>|nat|none|null|failed|error|skipped|timeout|oom)"
)
_LABELLED = re.compile(r":$|:\s|\w=\S")
_ELLIPSIS = re.compile(r"\.{2,3}|…|⋮")
_CUT = "It was cut to fit its column. Print the table wider, or the number shorter."


def is_figure(text: str) -> bool:
    """Whether it is what a column of numbers holds, which no heading would be."""
    return _FIGURE.fullmatch(text) is not None


def is_result(text: str) -> bool:
    """Whether it is a figure, or a usual word for the lack of one."""
    return is_figure(text) or _NO_RESULT.fullmatch(text) is not None


def is_labelled(text: str) -> bool:
    return _LABELLED.search(text) is not None


def are_headings(texts: Iterable[str]) -> bool:
    return not any(is_figure(text) or is_labelled(text) for text in texts)


def is_ellipsis(text: str) -> bool:
    return _ELLIPSIS.fullmatch(text) is not None


def read_cell(text: str, names_its_row: bool) -> Datum:
    """All of a cell's text, or the value in it."""
    if "…" in text or text.endswith("..."):
        return Text(text, _CUT if re.match(NUMBER, text) else "")
    datum = read_value(text)
    if isinstance(datum, Text):
        return Text(text, datum.why_no_number, datum.maybe_percent)
    if names_its_row and isinstance(datum, Number | bool) and not _is_all_of(text, datum):
        return Text(text)  # `10 (cold)` and `10 (warm)` are two names
    return datum


def _is_all_of(text: str, datum: Number | bool) -> bool:
    if isinstance(datum, bool):
        return text.isalpha()
    return "(" not in text and (is_figure(text) or str(datum) == text)
