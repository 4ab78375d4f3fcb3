"""The room that words need. The reader's font is unknown, so widths are those of a wide one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

FONT, LINE = 13, 16  # the size of all type, and the height of a line

_EMS = {
    **dict.fromkeys("ijlI.,:;'|! /\\", 0.34),
    **dict.fromkeys("frt-()[]·", 0.42),
    **dict.fromkeys("cszkvxy_", 0.58),
    **dict.fromkeys("w±×+=<>~#&−^", 0.84),
    **dict.fromkeys("mMW%@…—", 1.0),
}
_IDEOGRAPH = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
# A line may end after a space, a joining sign or an ideograph, but not inside a number.
_BREAK = re.compile(
    rf"""
    (?: (?<=\s) | (?<=[_/,:=.-])(?=[^\W\d]) | (?<=\w)(?=[\[(]) | (?<=[{_IDEOGRAPH}])
      | (?=[{_IDEOGRAPH}]) )
    (?<![（「]) (?![\s、。）」ーャュョッゃゅょっ])
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    return FONT * sum(map(_ems, text))


def widest(texts: Iterable[str]) -> float:
    return max(map(width_of, texts), default=0)


def words_fit(text: str, room: float) -> bool:
    """Whether it wraps with no word broken."""
    return widest(word.rstrip() for word in _BREAK.split(text)) <= room


def wrapped(text: str, room: float) -> tuple[str, ...]:
    """All of it, in lines no wider than `room`."""
    lines = [""]
    for word in _BREAK.split(" ".join(text.split())):
        for piece in [word] if width_of(word.rstrip()) <= room else word:
            if lines[-1] and width_of((lines[-1] + piece).rstrip()) > room:
                lines.append("")
            lines[-1] += piece
    return tuple(line.rstrip() for line in lines)


def _ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.02
    return 0.76 if character.isupper() else 0.64
