"""Expressions over lists. Which element is last or largest is decided anew for each set of runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cmp_to_key
from itertools import chain
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.values import arithmetic
from proofpress.values.columns import Digits, taken
from proofpress.values.data import Datum, NotFinite, Number, Text, written
from proofpress.values.expressions import (
    Citation,
    Cited,
    Expression,
    Reading,
    Runs,
    Stream,
    subscripts,
)
from proofpress.values.json_rows import JsonPath
from proofpress.values.labels import find_all
from proofpress.values.lazy import Lazy
from proofpress.values.listing import (
    Choice,
    Listing,
    as_text,
    call,
    data_of,
    elements_of,
    part_of,
    refuse_summary_row,
    resolved,
    summary_row_of,
)

_MOST_NAMED = 4


@dataclass(frozen=True)
class Matches(Listing, Reading):
    """Every value that a proof printed after a label."""

    proof: str
    label: str
    stream: Stream = "output"

    def __str__(self) -> str:
        return str(self.nth(None))

    def nth(self, place: int | None) -> Citation:
        return Citation(self.proof, self.label, place, stream=self.stream)

    def elements(self, runs: Runs) -> Sequence[Expression]:
        return Lazy(self.nth, range(len(find_all(runs[self.proof], self.label, self.stream))))


@dataclass(frozen=True, eq=False)
class Items(Listing):
    """A list that the page put together."""

    items: tuple[Expression, ...]
    name: str = ""

    def __str__(self) -> str:
        return self.name or _named(self.items)

    def parts(self) -> tuple[Expression, ...]:
        return self.items

    def elements(self, runs: Runs) -> list[Expression]:
        return list(self.items)


@dataclass(frozen=True, eq=False)
class Selected(Listing):
    """A list that a filter made. It holds only for runs in which the filter would see the same."""

    items: tuple[Expression, ...]
    seen: Expression
    as_seen: str  # `seen`, written out for the page's own runs

    def __str__(self) -> str:
        return _named(self.items)

    def parts(self) -> tuple[Expression, ...]:
        return *self.items, self.seen

    def elements(self, runs: Runs) -> list[Expression]:
        if written(self.seen.evaluate(runs)) != self.as_seen:
            raise ProofpressError("these runs printed another list, so the selection is unknown.")
        return list(self.items)


class Picked(Listing, ABC):
    """Some elements of another list, in some order."""

    inner: Expression

    @abstractmethod
    def places(self, runs: Runs) -> Sequence[int]: ...

    def elements(self, runs: Runs) -> Sequence[Expression]:
        return Lazy(elements_of(self.inner, runs).__getitem__, self.places(runs))

    def column(self, name: str, runs: Runs) -> Sequence[Datum] | None:
        whole = resolved(self.inner, runs)
        column = whole.column(name, runs) if isinstance(whole, Listing) else None
        return None if column is None else taken(column, self.places(runs))


@dataclass(frozen=True, eq=False)
class Sliced(Picked):
    """`inner[start:stop:step]`."""

    inner: Expression
    bounds: tuple[Expression | None, Expression | None, Expression | None]

    def __str__(self) -> str:
        bounds = ":".join(str(bound or "") for bound in self.bounds)
        return f"{self.inner}[{bounds.removesuffix(':')}]"

    def parts(self) -> tuple[Expression, ...]:
        return self.inner, *filter(None, self.bounds)

    def places(self, runs: Runs) -> Sequence[int]:
        start, stop, step = (_whole(bound, runs) if bound else None for bound in self.bounds)
        return range(len(elements_of(self.inner, runs)))[start:stop:step]


@dataclass(frozen=True, eq=False)
class Column(Listing):
    """The same part of each element."""

    inner: Expression
    path: JsonPath

    def __str__(self) -> str:
        return f"{self.inner}[…]{subscripts(self.path)}" if self.path else str(self.inner)

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def elements(self, runs: Runs) -> Sequence[Expression]:
        def part(element: Expression) -> Expression:
            if isinstance(element, Choice):  # which other runs make anew
                return Part(element, self.path)
            return part_of(element, self.path, runs)

        return Lazy(part, elements_of(self.inner, runs))

    def data(self, runs: Runs) -> Sequence[Datum]:
        return data_of(self.inner, runs, self.path)

    def summary_row(self, runs: Runs) -> str:
        return summary_row_of(self.inner, runs)


@dataclass(frozen=True, eq=False)
class Sorted(Picked):
    """A list in the order of one part of each element. Blanks come last."""

    inner: Expression
    by: JsonPath
    reverse: bool

    def __str__(self) -> str:
        return f"sort({self.inner}{_by(self.by)}{', reversed' if self.reverse else ''})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def places(self, runs: Runs) -> Sequence[int]:
        return self.remembered(Sorted._order, runs)

    def _order(self, runs: Runs) -> list[int]:
        data = _comparable(self.inner, self.by, runs)
        keys = _words(data) or _keys(data)
        blanks = [place for place in range(len(data)) if place not in keys]
        return sorted(keys, key=keys.__getitem__, reverse=self.reverse) + blanks


@dataclass(frozen=True, eq=False)
class Element(Choice):
    """`inner[index]`."""

    inner: Expression
    index: Expression

    def __str__(self) -> str:
        return f"{self.inner}[{self.index}]"

    def parts(self) -> tuple[Expression, ...]:
        return self.inner, self.index

    def chosen(self, runs: Runs) -> Expression:
        elements, index = elements_of(self.inner, runs), _whole(self.index, runs)
        if not -len(elements) <= index < len(elements):
            raise ProofpressError(f"a list of {len(elements)}, counted from 0, has no [{index}].")
        return elements[index]


@dataclass(frozen=True, eq=False)
class Part(Choice):
    """A part of the JSON that another choice gives, or its text."""

    inner: Expression
    path: JsonPath = ()
    as_text: bool = False

    def __str__(self) -> str:
        return f"{self.inner}{subscripts(self.path)}"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def chosen(self, runs: Runs) -> Expression:
        part = part_of(self.inner, self.path, runs)
        return as_text(part) if self.as_text else part


@dataclass(frozen=True, eq=False)
class Extreme(Choice):
    """The least or the greatest element, by one part of each."""

    function: str  # "min" or "max"
    inner: Expression
    by: JsonPath = ()

    def __str__(self) -> str:
        return f"{self.function}({self.inner}{_by(self.by)})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def chosen(self, runs: Runs) -> Expression:
        return elements_of(self.inner, runs)[self.remembered(Extreme._place, runs)]

    def _place(self, runs: Runs) -> int:
        if not (keys := _keys(_comparable(self.inner, self.by, runs))):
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
        for datum in _comparable(self.inner, (), runs):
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


def _whole(expression: Expression, runs: Runs) -> int:
    return int(arithmetic.as_number(expression.evaluate(runs)).amount)


def _by(path: JsonPath) -> str:
    return f", by {'.'.join(map(str, path))}" if path else ""


def _named(items: Sequence[Expression]) -> str:
    more = ", …" if len(items) > _MOST_NAMED else ""
    return f"[{', '.join(map(str, items[:_MOST_NAMED]))}{more}]"


def _comparable(whole: Expression, by: JsonPath, runs: Runs) -> Sequence[Datum]:
    """One part of each element. A nan is refused, in the words of the place that holds it."""
    data = data_of(whole, runs, by)
    for place, datum in enumerate(() if isinstance(data, Digits) else data):
        if isinstance(datum, NotFinite):
            part_of(elements_of(whole, runs)[place], by, runs).evaluate(runs)
    return data


def _keys(data: Sequence[Datum]) -> dict[int, Any]:
    """What orders each number, by its place. A blank has none."""
    if isinstance(data, Digits):
        return {place: Decimal(text) for place, text in enumerate(data.texts) if text}
    return {place: _IN_ORDER(datum) for place, datum in enumerate(data) if datum is not None}


def _words(data: Sequence[Datum]) -> dict[int, Any]:
    """The same, for a list of words. Text that looks like a number has no sure order."""
    if any(it is not None and (not isinstance(it, Text) or it.why_no_number) for it in data):
        return {}
    return {place: written(it).casefold() for place, it in enumerate(data) if it is not None}


def _order(left: Datum, right: Datum) -> int:
    return arithmetic.compare(">", left, right) - arithmetic.compare("<", left, right)


_IN_ORDER = cmp_to_key(_order)
