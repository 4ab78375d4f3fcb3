"""What follows a number's ±: how it is taken in, and when it survives arithmetic."""

from dataclasses import replace

from proofpress.errors import ProofpressError
from proofpress.values.data import Number


def with_printed_spread(number: Number, spread: Number) -> Number:
    """`12.5 ms` with the `0.3`, `300 µs` or `2%` after its ±. Any other unit gives no spread."""
    if spread.amount < 0:
        return number
    if not spread.unit or spread.unit == number.unit:
        return replace(number, spread=replace(spread, unit=number.unit))
    if is_share(spread) and not is_share(number):
        amount = abs(number.amount) * spread.amount / 100
        return replace(number, spread=Number(amount, number.unit), relative_spread=spread)
    factor = spread.unit.factor_to(number.unit)
    if factor is None or bool(spread.unit.words()) != bool(number.unit.words()):
        return number
    converted = Number(spread.amount * factor, number.unit)
    return replace(number, spread=converted, spread_as_printed=spread)


def is_share(number: Number) -> bool:
    return str(number.unit) in ("%", "percent", "pct")


def spread_of(number: Number) -> Number:
    """As it was printed, or else in the unit and digits that the page gave the number."""
    _require_spread(number)
    assert number.spread
    is_as_it_came = not (number.digits or number.relative_spread or number.spread_as_printed)
    return number.spread if is_as_it_came else number.beside_spread()[1]


def showing_spread(number: Number) -> Number:
    _require_spread(number)
    return replace(number, shows_spread=True)


def carried(sign: str, left: Number, right: Number, result: Number) -> Number:
    """The result of `left sign right`, with a spread where one side is exact and it is sure."""
    measured, exact = (left, right) if right.takes_any_unit else (right, left)
    if measured.spread is None or not exact.takes_any_unit:
        return result
    if sign in ("+", "−") and result.unit == measured.unit:
        return replace(result, spread=Number(measured.spread.amount, result.unit))
    if (sign == "×" or (sign == "/" and measured is left)) and result.unit == measured.unit:
        factor = abs(exact.amount) ** (1 if sign == "×" else -1)
        spread = Number(measured.spread.amount * factor, result.unit)
        return replace(result, spread=spread, relative_spread=measured.relative_spread)
    return result


def shifted(measured: Number, result: Number) -> Number:
    """The result of adding or subtracting a typed quantity, as in `"100%" - share`."""
    factor = measured.unit.factor_to(result.unit)
    if measured.spread is None or result.spread or factor is None:
        return result
    return replace(result, spread=Number(measured.spread.amount * factor, result.unit))


def _require_spread(number: Number) -> None:
    if number.spread is None:
        raise ProofpressError(
            f"{number} has no spread. A value has one if it was printed with a ±, or is the mean "
            "of two or more; arithmetic keeps it only beside a plain number."
        )
