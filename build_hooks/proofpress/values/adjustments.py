"""The ways to give one number another unit or form."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.values import arithmetic
from proofpress.values.data import NO_UNIT, Number, plain_data
from proofpress.values.units import Unit

WIDEST_FORMAT = 100


def pinned_to(number: Number, unit: Unit) -> Number:
    """The number in exactly this unit, which is the one that the page's own run printed."""
    if number.unit == unit:
        return number
    factor = number.unit.factor_to(unit)
    if factor is None:
        raise ProofpressError(f"{number} cannot be given in {str(unit) or 'no unit'}.")
    return Number(number.amount * factor, unit, number.printed if factor == 1 else "")


def formatted(number: Number, spec: str) -> Number:
    """As Python's `format` writes it, with no unit. A percentage is not scaled a second time."""
    if spec.endswith("%"):
        share = arithmetic.convert(number, "%").amount / 100
        number = Number(share)
    return _written_by(lambda plain: format(plain, spec), number, spec)


def formatted_with_unit(number: Number, spec: str) -> Number:
    bare = formatted(number, spec)
    return bare if spec.endswith("%") else replace(bare, unit=number.unit)


def printf(number: Number, spec: str) -> Number:
    """As Python's `%` writes it, with no unit."""
    return _written_by(lambda plain: spec % plain, number, spec)


def _written_by(write: Callable[[Any], str], number: Number, spec: str) -> Number:
    if any(float(size) > WIDEST_FORMAT for size in re.findall(r"\d+", spec)):
        raise ProofpressError(f"the format {spec!r} is over {WIDEST_FORMAT} wide. Narrow it.")
    try:
        return Number(number.amount, printed=write(plain_data(number)))
    except (ValueError, TypeError, OverflowError) as error:
        raise ProofpressError(
            f"{number} cannot be written in the format {spec!r} ({error}). Mend the format."
        ) from None


# Each takes a number, and the one argument that an `Adjusted` expression holds.
ADJUSTMENTS: dict[str, Callable[[Number, Any], Number]] = {
    "to": arithmetic.convert,
    "pin": pinned_to,
    "round": arithmetic.round_to,
    "digits": lambda number, count: replace(number, digits=count),
    "bare": lambda number, _: replace(number, unit=NO_UNIT),
    "format": formatted,
    "format with unit": formatted_with_unit,
    "printf": printf,
    "−": lambda number, _: Number(-number.amount, number.unit),
    "abs": lambda number, _: Number(abs(number.amount), number.unit),
}
CHANGE_THE_AMOUNT = ("−", "abs")  # so a formula shows them
