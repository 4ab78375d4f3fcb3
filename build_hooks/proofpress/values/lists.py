"""Expressions over lists. Which element is last or largest is decided anew for each set of runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cmp_to_key

from proofpress.errors import ProofpressError
from proofpress.values import arithmetic
from proofpress.values.data import Datum, Number, Text, written
from proofpress.values.expressions import Citation, Cited, Expression, Reading, Runs
from proofpress.values.json_rows import JsonPath
from proofpress.values.labels import find_all

_MOST_WRITTEN_OUT = 6


class Listing(Expression, ABC):
    """An expression whose value is a list, with an expression for each element."""

    @abstractmethod
    def elements(self, runs: Runs) -> list[Expression]: ...

    def evaluate(self, runs: Runs) -> Datum:
        return [element.evaluate(runs) for element in self.elements(runs)]

    def cited(self, runs: Runs) -> Iterator[Cited]:
        for element in self.elements(runs):
            yield from element.cited(runs)


class Choice(Expression, ABC):
    """An expression that stands for one of several others."""

    @abstractmethod
    def chosen(self, runs: Runs) -> Expression: ...

    def evaluate(self, runs: Runs) -> Datum:
        return self.chosen(runs).evaluate(runs)

    def found(self, runs: Runs) -> Datum:
        return self.chosen(runs).found(runs)

    def cited(self, runs: Runs) -> Iterator[Cited]:
        return self.chosen(runs).cited(runs)

    @property
    def is_derived(self) -> bool:
        return False


def resolved(expression: Expression, runs: Runs) -> Expression:
    while isinstance(expression, Choice):
        expression = expression.chosen(runs)
    return expression


def elements_of(expression: Expression, runs: Runs) -> list[Expression]:
    """Those of a list, or the values of a JSON object."""
    whole = resolved(expression, runs)
    if isinstance(whole, Listing):
        return whole.elements(runs)
    datum = whole.evaluate(runs)
    if not (isinstance(whole, Citation) and isinstance(datum, list | dict)):
        raise ProofpressError(
            f"{written(datum)[:60]!r} is no list. Print it with json.dumps, "
            "or use .all() for a label that repeats."
        )
    steps: list[str | int] = [*datum] if isinstance(datum, dict) else [*range(len(datum))]
    return [replace(whole, path=(*whole.path, step)) for step in steps]


@dataclass(frozen=True)
class Matches(Listing, Reading):
    """Every value that a proof printed after a label."""

    proof: str
    label: str

    def __str__(self) -> str:
        return self.label

    def elements(self, runs: Runs) -> list[Expression]:
        count = len(find_all(runs[self.proof], self.label))
        return [Citation(self.proof, self.label, nth) for nth in range(count)]


@dataclass(frozen=True, eq=False)
class Items(Listing):
    """A list that the page put together."""

    items: tuple[Expression, ...]

    def parts(self) -> tuple[Expression, ...]:
        return self.items

    def elements(self, runs: Runs) -> list[Expression]:
        return list(self.items)


@dataclass(frozen=True, eq=False)
class Fields(Expression):
    """An object that was put together from other expressions: one row."""

    cells: tuple[tuple[str, Expression], ...]

    def parts(self) -> tuple[Expression, ...]:
        return tuple(cell for _, cell in self.cells)

    def evaluate(self, runs: Runs) -> Datum:
        return {column: cell.found(runs) for column, cell in self.cells}


@dataclass(frozen=True, eq=False)
class Key(Expression):
    """The key under which a part of JSON stands."""

    inner: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    @property
    def is_derived(self) -> bool:
        return False

    def evaluate(self, runs: Runs) -> Datum:
        return Text(str(next(self.cited(runs)).path[-1]))


@dataclass(frozen=True, eq=False)
class Selected(Listing):
    """A list that a filter made. It holds only for runs in which the filter would see the same."""

    items: tuple[Expression, ...]
    seen: Expression
    as_seen: str  # `seen`, written out for the page's own runs

    def parts(self) -> tuple[Expression, ...]:
        return *self.items, self.seen

    def elements(self, runs: Runs) -> list[Expression]:
        if written(self.seen.evaluate(runs)) != self.as_seen:
            raise ProofpressError("these runs printed another list, so the selection is unknown.")
        return list(self.items)


@dataclass(frozen=True, eq=False)
class Sliced(Listing):
    """`inner[start:stop:step]`."""

    inner: Expression
    bounds: tuple[Expression | None, Expression | None, Expression | None]

    def parts(self) -> tuple[Expression, ...]:
        return self.inner, *filter(None, self.bounds)

    def elements(self, runs: Runs) -> list[Expression]:
        start, stop, step = (_whole(bound, runs) if bound else None for bound in self.bounds)
        return elements_of(self.inner, runs)[start:stop:step]


@dataclass(frozen=True, eq=False)
class Column(Listing):
    """The same part of each element."""

    inner: Expression
    path: JsonPath

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def elements(self, runs: Runs) -> list[Expression]:
        return [part_of(element, self.path, runs) for element in elements_of(self.inner, runs)]


@dataclass(frozen=True, eq=False)
class Sorted(Listing):
    """A list in the order of one part of each element."""

    inner: Expression
    by: JsonPath
    reverse: bool

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def elements(self, runs: Runs) -> list[Expression]:
        keyed = _keyed(self.inner, self.by, runs)
        return [element for _, element in sorted(keyed, key=_BY_KEY, reverse=self.reverse)]


@dataclass(frozen=True, eq=False)
class Element(Choice):
    """`inner[index]`."""

    inner: Expression
    index: Expression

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

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def chosen(self, runs: Runs) -> Expression:
        part = part_of(self.inner, self.path, runs)
        return replace(part, as_text=True) if self.as_text and isinstance(part, Citation) else part


@dataclass(frozen=True, eq=False)
class Extreme(Choice):
    """The least or the greatest element, by one part of each."""

    function: str  # "min" or "max"
    inner: Expression
    by: JsonPath = ()

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def chosen(self, runs: Runs) -> Expression:
        if not (keyed := _keyed(self.inner, self.by, runs)):
            raise ProofpressError(f"an empty list has no {self.function}.")
        return (min if self.function == "min" else max)(keyed, key=_BY_KEY)[1]

    @property
    def is_derived(self) -> bool:
        return not self.by

    def formula(self, runs: Runs) -> str:
        return super().formula(runs) if self.by else _call(self.function, self.inner, runs)


@dataclass(frozen=True, eq=False)
class Total(Expression):
    """The sum of a list."""

    inner: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def evaluate(self, runs: Runs) -> Datum:
        total = Number(Fraction(0), takes_any_unit=True)
        for element in elements_of(self.inner, runs):
            total = arithmetic.calculate("+", total, arithmetic.as_number(element.evaluate(runs)))
        return total

    def formula(self, runs: Runs) -> str:
        return _call("sum", self.inner, runs)


@dataclass(frozen=True, eq=False)
class Count(Expression):
    """The length of a list, an object or a text. Like a typed number, it takes any unit."""

    inner: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def evaluate(self, runs: Runs) -> Datum:
        text = self._text(runs)
        count = len(elements_of(self.inner, runs) if text is None else text)
        return Number(Fraction(count), printed=str(count), takes_any_unit=True)

    def cited(self, runs: Runs) -> Iterator[Cited]:
        """For an empty list, the lines that it was taken from."""
        own = list(self.inner.cited(runs))
        return iter(own or [line for read in self.readings() for line in read.cited(runs)])

    def formula(self, runs: Runs) -> str:
        text = self._text(runs)
        return _call("count", self.inner, runs) if text is None else f"count(“{text}”)"

    def _text(self, runs: Runs) -> str | None:
        whole = resolved(self.inner, runs)
        datum = None if isinstance(whole, Listing) else whole.evaluate(runs)
        return datum.text if isinstance(datum, Text) else None


def _whole(expression: Expression, runs: Runs) -> int:
    return int(arithmetic.as_number(expression.evaluate(runs)).amount)


def part_of(expression: Expression, path: JsonPath, runs: Runs) -> Expression:
    whole = resolved(expression, runs)
    if not path:
        return whole
    if isinstance(whole, Listing) and isinstance(path[0], int):
        return part_of(whole.elements(runs)[path[0]], path[1:], runs)
    if isinstance(whole, Fields) and path[0] in (cells := dict(whole.cells)):
        return part_of(cells[str(path[0])], path[1:], runs)
    if not isinstance(whole, Citation) or whole.as_text:
        raise ProofpressError(
            f"{written(whole.evaluate(runs))!r} has no parts. Use .data for plain text."
        )
    return replace(whole, path=(*whole.path, *path))


def _keyed(whole: Expression, by: JsonPath, runs: Runs) -> list[tuple[Datum, Expression]]:
    return [(part_of(it, by, runs).evaluate(runs), it) for it in elements_of(whole, runs)]


def _order(left: tuple[Datum, Expression], right: tuple[Datum, Expression]) -> int:
    return arithmetic.compare(">", left[0], right[0]) - arithmetic.compare("<", left[0], right[0])


_BY_KEY = cmp_to_key(_order)


def _call(function: str, whole: Expression, runs: Runs) -> str:
    elements = elements_of(whole, runs)
    shown = [_brief(element, runs) for element in elements[:_MOST_WRITTEN_OUT]]
    if len(elements) > len(shown):
        shown[-2:] = ["…", _brief(elements[-1], runs)]
    return f"{function}({', '.join(shown)})"


def _brief(element: Expression, runs: Runs) -> str:
    """A list may be counted though it holds a nan, or whole rows."""
    if not isinstance(element, Citation):
        return element.formula(runs)
    text = written(element.found(runs))
    return text if len(text) <= 24 else f"{text[:23]}…"
