"""The mean, median and sample deviation of a list. They pass over blanks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.values.arithmetic import as_number, calculate
from proofpress.values.columns import EXACT, Digits, unrepeated
from proofpress.values.data import DERIVED_DIGITS, Datum, NotFinite, Number, magnitude
from proofpress.values.expressions import Expression, Runs
from proofpress.values.lazy import Lazy
from proofpress.values.listing import call, data_of, elements_of, refuse_summary_row
from proofpress.values.units import Unit

FUNCTIONS = ("mean", "median", "stdev")
_MOST_DIGITS = 6  # that a small spread earns a mean
_ROOTS = Context(prec=20)


@dataclass(frozen=True, eq=False)
class Statistic(Expression):
    """One number for a whole list."""

    function: str  # one of `FUNCTIONS`
    inner: Expression

    def __str__(self) -> str:
        return f"{self.function}({self.inner})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def evaluate(self, runs: Runs) -> Datum:
        return self.remembered(Statistic._worked_out, runs)

    def found(self, runs: Runs) -> Datum:
        """A cell of a table is blank if all its numbers are, and a nan if any is."""
        data = data_of(self.inner, runs)
        if not isinstance(data, Digits) and any(isinstance(it, NotFinite) for it in data):
            return NotFinite("nan")
        return None if all(datum is None for datum in unrepeated(data)) else self.evaluate(runs)

    def formula(self, runs: Runs) -> str:
        elements, data = elements_of(self.inner, runs), data_of(self.inner, runs)
        filled = data.texts if isinstance(data, Digits) else [it is not None for it in data]
        places = list(compress(range(len(data)), filled))
        return call(self.function, Lazy(elements.__getitem__, places), runs)

    def _worked_out(self, runs: Runs) -> Number:
        refuse_summary_row(self.inner, runs)
        data = data_of(self.inner, runs)
        if isinstance(data, Digits):
            texts = list(filter(None, data.texts))
            numbers: Sequence[Any] = Lazy(data.read, texts)
            amounts: list[Any] = list(map(Decimal, texts))
        else:
            numbers = self._numbers(data, runs)
            amounts = [number.amount for number in numbers]
        if len(amounts) < (fewest := 2 if self.function == "stdev" else 1):
            raise ProofpressError(
                f"{self} needs {fewest} or more numbers, and has {len(amounts)}. Check the rows."
            )
        if self.function == "median":
            return _median(amounts, numbers)
        mean = _mean(amounts, numbers[0].unit)
        if self.function == "stdev":
            assert mean.spread
            return mean.spread
        all_alike = not (mean.spread and mean.spread.amount)
        return replace(mean, printed=numbers[0].printed) if all_alike else mean

    def _numbers(self, data: Sequence[Datum], runs: Runs) -> list[Number]:
        """All in the unit of the first."""
        numbers = []
        for place, datum in enumerate(data):
            if isinstance(datum, Number):
                numbers.append(datum)
            elif datum is not None:
                self._refuse(elements_of(self.inner, runs)[place], runs)
        unit = next((it.unit for it in numbers if not it.takes_any_unit), Unit())
        zero = Number(Fraction(0), unit)
        return [
            it if it.unit == unit else Number(calculate("+", zero, it).amount, unit)
            for it in numbers
        ]

    def _refuse(self, element: Expression, runs: Runs) -> None:
        datum = element.evaluate(runs)
        if isinstance(datum, dict):
            raise ProofpressError(
                f"{self.inner} is rows, which have no {self.function}. Choose one of their columns: "
                f".column({next(reversed(datum), '')!r})."
            )
        try:
            as_number(datum)
        except ProofpressError as error:
            raise ProofpressError(f"there is no {self.function}: at {element}, {error}") from None


def _mean(amounts: Sequence[Any], unit: Unit) -> Number:
    count = len(amounts)
    with localcontext(EXACT):
        total, squares = Fraction(sum(amounts)), Fraction(sum(map(mul, amounts, amounts)))
    if count < 2:
        return Number(total, unit)
    mean, variance = total / count, (squares - total * total / count) / (count - 1)
    deviation = Fraction(_ROOTS.divide(*map(Decimal, variance.as_integer_ratio())).sqrt(_ROOTS))
    # A mean shows at least the digit in which its numbers differ.
    reach = magnitude(mean) - magnitude(deviation) + 1 if deviation else 0
    digits = max(DERIVED_DIGITS, min(reach, _MOST_DIGITS))
    return Number(mean, unit, spread=Number(deviation, unit), derived_digits=digits)


def _median(amounts: Sequence[Any], numbers: Sequence[Number]) -> Number:
    order = sorted(range(len(amounts)), key=amounts.__getitem__)
    low, high = numbers[order[(len(order) - 1) // 2]], numbers[order[len(order) // 2]]
    if low.amount == high.amount:
        return Number(low.amount, low.unit, low.printed, low.digits)
    return replace(_mean([low.amount, high.amount], low.unit), spread=None)
