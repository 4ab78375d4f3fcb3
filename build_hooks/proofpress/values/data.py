"""What an expression evaluates to, and how it is written. Numbers are exact fractions."""

import json
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from proofpress.errors import ProofpressError
from proofpress.values.units import Unit

DERIVED_DIGITS = 3
NO_UNIT = Unit()


@dataclass(frozen=True)
class Number:
    """An exact amount with its unit, and the digits to show it in."""

    amount: Fraction
    unit: Unit = NO_UNIT
    printed: str = ""  # its digits, if a script printed it
    digits: int = 0  # significant digits, if the page chose them
    takes_any_unit: bool = False  # a plain constant on a page: the 5 of `time < 5`
    spread: "Number | None" = None  # what follows its ±, always as an amount in its own unit

    def figures(self) -> str:
        if self.digits:
            return _significant(self.amount, self.digits, keep_zeros=True)
        if self.printed:
            return self.printed
        if self.amount.denominator == 1:
            return f"{self.amount.numerator:,}"
        return _significant(self.amount, DERIVED_DIGITS, keep_zeros=False)

    def __str__(self) -> str:
        return self.figures() + self.unit.suffix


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


def _significant(amount: Fraction, digits: int, keep_zeros: bool) -> str:
    if not amount:
        return "0"
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    rounded = context.divide(Decimal(amount.numerator), Decimal(amount.denominator))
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
