"""How a column of numbers is written: in one unit, with no float noise, and with their spreads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from proofpress.values import arithmetic
from proofpress.values.adjustments import in_unit
from proofpress.values.data import DERIVED_DIGITS, Number
from proofpress.values.units import Unit

MOST_CHOSEN_DIGITS = 6  # that we show unasked
_UNROUNDED_DIGITS = 15
_TIMES = ("s", "ms", "µs", "ns")


@dataclass(frozen=True)
class Precision:
    """What is wished of a column's digits."""

    digits: int = 0
    always: bool = False  # else `digits` passes over a column of whole numbers, or of fewer digits
    raw: bool = False  # whether even its whole numbers were worked out, as ratios are
    even: bool = False  # whether its numbers stand under each other, and so end at one place
    most_places: int = 0  # where that leaves each number two digits


def readable_unit(numbers: Sequence[Number]) -> Unit:
    """For numbers of one kind: the unit that writes them shortest, and from 1 up if it can."""
    first = numbers[0]
    units = list(dict.fromkeys(number.unit for number in numbers))
    if is_time(first):
        units += [arithmetic.convert(first, time).unit for time in _TIMES]
    sizes = [abs(in_unit(number, first.unit).amount) for number in numbers if number.amount]
    if not sizes:
        return first.unit

    def cost(unit: Unit) -> tuple[int, int]:
        least, most = (
            _power(in_unit(Number(size, first.unit), unit).amount)
            for size in (min(sizes), max(sizes))
        )
        zeros = max(-least, 0)
        return zeros + max(most - 3, 0), zeros + max(most - 2, 0)

    return min(units, key=cost)


def kindred_units(unit: Unit) -> list[str]:
    """Everyday units that it converts to."""
    sizes = ("B", "kB", "MB", "GB", "KiB", "MiB", "GiB")
    everyday = (*_TIMES[::-1], "min", "h", *sizes, *(f"{size}/s" for size in sizes))
    return [name for name in everyday if unit and unit.factor_to(Unit.parse(name))]


def is_time(number: Number) -> bool:
    return bool(number.unit) and number.unit.factor_to(Unit.parse("s")) is not None


def is_noisy(number: Number) -> bool:
    """Whether it has more digits than anybody would choose to print."""
    if number.spread and is_noisy(number.spread):
        return True
    if not number.printed:
        return number.amount.denominator != 1 and not number.digits
    count = _printed_digits(number)
    places = count - 1 - _power(number.amount)
    is_long = count >= 12 or min(count, places) > MOST_CHOSEN_DIGITS
    return is_long and not _is_whole(number)


def digits_for(printed: Sequence[Number], shown: Sequence[Number], wish: Precision) -> list[int]:
    """The significant digits for each number of a column; 0 for one that stays as it is.

    `shown` are the `printed` numbers in the column's unit.
    """
    own = list(map(_digits_once_converted, printed, shown))
    is_untidy = wish.raw or any(map(is_noisy, printed))
    is_whole = all(_is_whole(number) and number.printed for number in shown) and not wish.raw
    if wish.digits and (wish.always or (not is_whole and (is_untidy or max(own) > wish.digits))):
        return [wish.digits] * len(shown)
    kept = [0 if new.printed else count for new, count in zip(shown, own, strict=True)]
    if any(not number.printed for number in shown):  # so that 1594 ns matches 1,833 ns
        kept = [
            count if new.unit and _is_whole(new) and abs(new.amount) >= 1000 else digits
            for new, count, digits in zip(shown, own, kept, strict=True)
        ]
    if not is_untidy:
        return kept
    by_power = _digits_by_power(shown, wish)

    def digits(old: Number, new: Number, as_printed: int) -> int:
        count = by_power[_power(new.amount)]
        if not old.printed or (new.spread and (is_noisy(old) or not new.printed)):
            return count
        if (new.printed and _is_whole(new)) or _printed_digits(old) <= count:
            return as_printed
        short = max(_without_noise(new), _power(new.amount) + 1)
        return min(short, count)

    return list(map(digits, printed, shown, kept))


def _digits_once_converted(old: Number, new: Number) -> int:
    """As many as were printed, unless that changes it: 2 min is 120 s, and never 100 s."""
    count = _printed_digits(old)
    if new.printed or old.digits or not count or (exact := _without_noise(new)) <= count:
        return count
    return max(count, min(exact, DERIVED_DIGITS), _power(new.amount) + 1)


def _digits_by_power(numbers: Sequence[Number], wish: Precision) -> dict[int, int]:
    """Numbers of one size end at one place, and in a table all do if that keeps them short."""
    least = _telling_apart(numbers)
    counts: dict[int, int] = {}
    for number in numbers:
        power = _power(number.amount)
        counts[power] = max(counts.get(power, least), power + 1, _reaching_spread(number))
    powers = {_power(number.amount) for number in numbers if number.amount} or {0}
    places = max(counts[power] - 1 - power for power in powers)
    if wish.most_places and least == DERIVED_DIGITS and min(powers) + wish.most_places >= 1:
        places = min(places, wish.most_places)
    if wish.even and max(powers) + 1 + places <= MOST_CHOSEN_DIGITS:
        counts |= {power: power + 1 + places for power in powers}
    return counts


def with_digits(number: Number, digits: int) -> Number:
    return replace(number, digits=digits) if digits else number


def figures_with_spread(number: Number) -> str:
    """As in `12.3 ± 0.4`, both in the number's own unit."""
    if number.spread is None:
        return number.figures()
    value, spread = replace(number, relative_spread=None, spread_as_printed=None).beside_spread()
    if number.printed and number.amount and spread.printed:  # as in 64.4 ± 8.90
        _, matching = Number(
            number.amount, digits=_printed_digits(number), spread=spread
        ).beside_spread()
        spread = min(spread, matching, key=lambda it: len(it.figures().replace(",", "")))
    return f"{value.figures()} ± {spread.figures()}"


def unrounded(number: Number) -> str:
    def figures(one: Number) -> str:
        if one.printed:
            return one.printed
        count = max(_without_noise(one, _UNROUNDED_DIGITS), min(_power(one.amount) + 1, 18))
        return Number(one.amount, digits=count).figures()

    spread = f" ± {figures(number.spread)}" if number.spread else ""
    return figures(number) + spread + number.unit.suffix


def _is_whole(number: Number) -> bool:
    return number.amount.denominator == 1 and not set(number.printed) & set(".eE")


def _decimal(amount: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    return context.divide(Decimal(amount.numerator), Decimal(amount.denominator)).normalize(context)


def _power(amount: Fraction) -> int:
    """Of ten, at its first digit. A float that falls just short of 1 counts as 1."""
    return _decimal(amount, 12).adjusted()


def _without_noise(number: Number, digits: int = 12) -> int:
    """Its digits, less the last few that arithmetic on floats disturbs: 1 for 0.1 + 0.2."""
    return len(_decimal(number.amount, digits).as_tuple().digits)


def _printed_digits(number: Number) -> int:
    if number.digits or not number.printed:
        return number.digits
    return len(re.sub(r"[eE].*|\D", "", number.printed).lstrip("0"))


def _telling_apart(numbers: Sequence[Number]) -> int:
    """Enough digits that 0.9991 and 0.9994 do not both read 0.999."""
    amounts = [number.amount for number in numbers]
    if not (span := max(amounts) - min(amounts)):
        return DERIVED_DIGITS
    needed = _power(max(map(abs, amounts))) - _power(span) + 1
    return max(needed, DERIVED_DIGITS) if needed <= MOST_CHOSEN_DIGITS else DERIVED_DIGITS


def _reaching_spread(number: Number) -> int:
    if not (number.spread and number.spread.amount):
        return 0
    return min(_power(number.amount) - _power(number.spread.amount) + 1, MOST_CHOSEN_DIGITS)
