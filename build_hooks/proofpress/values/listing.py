"""What lists, objects and choices are, and how to reach their parts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from proofpress.errors import ProofpressError, suggest
from proofpress.values.data import Datum, NotFinite, Text, written
from proofpress.values.expressions import Cited, Expression, Outline, Runs
from proofpress.values.json_rows import JsonPath
from proofpress.values.lazy import Lazy

_MOST_WRITTEN_OUT = 6


class Listing(Expression, ABC):
    """An expression whose value is a list, with an expression for each element."""

    @abstractmethod
    def elements(self, runs: Runs) -> Sequence[Expression]: ...

    def evaluate(self, runs: Runs) -> Datum:
        """A nan or a blank is left to its element, which may refuse it."""
        elements = self.elements(runs)
        return [
            elements[place].evaluate(runs) if isinstance(datum, NotFinite | None) else datum
            for place, datum in enumerate(self.data(runs))
        ]

    def found(self, runs: Runs) -> Datum:
        return list(self.data(runs))

    def outline(self, runs: Runs) -> Outline:
        return self.elements(runs)

    def data(self, runs: Runs) -> Sequence[Datum]:
        """What each element holds, even a nan."""
        return [element.found(runs) for element in self.elements(runs)]

    def column(self, name: str, runs: Runs) -> Sequence[Datum] | None:
        """What each element has under a key, if it has a quick way to tell."""
        return None

    def summary_row(self, runs: Runs) -> str:
        """The name of its last row, if that sums up the others: "Total"."""
        return ""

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

    def outline(self, runs: Runs) -> Outline:
        return self.chosen(runs).outline(runs)

    def cited(self, runs: Runs) -> Iterator[Cited]:
        return self.chosen(runs).cited(runs)

    def working(self, runs: Runs) -> str:
        return self.formula(runs) if self.is_derived else self.chosen(runs).working(runs)

    @property
    def is_derived(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class Fields(Expression):
    """An object that was put together from other expressions: one row."""

    cells: tuple[tuple[str, Expression], ...]

    def __str__(self) -> str:
        return f"{{{', '.join(f'{name}: {cell}' for name, cell in self.cells)}}}"

    def parts(self) -> tuple[Expression, ...]:
        return tuple(cell for _, cell in self.cells)

    def evaluate(self, runs: Runs) -> Datum:
        return {name: cell.found(runs) for name, cell in self.cells}

    def outline(self, runs: Runs) -> Outline:
        return dict(self.cells)


@dataclass(frozen=True, eq=False)
class _Beside(Expression, ABC):
    """A cell that is no part of the JSON, and links to the part that it stands beside."""

    inner: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    @property
    def is_derived(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class Key(_Beside):
    """The key under which a part of JSON stands."""

    key: str

    def __str__(self) -> str:
        return f"the key of {self.inner}"

    def evaluate(self, runs: Runs) -> Datum:
        self.inner.outline(runs)  # other runs may lack it
        return Text(self.key)


class Absent(_Beside):
    """What a row has in a column that it lacks."""

    def __str__(self) -> str:
        return f"a blank in {self.inner}"

    def evaluate(self, runs: Runs) -> Datum:
        return None


def resolved(expression: Expression, runs: Runs) -> Expression:
    while isinstance(expression, Choice):
        expression = expression.chosen(runs)
    return expression


def elements_of(expression: Expression, runs: Runs) -> Sequence[Expression]:
    """Those of a list, or the values of an object."""
    whole = resolved(expression, runs)
    if isinstance(whole, Listing):
        return whole.elements(runs)
    if isinstance(whole, Fields):
        return whole.parts()
    outline = whole.outline(runs)
    if not (isinstance(whole, Cited) and isinstance(outline, Sequence | Mapping)):
        raise ProofpressError(
            f"{written(whole.evaluate(runs))[:60]!r} is no list. Print it with json.dumps, "
            "or use .all() for a label that repeats."
        )
    steps = list(outline) if isinstance(outline, Mapping) else range(len(outline))
    return Lazy(whole.at, steps)


def data_of(expression: Expression, runs: Runs, path: JsonPath = ()) -> Sequence[Datum]:
    """What each element holds at a path, even a nan."""
    whole = resolved(expression, runs)
    if isinstance(whole, Listing) and not path:
        return whole.data(runs)
    if isinstance(whole, Listing) and len(path) == 1:
        column = whole.column(str(path[0]), runs)
        if column is not None:
            return column
    return [part_of(element, path, runs).found(runs) for element in elements_of(whole, runs)]


def summary_row_of(expression: Expression, runs: Runs) -> str:
    whole = resolved(expression, runs)
    return whole.summary_row(runs) if isinstance(whole, Listing) else ""


def refuse_summary_row(expression: Expression, runs: Runs) -> None:
    """For a sum or a statistic, which would count every number twice."""
    if name := summary_row_of(expression, runs):
        raise ProofpressError(
            f"the last row of {expression} is {name!r}, which seems to sum up the others. "
            "Leave it out with rows[:-1], or count it in with rows[:]."
        )


def part_of(expression: Expression, path: JsonPath, runs: Runs) -> Expression:
    whole = resolved(expression, runs)
    if not path:
        return whole
    if isinstance(whole, Cited) and not whole.as_text:
        return whole.at(*path)
    step = path[0]
    outline = whole.elements(runs) if isinstance(whole, Listing) else whole.outline(runs)
    if isinstance(outline, Mapping):
        if str(step) not in outline:
            known = suggest(str(step), outline, "columns")
            raise ProofpressError(f"the row has no {step!r}. {known}")
        inner = outline[str(step)]
    elif isinstance(outline, Sequence):
        if not (isinstance(step, int) and -len(outline) <= step < len(outline)):
            raise ProofpressError(f"a list of {len(outline)}, counted from 0, has no [{step!r}].")
        inner = outline[step]
    else:
        inner = None
    if not isinstance(inner, Expression):
        raise ProofpressError(
            f"{written(whole.evaluate(runs))!r} has no parts. Use .data for plain text."
        )
    return part_of(inner, path[1:], runs)


def as_text(expression: Expression) -> Expression:
    """What was printed there, though it be a nan. A value that was worked out stays itself."""
    if isinstance(expression, Cited):
        return replace(expression, as_text=True)  # type: ignore[type-var]
    return expression


def call(function: str, elements: Sequence[Expression], runs: Runs) -> str:
    """A function of a list, written out with its first numbers and its last."""
    shown = [_brief(element, runs) for element in elements[:_MOST_WRITTEN_OUT]]
    if len(elements) > len(shown):
        shown[-2:] = ["…", _brief(elements[-1], runs)]
    return f"{function}({', '.join(shown)})"


def _brief(element: Expression, runs: Runs) -> str:
    """A list may be counted though it holds a nan, or whole rows."""
    if element.is_derived and not isinstance(element, Fields):
        return element.formula(runs)
    text = written(element.found(runs))
    return text if len(text) <= 24 else f"{text[:23]}…"
