"""What an expression evaluates to, and how it is written. Numbers are exact fractions."""

import json
import math
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from proofpress.errors import ProofpressError
from proofpress.values.units import Unit

DERIVED_DIGITS = 3
NO_UNIT = Unit()
_MOST_BESIDE_A_SPREAD = 12  # digits


@dataclass(frozen=True)
class Number:
    """An exact amount with its unit, and the digits to show it in."""

    amount: Fraction
    unit: Unit = NO_UNIT
    printed: str = ""  # its digits, if a script printed it
    digits: int = 0  # significant digits, if the page chose them
    takes_any_unit: bool = False  # a plain constant on a page: the 5 of `time < 5`
    spread: "Number | None" = None  # what follows its ±, always as an amount in its own unit
    relative_spread: "Number | None" = None  # the same, if it was printed as `± 2%` of this
    spread_as_printed: "Number | None" = None  # the same, if it was printed in another unit
    shows_spread: bool = False
    derived_digits: int = DERIVED_DIGITS  # what it shows if it was neither printed nor rounded

    def figures(self) -> str:
        if self.digits:
            return _significant(self.amount, self.digits, keep_zeros=True)
        if self.printed:
            return self.printed
        if self.amount.denominator == 1:
            return f"{self.amount.numerator:,}"
        return _significant(self.amount, self.derived_digits, keep_zeros=False)

    def __str__(self) -> str:
        if not (self.shows_spread and self.spread):
            return self.figures() + self.unit.suffix
        value, spread = self.beside_spread()
        says_unit_once = value.unit == spread.unit and value.unit.ratio is None
        return f"{value.figures() if says_unit_once else value} ± {spread}"

    def rescaled(self, factor: Fraction, unit: Unit) -> "Number":
        """The same quantity, and its spread, in a unit that makes it `factor` times as many."""
        return replace(
            self,
            amount=self.amount * factor,
            unit=unit,
            printed=self.printed if factor == 1 else "",
            takes_any_unit=False,
            spread=self.spread and self.spread.rescaled(factor, unit),
            spread_as_printed=None,
        )

    def beside_spread(self) -> tuple["Number", "Number"]:
        """It and its spread as they stand round a ±: as printed, or else to one decimal place."""
        assert self.spread
        value, spread = Number(self.amount, self.unit, self.figures()), self.spread
        is_as_printed = self.printed and not self.digits
        if self.relative_spread:
            return value, self.relative_spread
        if not spread.amount or (is_as_printed and (spread.printed or self.spread_as_printed)):
            return value, self.spread_as_printed or spread
        if self.digits:
            place = magnitude(_rounded(self.amount, self.digits)) - self.digits + 1
        else:
            place = _place_for(self.amount, spread.amount)
            value = _to_place(value, place)
        return value, _to_place(spread, place)


@dataclass(frozen=True)
class Text:
    """Words, or digits that are no sure number. Arithmetic on it is an error."""

    text: str
    why_no_number: str = ""  # the cause and the fix, if it looks like a number or JSON
    maybe_percent: str = ""  # the first digits of `96.4 ± 1.4%`, whose unit alone is in doubt

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class NotFinite:
    """A printed `nan` or `inf`."""

    text: str

    def __str__(self) -> str:
        return self.text


Datum: TypeAlias = "Number | Text | NotFinite | bool | list[Datum] | dict[str, Datum] | None"


def magnitude(amount: Fraction) -> int:
    """The power of ten of its first digit."""
    return _decimal(amount, Context(prec=1, rounding=ROUND_DOWN)).adjusted()


def _decimal(amount: Fraction, context: Context) -> Decimal:
    return context.divide(Decimal(amount.numerator), Decimal(amount.denominator))


def _rounded(amount: Fraction, digits: int) -> Fraction:
    return Fraction(_decimal(amount, Context(prec=digits, rounding=ROUND_HALF_UP)))


def _place_for(amount: Fraction, spread: Fraction) -> int:
    """The power of ten of a spread's second digit, or of its first if both numbers end there."""
    first = magnitude(_rounded(spread, 2))
    is_exact = not any(it % Fraction(10) ** first for it in (amount, spread))
    return max(first if is_exact else first - 1, magnitude(amount) - _MOST_BESIDE_A_SPREAD + 1)


def _to_place(number: Number, place: int) -> Number:
    """With its last digit at this power of ten; but never a false zero."""
    if not number.amount:
        return Number(number.amount, number.unit, f"{0:.{min(max(-place, 0), 20)}f}")
    steps = math.floor(abs(number.amount) / Fraction(10) ** place + Fraction(1, 2))
    amount = steps * Fraction(10) ** place * (1 if number.amount > 0 else -1)
    figures = _significant(amount or number.amount, len(str(steps)), keep_zeros=True)
    return Number(number.amount, number.unit, figures)


def _significant(amount: Fraction, digits: int, keep_zeros: bool) -> str:
    if not amount:
        return "0"
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    rounded = _decimal(amount, context)
    # Zeros are dropped only from an exact result: 0.3 for 0.1 + 0.2, but 0.300 for 0.2999.
    if keep_zeros or Fraction(rounded) != amount:
        rounded = rounded.quantize(
            Decimal(1).scaleb(rounded.adjusted() - digits + 1), context=context
        )
    else:
        rounded = rounded.normalize(context)
    return f"{rounded:,f}" if -7 < rounded.adjusted() < 18 else f"{rounded:e}"


def written(datum: Datum) -> str:
    """As a page shows it."""
    if isinstance(datum, list):
        return f"[{', '.join(map(_as_json, datum))}]"
    if isinstance(datum, dict):
        pairs = (f"{_as_json(Text(key))}: {_as_json(item)}" for key, item in datum.items())
        return f"{{{', '.join(pairs)}}}"
    return "null" if datum is None else str(datum)


def _as_json(datum: Datum) -> str:
    if isinstance(datum, Text | bool):
        return json.dumps(datum if isinstance(datum, bool) else datum.text, ensure_ascii=False)
    return written(datum)


def plain_data(datum: Datum, text: type[str] = str) -> Any:
    """As Python's own types, with strings of the class `text`."""
    if isinstance(datum, Number):
        whole = datum.amount.denominator == 1 and not set(datum.printed) & set(".eE")
        try:
            return int(datum.amount) if whole else float(datum.amount)
        except OverflowError:
            raise ProofpressError(f"{datum} is too large for a float. Cite it as it is.") from None
    if isinstance(datum, Text):
        return text(datum.text)
    if isinstance(datum, NotFinite):
        return float(datum.text)
    if isinstance(datum, list):
        return [plain_data(item, text) for item in datum]
    if isinstance(datum, dict):
        return {text(key): plain_data(item, text) for key, item in datum.items()}
    return datum
