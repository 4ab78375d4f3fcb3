"""Expressions for one thing about a whole list: its extremes, its sum and its length."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import chain

from proofpress.errors import ProofpressError
from proofpress.values import arithmetic
from proofpress.values.columns import EXACT, Digits
from proofpress.values.data import Datum, Number, Text
from proofpress.values.expressions import (
    Cited,
    Expression,
    Runs,
)
from proofpress.values.json_rows import JsonPath
from proofpress.values.listing import (
    Choice,
    call,
    elements_of,
    refuse_summary_row,
)
from proofpress.values.ordering import comparable, named_by, number_keys


@dataclass(frozen=True, eq=False)
class Extreme(Choice):
    """The least or the greatest element, by one part of each."""

    function: str  # "min" or "max"
    inner: Expression
    by: JsonPath = ()

    def __str__(self) -> str:
        return f"{self.function}({self.inner}{named_by(self.by)})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def chosen(self, runs: Runs) -> Expression:
        return elements_of(self.inner, runs)[self.remembered(Extreme._place, runs)]

    def _place(self, runs: Runs) -> int:
        if not (keys := number_keys(comparable(self.inner, self.by, runs))):
            raise ProofpressError(f"an empty list has no {self.function}.")
        return (min if self.function == "min" else max)(keys, key=keys.__getitem__)

    @property
    def is_derived(self) -> bool:
        return not self.by

    def formula(self, runs: Runs) -> str:
        return (
            super().formula(runs)
            if self.by
            else call(self.function, elements_of(self.inner, runs), runs)
        )


@dataclass(frozen=True, eq=False)
class Total(Expression):
    """The sum of a list, without its blanks."""

    inner: Expression

    def __str__(self) -> str:
        return f"sum({self.inner})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def evaluate(self, runs: Runs) -> Datum:
        return self.remembered(Total._added, runs)

    def _added(self, runs: Runs) -> Number:
        refuse_summary_row(self.inner, runs)
        total = Number(Fraction(0), takes_any_unit=True)
        data = comparable(self.inner, (), runs)
        if isinstance(data, Digits) and any(data.texts):
            with localcontext(EXACT):
                return Number(Fraction(sum(map(Decimal, filter(None, data.texts)))), data.unit)
        for datum in data:
            if datum is not None:
                total = arithmetic.calculate("+", total, arithmetic.as_number(datum))
        return total

    def formula(self, runs: Runs) -> str:
        return call("sum", elements_of(self.inner, runs), runs)


@dataclass(frozen=True, eq=False)
class Count(Expression):
    """The length of a list, an object or a text. Like a typed number, it takes any unit."""

    inner: Expression

    def __str__(self) -> str:
        return f"count({self.inner})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def evaluate(self, runs: Runs) -> Datum:
        text = self._text(runs)
        count = len(elements_of(self.inner, runs) if text is None else text)
        return Number(Fraction(count), printed=str(count), takes_any_unit=True)

    def cited(self, runs: Runs) -> Iterator[Cited]:
        """For an empty list, the lines that it was taken from."""
        own = self.inner.cited(runs)
        if first := next(own, None):
            return chain([first], own)
        return (line for read in self.readings() for line in read.cited(runs))

    def formula(self, runs: Runs) -> str:
        text = self._text(runs)
        return (
            f"count(“{text}”)"
            if text is not None
            else call("count", elements_of(self.inner, runs), runs)
        )

    def _text(self, runs: Runs) -> str | None:
        datum = self.inner.outline(runs)
        return datum.text if isinstance(datum, Text) else None
