"""Tells when a number is one piece of something longer: a duration, a range, a sum or a list."""

import re
from enum import Enum
from typing import NamedTuple

from proofpress.values.grammar import NUMBER, PLUS_MINUS, UNIT
from proofpress.values.symbols import EVERYDAY, TIME, is_unit
from proofpress.values.units import Unit

SMALL_WORDS = frozenset(
    (
        "a after am an and are as at before by each for from if in into is of on or out over per "
        "so than the then to vs was were when while with"
    ).split()
)
_DURATION_LETTERS = {"m": "min", "w": "week", "y": "year", "mo": "month", "mos": "month"}

_QUANTITY = re.compile(
    rf"""(?<![\w.]) (?P<digits>{NUMBER}) (?: [^\S\t]? (?P<unit>{UNIT}) )?""", re.VERBOSE
)
_NEXT_PIECE = re.compile(
    rf"""
    (?:
        (?P<gap> \s{{2,}} | \t )
      | \s* (?P<spread> {PLUS_MINUS} ) \s*
      | \s* (?P<range> [-–—~〜…→] | \.\.+ | [-=]+> | (?:up\s)?to | through | until | or ) \s*
      | \s* (?P<operator> \*\* | << | >> | // | [*/×÷^+−·⋅] | x(?!86) | times | plus | minus ) \s*
      | (?P<comma> \.?\s*[,;:&] | \. )? \s+ (?P<and> and \s+ )?
    )
    (?P<digits> {NUMBER} )
    (?: (?P<clock> (?::\d\d)+ (?:\.\d+)? ) | [^\S\t]? (?P<unit> {UNIT} ) )?
    """,
    re.VERBOSE,
)
_NAMED = re.compile(r" ([^\W\d]+)")
_HAS_DECIMALS = re.compile(r"\.\d+\D*$")
_REACH = 200  # characters searched for an earlier piece


class Whole(Enum):
    """What two pieces make, with the cause and the fix to tell an author."""

    COMPOUND = "It is a quantity in several units; print it in one, such as seconds."
    RANGE = 'It is a range; print one number, or pick an end with a pattern: "to {} ms".'
    CALCULATION = "It is a calculation or a fraction; print its result."
    LIST = "It is several numbers; print one, or print the list with json.dumps."
    SPREAD = 'It is what follows a ±; to cite that, put the ± in the pattern: "± {} ms".'


class Joint(NamedTuple):
    """How the next piece is joined on, where its digits stand, and its unit."""

    whole: Whole
    start: int
    end: int  # of its unit
    unit: str


def joint_after(text: str, end: int, unit: str) -> Joint | None:
    """The next piece, if the quantity in `unit` that stops at `end` has one."""
    found = _NEXT_PIECE.match(text, end)
    if found is None:
        return None
    following, stop = _unit_of(found)
    whole = _whole_made(found, unit, following)
    return Joint(whole, found.start("digits"), stop, following) if whole else None


class Extent(NamedTuple):
    """Something longer, around a number that a pattern picked out."""

    whole: Whole
    start: int  # of its first piece
    end: int | None  # of its last, if that comes after the number


def whole_around(line: str, start: int, end: int, open_left: bool) -> Extent | None:
    """What a pattern's number at `start` is a piece of, if anything.

    The pattern's own words stop at `end`. Where they take in the joint, or stand on the left,
    the author chose the piece. An item of a list is a value of its own.
    """
    found = _QUANTITY.match(line, start)
    if found is None:
        return None
    whole, first = None, start
    while open_left and start - first < _REACH and (earlier := _piece_before(line, first)):
        whole, first = whole or earlier[0], earlier[1]
    unit, stop = _unit_of(found)
    last = None
    if not line[stop:end].strip(" ,;."):
        while (joint := joint_after(line, stop, unit)) and stop - start < _REACH:
            if joint.whole not in (Whole.COMPOUND, Whole.RANGE):
                break
            whole, last, stop, unit = whole or joint.whole, joint.end, joint.end, joint.unit
    if whole is Whole.RANGE and line.endswith("from ", 0, first):
        return None  # a change, whose two ends are values
    return Extent(whole, first, last) if whole else None


def _piece_before(line: str, start: int) -> tuple[Whole, int] | None:
    reach = max(start - _REACH, 0)
    earlier = list(_QUANTITY.finditer(line, reach, start))
    if not earlier:
        return None
    found = earlier[-1]
    unit, end = _unit_of(found)
    joint = joint_after(line, end, unit)
    if joint is None or joint.start != start or joint.whole is Whole.LIST:
        return None
    among_fields = line.endswith("/", 0, found.start()) or " - " in line[reach : found.start()]
    if among_fields and line.startswith(" - ", end):
        return None  # a progress line: 63/63 - 2s - loss: 0.25 - 5ms/step
    if joint.whole is Whole.CALCULATION and unit and not _alike(unit, joint.unit):
        return None  # fields with a sign between them: 5 ms / 3 MB
    return joint.whole, found.start()


def _unit_of(found: re.Match[str]) -> tuple[str, int]:
    """A quantity's unit and its end. A word that joins it to the next is no unit."""
    unit = found["unit"]
    if unit is None:
        return "", found.end()
    joins = unit in SMALL_WORDS or not is_unit(unit) or unit in "x×"
    joint = _NEXT_PIECE.match(found.string, found.end("digits")) if joins else None
    if unit in SMALL_WORDS or (joint and joint.start("digits") >= found.end()):
        return "", found.end("digits")
    return unit, found.end()


def _whole_made(found: re.Match[str], unit: str, following: str) -> Whole | None:
    if found["spread"]:
        return Whole.SPREAD
    if found["operator"]:
        return Whole.CALCULATION
    if found["range"]:  # but not `5 MB to 3 hosts`
        return Whole.RANGE if not unit or not following or _alike(unit, following) else None
    longer, shorter = _seconds(unit), 1 if found["clock"] else _seconds(following)
    # Only the last piece of a compound has decimals.
    leads = not _HAS_DECIMALS.search(found.string, max(found.start() - 40, 0), found.start())
    if leads and longer >= 60 and 0 < shorter < longer:
        return Whole.COMPOUND
    if not unit:
        counts_another = following and not is_unit(following)  # 5 and 3 skipped
        return None if counts_another and (found["and"] or found["comma"] == ".") else Whole.LIST
    if found["gap"] or found["clock"]:
        return None  # the next column, or the time of day
    if not following:
        return Whole.LIST if is_unit(unit) else None
    if not _alike(unit, following):
        return None
    if leads and (Unit.parse(unit).factor_to(Unit.parse(following)) or 0) > 1:
        return Whole.COMPOUND  # 5 ft 3 inches
    named = _NAMED.match(found.string, found.end())  # 5 ms, 6 ms max
    return None if named and named[1] not in SMALL_WORDS else Whole.LIST


def _seconds(unit: str) -> float:
    """How long a unit is when it stands in a duration; 0 if it cannot."""
    name = unit.lower() if len(unit) > 2 else unit
    meaning = EVERYDAY.get(_DURATION_LETTERS.get(name, name))
    return float(meaning.size) if meaning and meaning.dimensions == TIME else 0


def _alike(first: str, second: str) -> bool:
    if first == second or (_seconds(first) and _seconds(second)):
        return True
    one, other = Unit.parse(first), Unit.parse(second)
    return bool(one.words()) == bool(other.words()) and one.factor_to(other) is not None
