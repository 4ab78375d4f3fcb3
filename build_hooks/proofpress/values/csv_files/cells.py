"""What the cells of a column hold. A cell is a number only if all of it is one."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from proofpress.values.columns import PLAIN, SEPARATOR, Cells, Digits, Packed
from proofpress.values.data import Datum, NotFinite, Number, Text
from proofpress.values.grammar import NOT_FINITE, NUMBER, PLUS_MINUS, UNIT
from proofpress.values.reading import read_value

_FIRST = re.compile(rf"\0*{PLAIN}(?P<suffix>[^\0]{{0,30}})")
_QUANTITY = re.compile(
    rf"""
      {NUMBER} \s* (?P<unit>{UNIT})? (?: \s* {PLUS_MINUS} \s* {NUMBER} \s* (?P<last>{UNIT})? )?
    | [\w.]+ \( {NUMBER} (?:,[^()]*)? \)                  # tensor(0.25)
    """,
    re.VERBOSE,
)
_NOT_FINITE = re.compile(NOT_FINITE)
_STARTS_A_NUMBER = re.compile(r"[-+−$£¥€~<>(]?\.?\d")
_SPACED_THOUSANDS = re.compile(r"[-+−]?\d{1,3}(?:[ \u00a0\u202f'’]\d{3})+(?!\d)")

# `1,234` and `1.234` fit either way of writing numbers. These fit only one.
_SURE = r"""(?x)
    (?<![^\0\n\t;|"\ ]) [-+−]?
    (?: \d+ {0} (?: \d{{1,2}} | \d{{4,}} | \d+[eE][-+]?\d+ )
      | (?: 0 | \d{{4,}} ) {0} \d+
      | \d{{1,3}} (?: {1} \d{{3}} )+ {0} \d+
    ) (?![\d.,])
"""
_SURE_COMMA = re.compile(_SURE.format(",", r"[.\ \u00a0\u202f]"))
_SURE_POINT = re.compile(_SURE.format(r"\.", ","))
_MILLIONS = re.compile(r"(?<![^\0])-?[1-9]\d{0,2}\.\d{3}\.\d{3}(?![\d.])")
_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")
_CONTINENTAL = re.compile(r"(?<![\d.,])(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?(?![\d.,])")
_SWAPPED = str.maketrans(".,", ",.")
_MARK_WHY = (
    "Its mark could be for decimals or for thousands, and the file does not show which; "
    "save numbers with a decimal point and no other mark."
)
_VERSIONS = re.compile(r"(?i)(?:.*[ _.-])?(?:version|release)")
_VERSION_WHY = "Its column holds versions, where 3.1 is not 3.10; rename the column if not."
_CELL_WHY = "A cell is a number only if it holds digits, a unit and a ±, and nothing else."


class Marks:
    """What a whole file shows about its decimal mark, for a column that does not show its own."""

    def __init__(self, text: str, delimiter: str) -> None:
        self._text, self._delimiter = text, delimiter

    def decimal_mark(self, joined: str) -> str:
        """`.` or `,`; or nothing, where it is in doubt."""
        if "," not in joined and ("." not in joined or self._delimiter == ","):
            return "."
        has_commas = "," in joined and _SURE_COMMA.search(joined)
        has_points = "." in joined and _SURE_POINT.search(joined)
        if has_commas or has_points:
            return "" if has_commas and has_points else "," if has_commas else "."
        if self._has_commas:
            is_sure = "." not in joined or _MILLIONS.search(joined)
            return "," if is_sure and not self._has_points else ""
        return "" if "," in joined and self._delimiter == ";" and not self._has_points else "."

    @cached_property
    def _has_commas(self) -> bool:
        if self._delimiter == ",":
            return re.search(r'"[-+]?(?:0,\d+|\d+,\d\d?|\d+,\d{4,})"', self._text) is not None
        return "," in self._text and _SURE_COMMA.search(self._text) is not None

    @cached_property
    def _has_points(self) -> bool:
        return _SURE_POINT.search(self._text.replace(self._delimiter, ";")) is not None


def read_column(name: str, texts: Packed, marks: Marks) -> Sequence[Datum]:
    joined = texts.joined  # which one regex can judge at once
    if _VERSIONS.fullmatch(name) and "." in joined:
        return Cells(texts, lambda text: Text(text, _VERSION_WHY) if text else None)
    mark = marks.decimal_mark(joined)
    if mark == "." or (mark == "," and "." not in joined):
        pointed = joined.replace(",", ".") if mark == "," else joined
        if (digits := _as_digits(pointed, len(texts))) is not None:
            return digits
    return Cells(texts, lru_cache(maxsize=4096)(lambda text: _read_cell(text, mark)))


def _as_digits(joined: str, count: int) -> Digits | None:
    """The column, if it is plain numbers that all have one unit or none."""
    first = _FIRST.match(joined)
    if first is None or not isinstance(one := _read_cell(first[0].lstrip("\0"), "."), Number):
        return None
    suffix = first["suffix"]
    cell = f"(?:{PLAIN}{re.escape(suffix)})?+"
    if one.spread or any(map(str.isdigit, suffix)):
        return None
    if not re.fullmatch(rf"{cell}(?:\0{cell})*+", joined):
        return None
    if suffix:
        joined = (joined + SEPARATOR).replace(suffix + SEPARATOR, SEPARATOR)[:-1]
    return Digits(Packed(joined, count), one.unit)


def _read_cell(text: str, mark: str) -> Datum:
    if not text:
        return None
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if _NOT_FINITE.fullmatch(text):
        return NotFinite(text)
    if not (starts_a_number := _STARTS_A_NUMBER.match(text)) and not text.endswith(")"):
        return Text(text)
    if not mark and _EITHER.match(text):
        return Text(text, _MARK_WHY)
    plain = text
    if mark == "," or (not mark and _SURE_COMMA.match(text)):
        plain = _CONTINENTAL.sub(lambda found: found[0].translate(_SWAPPED), plain)
    if spaced := _SPACED_THOUSANDS.match(plain):
        plain = re.sub(r"[^-+−\d]", ",", spaced[0]) + plain[spaced.end() :]
    quantity = _QUANTITY.fullmatch(plain)
    datum = read_value(plain) if quantity else None
    if isinstance(datum, Number) and quantity:
        if datum.unit or not (quantity["unit"] or quantity["last"]):
            return datum
    elif isinstance(datum, Text) and datum.maybe_percent:
        return datum
    why = datum.why_no_number if isinstance(datum, Text) else ""
    return Text(text, why or (_CELL_WHY if starts_a_number else ""))
