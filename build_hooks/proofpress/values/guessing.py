"""Guesses which labels a run's output has, to offer them to an author."""

import re

from proofpress.records.record import Run
from proofpress.values.grammar import NUMBER, PLUS_MINUS

MOST_LINES_GUESSED = 2000
_LONGEST_GUESSED = 500  # characters of each line

_SEALED = "\0"
_NO_LABEL_INSIDE = re.compile(
    r"""
      \( (?: (?!->) [^:=()] )* \) | \[ [^:=\[\]{]* \]       # (5, 1) or [5, 1]
    | (?<=\d) : (?=\d\d\b) (?<=\b\d\d:) | : (?=//)          # the colon of a time or an address
    """,
    re.VERBOSE,
)
_DOCUMENT = re.compile(r"[:=]\s*[\[{]")
_LABEL = re.compile(
    r"""
      (?: ^ | (?<=[,;|(:-][ ]) | (?<=\() ) \s*                  # where a clause starts
      (?P<words> [^\s:=(,;|-] [^:=(]{0,80}? )
      \s* (?: :(?!:) | =(?!=) | -> )
    | (?<=\s) (?P<key> [^\W\d][\w.]* ) =(?!=)
    """,
    re.VERBOSE,
)
_FIRST_COLUMN = re.compile(rf"(?P<words>.{{1,80}}?)(?:\s{{2,}}|\t|\s(?={NUMBER}))\S")
_EARLIER_VALUE = re.compile(
    r"""
      ^.* [)\]] [,;] [ ]                                    # (5, 1), stride
    | ^[(\[] [-+]?\d [^()\[\]]* [)\]] \s+                   # (5, 1) stride
    | ^[-+]?[\d.] (?: .*? (?:[,;][ ]|[ ][ ]) | \S*[ ] )     # 71%, Avg loss
    """,
    re.VERBOSE,
)
_CHANGES_EACH_RUN = re.compile(
    r"""
      ^\d+ [ ] loops? , [ ]                                 # timeit chooses how many
    | ^\[? (?:\d{4}-\d\d-\d\d[ T])? \d\d:\d\d:\d\d \S* \s+  # a log's time
    """,
    re.VERBOSE,
)
_ENDS_IN_A_MEAN = re.compile(rf"{PLUS_MINUS}\Z")
_DEEPEST = 3  # brackets inside brackets


def guess_labels(run: Run) -> list[str]:
    """What looks like a label in a run's output, in order."""
    labels: dict[str, None] = {}
    for line in run.lines[:MOST_LINES_GUESSED]:
        text = _CHANGES_EACH_RUN.sub("", line.text.strip()[:_LONGEST_GUESSED])
        labels |= dict.fromkeys(" ".join(label.split()) for label in _labels_in(text))
    return [label for label in labels if label]


def _labels_in(line: str) -> list[str]:
    sealed = line
    for _ in range(_DEEPEST):
        sealed = _NO_LABEL_INSIDE.sub(lambda found: _SEALED * len(found[0]), sealed)
    if document := _DOCUMENT.search(sealed):
        sealed = sealed[: document.start() + 1]
    if labels := [_label(line, found) for found in _LABEL.finditer(sealed)]:
        return labels
    column = _FIRST_COLUMN.match(sealed)
    if column is None or _ENDS_IN_A_MEAN.search(column["words"]):
        return []
    return [line[: column.end("words")]]


def _label(line: str, found: re.Match[str]) -> str:
    """A match's words. Inside a line, the last label's value comes first, and is left off."""
    words = line[slice(*found.span("words" if found["words"] else "key"))]
    if found.start():
        words = _EARLIER_VALUE.sub("", words, count=1)
    return re.sub(r"^(?:.* )?[-|] ", "", words).strip()
