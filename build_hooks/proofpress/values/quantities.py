"""Reads a number with its unit, but only in a known form that is followed by a known ending.

A form is digits, then perhaps a ± and a unit in either order. An ending is what shows that the
value is over: punctuation, a bracket, the next label or column, or a remark in words.
"""

import re

from proofpress.values.data import Number
from proofpress.values.grammar import (
    LONGEST_NUMBER,
    NOT_FINITE,
    NUMBER,
    PLUS_MINUS,
    UNIT,
    WORD,
    exact,
)
from proofpress.values.pieces import SMALL_WORDS, Whole, joint_after
from proofpress.values.spreads import with_printed_spread
from proofpress.values.symbols import BYTES_OR_BILLIONS, is_unit
from proofpress.values.units import Unit, everyday_unit

_NUMBER = re.compile(NUMBER)
_UNIT = re.compile(rf"(?P<gap>\s*)(?P<unit>{UNIT})")
_SPREAD = re.compile(
    rf"\s*{PLUS_MINUS}\s*(?:(?P<digits>{NUMBER})|{NOT_FINITE}|[\w.]+\((?P<wrapped>{NUMBER})[^()]*\))"
)
_ENDING = re.compile(
    r"""
      \s*$
    | [,;.!?](?:\s|$) | [)\]}|、。]                     # the end of a clause
    | [,;](?=[^\W\d_]\w*[:=])                           # a=1,b=2
    | \s+ (?:
          [^\W\d²³¹¼-¾⁰-₟⅐-↏]                           # words
        | [(\[{（"'“‘`] | [)\]},;!?、。] | °(?!\s*\w) | \.(?!\.*\s*\d)
        | [|#@&$£¥€=≈≤≥←] | <(?!<) | >(?!>) | !=         # a column, a currency, a comparison
        | [\u2500-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff↑↓]    # rules, ticks and emoji
        | (?: [-–—~:•·…→]++ >?+ | \\\\ ) (?!\s*[-+−.]?\d)        # a dash before a remark
        | \*++ (?!\s*[\w(])                             # stars that mark a result
        | / \s* (?:[^\W\d]|$)                           # 5 ms / op, or the next field
    )
    """,
    re.VERBOSE,
)
_NEXT_COLUMN = re.compile(r"(?:\s{2,}|\t)[-+−~]?\.?\d")
_CLAUSE_END = re.compile(
    r"""
      \s*$ | [,;.!)\]]
    | \s+[(\[|#<-]        # an aside
    | \s{2} | \t          # the next column
    | \s[\w.-]+=          # the next label
    """,
    re.VERBOSE,
)
_LABEL_END = re.compile(r"[\w./-]*\s*[:=]")
_RESTATED = re.compile(rf"\s*[:=]\s*{NUMBER}\s?(?P<unit>{UNIT})(?!\s*[:=])")
_SCALE = r"""(?x:
    (?: [kKMGT] | [KMGT]i | bn | mn | mm?il | [mb]ln | mld | [Mm]io | Mrd | Mds? | Tsd | Bio
      | (?i: hundred | thousand | dozen | lakh | crore | mille | tausend | [a-z]+illi(?:on|ard|ón) )
        (?: s | e | en | es | i | ths? )?
      | half | thirds | quarters | tenths?
    ) (?! [\w-] | \s*= | :\s*\S )   # but not the label of k=9
    | [十百千万萬億亿兆만억천]
)"""
# Words after a number that change how much it is.
_SCALED = re.compile(
    rf"""
      \s* {_SCALE}
    | \s+ [(\[] (?:in\s)? (?: {_SCALE} | [x×]\s?10[\d,^⁰-⁹²³]* ) [)\]]      # 5 (thousands)
    | \s+ (?:in|per) \s (?: (?:an?|one)\s )? {_SCALE}                       # 1 in a million
    | \s+ (?: per\s\d | (?:in|by)\s[\d,]+ (?![\d.,]*\s?[^\W\d]) )           # 5 per 1000, 1 in 20
    | \s+ (?: to\sthe\s(?:power|\d) | divided\sby | [eE][-+]?\d )
    """,
    re.VERBOSE,
)
_MORE_OF_IT = re.compile(r"\s+(?:and\s(?:a|one)\s(?:half|third|quarter)|squared|cubed)\b")
_PER = re.compile(rf"(?: per |\s/\s?|/\s)(?P<unit>{UNIT})(?!\s*[:=])")
_IN_TWO_WORDS = re.compile(
    r" (?:(?P<percent>per cent)|(?:°|deg(?:rees?)?) (?P<scale>[CF])(?:elsius|ahrenheit)?)\b"
)
_RAISED_UNIT = re.compile(rf"\s{WORD}(?:/{WORD})*[⁰-₟^]")
_PHRASE = re.compile(rf"(?: {WORD}){{1,2}}(?!\w)")
_NEXT_WORD = re.compile(rf" (?P<word>{WORD})(?![\w.]*\s*[:=])")
_MAY_HAVE_PREFIX = re.compile(r"[KMGT][a-z]{2}|k[^ein]")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d[\d.]*,\d+(?!\d*,\d)")

_SCALED_WHY = "The words after it change how much it is; print all its digits."
_UNIT_WHY = 'Its unit is not understood; leave that out with a pattern: "area: {} m^2".'
_ENDING_WHY = (
    "What follows its digits is not understood; "
    'print the number alone, or pick it out with a pattern: "took {} s".'
)
_PERCENT_WHY = (
    "The % could belong to both numbers, or make the second a share of the first; "
    'print 96.4% ± 1.4%, or take the digits alone with a pattern: "accuracy: {}%".'
)


class UnsureError(Exception):
    """Some text starts with digits, yet is no sure number. It holds the cause and the fix."""


class MaybePercentError(UnsureError):
    """As in `96.4 ± 1.4%`: the amount is sure, and whether it is a percentage is not."""


def ends_clause(text: str, end: int) -> bool:
    """Whether the clause stops at `end`: at punctuation, an aside, a gap or the next label."""
    return _CLAUSE_END.match(text, end) is not None


def read_number(text: str) -> Number | None:
    """The number that `text` starts with; None if it has no digits there, or UnsureError."""
    found = _NUMBER.match(text)
    if found is None:
        return None
    if found.end() > LONGEST_NUMBER:
        raise UnsureError(f"It is longer than {LONGEST_NUMBER} characters; print fewer digits.")
    try:
        unit, spread = _read_after_digits(text, found.end())
    except UnsureError:
        if _DECIMAL_COMMA.match(text) and not re.search(r",\d{3}", found[0]):
            why = "It seems to have a decimal comma; print it with a decimal point."
            raise UnsureError(why) from None
        raise
    number = Number(exact(found[0]), Unit.parse(unit), found[0])
    return with_printed_spread(number, spread) if spread else number


def _read_after_digits(text: str, end: int) -> tuple[str, Number | None]:
    """The unit and the spread, once all that follows the digits is understood."""
    if spread := _SPREAD.match(text, end):  # 12.5 ± 0.3 ms
        unit, end = _read_unit(text, spread.end())
        if Unit.parse(unit).ratio not in (None, 1):
            _check_ending(text, unit, end)
            raise MaybePercentError(_PERCENT_WHY)
    else:
        unit, end = _read_unit(text, end)
        if spread := _SPREAD.match(text, end):  # 12.5 ms ± 300 µs
            its_unit, end = _read_unit(text, spread.end())
            _check_ending(text, its_unit, end)
            return unit, _spread_in(spread, its_unit)
    _check_ending(text, unit, end)
    return _shown_unit(text, unit, end), spread and _spread_in(spread, "")


def _spread_in(found: re.Match[str], unit: str) -> Number | None:
    digits = found["digits"] or found["wrapped"]
    if not digits or len(digits) > LONGEST_NUMBER:
        return None
    return Number(exact(digits), Unit.parse(unit), digits)


def _read_unit(text: str, end: int) -> tuple[str, int]:
    """The word after a number, if it may be its unit, and where that stops."""
    if (joint := joint_after(text, end, "")) and joint.whole is not Whole.SPREAD:
        raise UnsureError(joint.whole.value)
    if _SCALED.match(text, end):
        raise UnsureError(_SCALED_WHY)
    if words := _IN_TWO_WORDS.match(text, end):
        return "%" if words["percent"] else f"°{words['scale']}", words.end()
    found = _UNIT.match(text, end)
    if found is None:
        if _RAISED_UNIT.match(text, end):
            raise UnsureError(_UNIT_WHY)
        return "", end
    gap, unit, stop = found["gap"], found["unit"], found.end()
    if not gap:
        if not _may_touch(unit):
            raise UnsureError(_ENDING_WHY)  # 3rd, 1f3a
        return BYTES_OR_BILLIONS if unit == "B" else unit, stop
    if unit in SMALL_WORDS or _is_next_label(text, unit, stop):
        return "", end
    if len(gap) > 1 and not ends_clause(text, stop) and not _is_known(unit):
        return "", end  # the next column
    return unit, stop


def _is_known(unit: str) -> bool:
    return is_unit(unit.partition("/")[0].rstrip("²³").replace("％", "%"))


def _may_touch(unit: str) -> bool:
    """Whether letters right after digits are a unit, and no ordinal, size or hexadecimal."""
    if "/" in unit or everyday_unit(unit) or unit in ("W", "V", "J", "℃", "℉"):
        return True
    return not re.fullmatch(r".|[a-fA-F]+", unit) and _is_known(unit)


def _is_next_label(text: str, word: str, end: int) -> bool:
    """Whether the word is a label, as in `n: 3 ms: 4.5`, unlike `5 ms = 5000 µs`."""
    restated = _RESTATED.match(text, end)
    if restated and everyday_unit(word) and word != "min":
        return Unit.parse(word).factor_to(Unit.parse(restated["unit"])) is None
    return _LABEL_END.match(text, end) is not None


def _check_ending(text: str, unit: str, end: int) -> None:
    if joint := joint_after(text, end, unit):
        spread_twice = joint.whole is Whole.SPREAD
        raise UnsureError(_ENDING_WHY if spread_twice else joint.whole.value)
    if _MORE_OF_IT.match(text, end):
        raise UnsureError(_SCALED_WHY)
    if not _ENDING.match(text, end) and not (unit and _NEXT_COLUMN.match(text, end)):
        raise UnsureError(_ENDING_WHY)


def _shown_unit(text: str, unit: str, end: int) -> str:
    """The unit in full, or nothing where its word only starts a remark: `12 passed in all`."""
    if _is_known(unit) or unit == BYTES_OR_BILLIONS:
        per = _PER.match(text, end)
        if per and _is_known(per["unit"]) and not Unit.parse(per["unit"]).words():
            _check_ending(text, f"{unit}/{per['unit']}", per.end())
            return f"{unit}/{per['unit']}"
        if (after := _NEXT_WORD.match(text, end)) and _goes_on_with_unit(unit, after["word"]):
            raise UnsureError(_UNIT_WHY)
        return unit
    if not unit or "/" in unit or ends_clause(text, end):
        return unit
    phrase = _PHRASE.match(text, end)
    if phrase and ends_clause(text, phrase.end()) and SMALL_WORDS.isdisjoint(phrase[0].split()):
        return unit + phrase[0]
    if unit in ("square", "sq", "cubic") and phrase and is_unit(phrase[0].split()[0]):
        return f"{unit} {phrase[0].split()[0]}"
    is_a_product = "-" in unit and all(map(is_unit, unit.split("-")))  # kilowatt-hours
    return unit if is_a_product or _MAY_HAVE_PREFIX.match(unit) else ""


def _goes_on_with_unit(unit: str, word: str) -> bool:
    """Whether two words make one unit: `kW h`, `kilowatt hours`, or the billions of `B params`."""
    if unit == "B":
        return word.startswith(("param", "tok"))
    if Unit.parse(unit).ratio is not None:
        return False
    return word in "h hr hour hours s seconds m meter meters metre metres".split()
