"""A value is an expression over printed lines, which can be evaluated against any set of runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from proofpress.errors import ProofpressError, suggest
from proofpress.records.record import Run
from proofpress.values import arithmetic
from proofpress.values.adjustments import ADJUSTMENTS, CHANGE_THE_AMOUNT
from proofpress.values.arithmetic import as_number
from proofpress.values.data import Datum, NotFinite, Number, Text, written
from proofpress.values.labels import Match, find_all, find_one
from proofpress.values.units import Unit

Runs = Mapping[str, Run]

_BINDING = {"or": 1, "and": 2, "not": 3, "+": 5, "−": 5, "×": 6, "/": 6, "//": 6, "mod": 6, "^": 7}
_COMPARISON, _ATOM = 4, 9


class Place(NamedTuple):
    """The line that holds a cited value."""

    stream: Literal["output", "stderr", "file"]
    file: str  # a key of `Run.files`, or nothing for the other streams
    index: int  # type: ignore[assignment]  # of the line there, from 0
    text: str  # to quote: the line, or `name[0]['key'] = value` for a part of JSON
    printed_by: int  # the script's line, or 0 where none is known


class Expression(ABC):
    """How a value follows from what proofs printed. It is plain data: see `serialising`."""

    @abstractmethod
    def evaluate(self, runs: Runs) -> Datum: ...

    def found(self, runs: Runs) -> Datum:
        """Its value, even if that is a nan."""
        return self.evaluate(runs)

    def parts(self) -> tuple["Expression", ...]:
        return ()

    def formula(self, runs: Runs) -> str:
        """Itself, written out with its real numbers."""
        return written(self.evaluate(runs))

    @property
    def binding(self) -> int:
        return _ATOM

    @property
    def is_derived(self) -> bool:
        return bool(self.parts())

    def leaves(self) -> Iterator["Expression"]:
        if not self.parts():
            yield self
        for part in self.parts():
            yield from part.leaves()

    def readings(self) -> list["Reading"]:
        """The labels that it reads, whichever runs it is given."""
        return list(dict.fromkeys(leaf for leaf in self.leaves() if isinstance(leaf, Reading)))

    def proofs(self) -> list[str]:
        return list(dict.fromkeys(reading.proof for reading in self.readings()))

    def cited(self, runs: Runs) -> Iterator["Cited"]:
        """The printed values that it comes from in these runs. They may be very many."""
        for part in self.parts():
            yield from part.cited(runs)

    def _inner(self, part: "Expression", runs: Runs, tighter: int = 0) -> str:
        text = part.formula(runs)
        return f"({text})" if part.binding < self.binding + tighter else text


class Reading(Expression, ABC):
    """An expression that reads a label in a proof's output."""

    proof: str
    label: str


class Cited(Reading, ABC):
    """A value that stands at one place in what a proof printed or saved."""

    path: tuple[str | int, ...]
    as_text: bool

    @abstractmethod
    def place(self, runs: Runs) -> Place: ...


@dataclass(frozen=True)
class Citation(Cited):
    """What a proof printed after a label."""

    proof: str
    label: str
    nth: int | None = None  # of a label that repeats
    path: tuple[str | int, ...] = ()  # into JSON
    as_text: bool = False

    def __str__(self) -> str:
        steps = ([self.nth] if self.nth is not None else []) + list(self.path)
        return self.label + "".join(f"[{step!r}]" for step in steps)

    def match(self, run: Run) -> Match:
        if self.nth is None:
            return find_one(run, self.label)
        found = find_all(run, self.label)
        if not -len(found) <= self.nth < len(found):
            raise ProofpressError(f"the label {self.label!r} matches only {len(found)} times.")
        return found[self.nth]

    def cited(self, runs: Runs) -> Iterator[Cited]:
        yield self

    def place(self, runs: Runs) -> Place:
        index = self.match(runs[self.proof]).index
        text, printed_by = runs[self.proof].lines[index]
        quote = f"{self} = {written(self.found(runs))}" if self.path else text
        return Place("output", "", index, quote, printed_by)

    def found(self, runs: Runs) -> Datum:
        """What stands there, even if it is a nan."""
        match = self.match(runs[self.proof])
        if self.as_text and not self.path:
            return Text(match.rest)
        datum = match.value
        for step in self.path:
            datum = self._step(datum, step)
        return Text(written(datum)) if self.as_text else datum

    def evaluate(self, runs: Runs) -> Datum:
        datum = self.found(runs)
        if isinstance(datum, NotFinite):
            raise ProofpressError(
                f"{str(self)!r} is {datum}, which is not a number. "
                "Mend the script, or cite it with .text if that is the point."
            )
        return datum

    def _step(self, datum: Datum, step: str | int) -> Datum:
        if isinstance(datum, dict):
            if str(step) in datum:
                return datum[str(step)]
            cause = suggest(str(step), datum, "keys")
        elif isinstance(datum, list):
            if isinstance(step, int) and -len(datum) <= step < len(datum):
                return datum[step]
            cause = f"It is a list of {len(datum)}, counted from 0."
        elif isinstance(datum, Text) and datum.why_no_number and datum.text.startswith(("[", "{")):
            cause = datum.why_no_number
        else:
            cause = f"{written(datum)[:60]!r} is no JSON list or object; print it with json.dumps."
        raise ProofpressError(f"{self.label!r} has no {step!r}. {cause}")


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    """A number or a string that the page typed."""

    datum: Datum

    def evaluate(self, runs: Runs) -> Datum:
        return self.datum

    def formula(self, runs: Runs) -> str:
        return f"“{self.datum}”" if isinstance(self.datum, Text) else written(self.datum)


@dataclass(frozen=True, eq=False)
class Quoted(Expression):
    """Somebody else's figure."""

    datum: Datum
    text: str
    source: str
    url: str = ""

    def evaluate(self, runs: Runs) -> Datum:
        return self.datum


@dataclass(frozen=True, eq=False)
class Adjusted(Expression):
    """The same quantity in another unit or form."""

    inner: Expression
    how: str  # a key of `ADJUSTMENTS`
    argument: str | int | Unit | None = None

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    @property
    def binding(self) -> int:
        return _ATOM if self.how in CHANGE_THE_AMOUNT else self.inner.binding

    def evaluate(self, runs: Runs) -> Datum:
        return ADJUSTMENTS[self.how](as_number(self.inner.evaluate(runs)), self.argument)

    def formula(self, runs: Runs) -> str:
        if self.how in CHANGE_THE_AMOUNT:
            return f"{self.how}({self.inner.formula(runs)})"
        return self.inner.formula(runs) if self.is_derived else written(self.evaluate(runs))

    @property
    def is_derived(self) -> bool:
        return self.how in CHANGE_THE_AMOUNT or self.inner.is_derived


@dataclass(frozen=True, eq=False)
class _Binary(Expression, ABC):
    sign: str
    left: Expression
    right: Expression

    def parts(self) -> tuple[Expression, ...]:
        return self.left, self.right

    @property
    def binding(self) -> int:
        return _BINDING.get(self.sign, _COMPARISON)

    def formula(self, runs: Runs) -> str:
        return f"{self._inner(self.left, runs)} {self.sign} {self._inner(self.right, runs, 1)}"

    def _operands(self, runs: Runs) -> tuple[Datum, Datum]:
        left, right = self.left.evaluate(runs), self.right.evaluate(runs)
        if isinstance(left, Number) and isinstance(self.right, Constant):
            right = arithmetic.typed_number(right)
        if isinstance(right, Number) and isinstance(self.left, Constant):
            left = arithmetic.typed_number(left)
        return left, right


class Calculation(_Binary):
    """Arithmetic on two numbers."""

    def evaluate(self, runs: Runs) -> Datum:
        left, right = map(as_number, self._operands(runs))
        result = arithmetic.calculate(self.sign, left, right)
        return replace(result, takes_any_unit=left.takes_any_unit and right.takes_any_unit)


class Comparison(_Binary):
    """Whether one value is less than, equal to or inside another."""

    def evaluate(self, runs: Runs) -> Datum:
        return arithmetic.compare(self.sign, *self._operands(runs))


@dataclass(frozen=True, eq=False)
class About(_Binary):
    """Whether one number lies within a margin of another."""

    within: Expression

    def parts(self) -> tuple[Expression, ...]:
        return self.left, self.right, self.within

    def evaluate(self, runs: Runs) -> Datum:
        left, right = map(as_number, self._operands(runs))
        return arithmetic.is_about(left, right, self._margin(runs))

    def formula(self, runs: Runs) -> str:
        margin = self._margin(runs)
        shown = margin if margin.unit else arithmetic.convert(replace(margin, printed=""), "%")
        return f"{super().formula(runs)} ± {shown}"

    def _margin(self, runs: Runs) -> Number:
        return as_number(arithmetic.typed_number(self.within.evaluate(runs)))


class Logic(_Binary):
    """`and` or `or` of two conditions."""

    def evaluate(self, runs: Runs) -> Datum:
        truths = [truth(datum) for datum in self._operands(runs)]
        return all(truths) if self.sign == "and" else any(truths)


@dataclass(frozen=True, eq=False)
class Not(Expression):
    """The opposite of a condition."""

    inner: Expression

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    @property
    def binding(self) -> int:
        return _BINDING["not"]

    def evaluate(self, runs: Runs) -> Datum:
        return not truth(self.inner.evaluate(runs))

    def formula(self, runs: Runs) -> str:
        return f"not {self._inner(self.inner, runs, 2)}"


def truth(datum: Datum) -> bool:
    if not isinstance(datum, bool):
        raise ProofpressError(
            f"{written(datum)[:80]!r} is neither True nor False. Compare it with something."
        )
    return datum
