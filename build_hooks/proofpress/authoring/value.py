"""A value, as a page sees it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from proofpress.authoring import inline
from proofpress.authoring.draft import Draft
from proofpress.authoring.mistakes import no_member, reported
from proofpress.authoring.printed import Printed
from proofpress.errors import ProofpressError
from proofpress.values import arithmetic
from proofpress.values.data import Datum, Number, Text, plain_data, written
from proofpress.values.evidence import current_runs
from proofpress.values.expressions import (
    About,
    Adjusted,
    Calculation,
    Citation,
    Comparison,
    Constant,
    Expression,
    Logic,
    Not,
)
from proofpress.values.labels import NoSuchLabelError

_MOST_DIGITS = 30


class UnknownError(ProofpressError):
    """A blank value was asked for its truth or its number. Whoever can, shows it instead."""

    def __init__(self, value: "Value") -> None:
        super().__init__(
            "this needs a value that was not measured. Put it inside {% if proof(...).measured %}."
        )
        self.value = value


def _operator(
    kind: Callable[[str, Expression, Expression], Expression], sign: str, flipped: bool = False
) -> Any:
    @reported
    def method(self: "Value", other: object) -> "Value":
        sides = (other, self) if flipped else (self, other)
        return self._combined(lambda left, right: kind(sign, left, right), *sides)

    return method


class Value:
    """An expression in a page's hands. Its public members are the reference's "A value".

    It is blank after a mistake, or while its proof has no record; so is all that follows from it.
    """

    def __init__(self, draft: Draft, expression: Expression | None, as_code: bool = False) -> None:
        self._draft, self._expression, self._as_code = draft, expression, as_code
        self._runs = current_runs(expression, draft.edition.results) if expression else None

    __add__, __radd__ = _operator(Calculation, "+"), _operator(Calculation, "+", True)
    __sub__, __rsub__ = _operator(Calculation, "−"), _operator(Calculation, "−", True)
    __mul__, __rmul__ = _operator(Calculation, "×"), _operator(Calculation, "×", True)
    __truediv__, __rtruediv__ = _operator(Calculation, "/"), _operator(Calculation, "/", True)
    __floordiv__, __rfloordiv__ = _operator(Calculation, "//"), _operator(Calculation, "//", True)
    __mod__, __rmod__ = _operator(Calculation, "mod"), _operator(Calculation, "mod", True)
    __pow__, __rpow__ = _operator(Calculation, "^"), _operator(Calculation, "^", True)
    __lt__, __le__ = _operator(Comparison, "<"), _operator(Comparison, "≤")
    __gt__, __ge__ = _operator(Comparison, ">"), _operator(Comparison, "≥")
    __eq__, __ne__ = _operator(Comparison, "="), _operator(Comparison, "≠")

    @reported
    def to(self, unit: str) -> "Value":
        return self._adjusted("to", self._draft.text(unit))

    @reported
    def digits(self, count: int) -> "Value":
        if type(count) is not int or not 1 <= count <= _MOST_DIGITS:
            raise ProofpressError(
                f"digits() takes a whole number from 1 to {_MOST_DIGITS}, not {count!r}."
            )
        return self._adjusted("digits", count)

    @reported
    def about(self, other: object, within: object = 0.1) -> "Value":
        return self._combined(lambda a, b, margin: About("≈", a, b, margin), self, other, within)

    @property
    @reported
    def bare(self) -> "Value":
        return self._adjusted("bare")

    @property
    def text(self) -> "Value":
        if isinstance(self._expression, Citation):
            return Value(self._draft, replace(self._expression, as_text=True))
        return self

    @property
    def code(self) -> "Value":
        return Value(self._draft, self.text._expression, as_code=True)

    @property
    @reported
    def plain(self) -> "Printed | Value":
        return self if self._is_blank() else Printed(self._draft.text(self))

    @property
    @reported
    def data(self) -> Any:
        if self._is_blank():
            return self
        return plain_data(self._datum(), Printed)

    @reported
    def keys(self) -> Any:
        return self if self._is_blank() else [Printed(key) for key in self._table()]

    @reported
    def values(self) -> Any:
        return self if self._is_blank() else [self[key] for key in self._table()]

    @reported
    def items(self) -> Any:
        return self if self._is_blank() else [(Printed(key), self[key]) for key in self._table()]

    @reported
    def __getitem__(self, key: Any) -> Any:
        if self._is_blank():
            return self
        if isinstance(key, slice):
            return self._elements()[key]
        key = key.data if isinstance(key, Value) else key
        if not isinstance(self._expression, Citation) or self._expression.as_text:
            raise ProofpressError(
                f"{written(self._datum())!r} has no parts. Use .data for plain text."
            )
        step = key if isinstance(key, int) else self._draft.text(key)
        part = Value(self._draft, replace(self._expression, path=(*self._expression.path, step)))
        part.text._datum()  # a wrong key is reported here
        return part

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        if self._is_blank() or isinstance(self._datum_or_none(), dict):
            return self[name]
        return self._failed(f"{no_member(Value, 'a value', name)} For string methods, use .data.")

    @reported
    def __call__(self, *args: Any, **kwargs: Any) -> "Value":
        if not self._is_blank():
            raise ProofpressError("a value cannot be called. Leave out the parentheses.")
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(self._elements())

    def __reversed__(self) -> Iterator[Any]:
        return iter(self._elements()[::-1])

    def __len__(self) -> int:
        datum = self._datum_or_none()
        return len(datum.text) if isinstance(datum, Text) else len(self._elements())

    def __contains__(self, item: object) -> bool:
        return bool(self._membership(item, self))

    def __bool__(self) -> bool:
        if isinstance(data := self.data, Value):
            raise UnknownError(data)
        return bool(data)

    def __hash__(self) -> int:
        datum = self._datum_or_none()
        return hash(plain_data(datum)) if isinstance(datum, Number | Text | bool) else id(self)

    def __float__(self) -> float:
        return float(self._number().amount)

    def __int__(self) -> int:
        return int(self._number().amount)

    def __index__(self) -> int:
        return int(self)

    @reported
    def __neg__(self) -> "Value":
        return self._adjusted("−")

    def __pos__(self) -> "Value":
        return self

    @reported
    def __abs__(self) -> "Value":
        return self._adjusted("abs")

    @reported
    def __round__(self, places: int | None = None) -> "Value":
        return self._adjusted("round", int(places or 0))

    def __format__(self, spec: str) -> str:
        return format(self.data, spec) if spec and not self._is_blank() else str(self)

    def __str__(self) -> str:
        if self._expression is None or self._runs is None:
            return inline.blank(self._draft, self._expression)
        try:
            return inline.value(self._draft, self._expression, self._datum(), self._as_code)
        except ProofpressError as error:
            return str(self._failed(str(error)))

    __repr__ = __str__  # so that a list of values shows each

    def _failed(self, message: str) -> "Value":
        return failed(self._draft, message)

    def _is_blank(self) -> bool:
        return self._runs is None

    def _is_condition(self) -> bool:
        return self._is_blank() or isinstance(self._datum_or_none(), bool)

    @reported
    def _joined(self, word: str, other: object) -> "Value":
        return self._combined(lambda left, right: Logic(word, left, right), self, other)

    @reported
    def _negated(self) -> "Value":
        return self._combined(Not, self)

    @reported
    def _membership(self, item: object, collection: object) -> "Value":
        if isinstance(collection, list | tuple) and any(isinstance(c, Value) for c in collection):
            first, *others = (candidate == item for candidate in collection)
            for other in others:
                first = self._combined(lambda left, right: Logic("or", left, right), first, other)
            return self._combined(lambda same: same, first)
        return self._combined(lambda left, right: Comparison("in", left, right), item, collection)

    def _datum(self) -> Datum:
        assert self._expression is not None
        assert self._runs is not None
        try:
            return self._expression.evaluate(self._runs)
        except ProofpressError as error:
            scripts = ", ".join(
                self._draft.edition.script_path(name) for name in self._expression.proofs()
            )
            message = f"{scripts}: {error}" if scripts else str(error)
            if isinstance(cited := self._expression, Citation) and isinstance(
                error, NoSuchLabelError
            ):
                record = self._draft.edition.results[cited.proof].record
                if record and cited.label in record.stderr:
                    message += " It is in standard error, where `logging` writes; print it instead."
            raise ProofpressError(message) from None

    def _datum_or_none(self) -> Datum:
        try:
            return None if self._is_blank() else self._datum()
        except ProofpressError:
            return None

    def _number(self) -> Number:
        if self._is_blank():
            raise UnknownError(self)
        return arithmetic.as_number(self._datum())

    def _table(self) -> dict[str, Datum]:
        if not isinstance(datum := self._datum(), dict):
            raise ProofpressError(f"{written(datum)[:60]!r} is no JSON object, so it has no keys.")
        return datum

    def _elements(self) -> list[Any]:
        if self._is_blank():
            return []
        datum = self._datum()
        if isinstance(datum, dict):
            return list(self.keys())
        if not isinstance(datum, list):
            raise ProofpressError(
                f"{written(datum)[:60]!r} is no list. Print it with json.dumps, "
                "or use .all() for a label that repeats."
            )
        citation = self._expression
        assert isinstance(citation, Citation)
        paths = ((*citation.path, place) for place in range(len(datum)))
        return [Value(self._draft, replace(citation, path=path)) for path in paths]

    def _adjusted(self, how: str, argument: str | int | None = None) -> "Value":
        return self._combined(lambda inner: Adjusted(inner, how, argument), self)

    def _combined(self, make: Callable[..., Expression], *operands: object) -> "Value":
        parts = [
            operand._expression if isinstance(operand, Value) else self._constant(operand)
            for operand in operands
        ]
        if any(part is None for part in parts):
            return Value(self._draft, None)
        result = Value(self._draft, make(*parts))
        if not result._is_blank():
            result._datum()  # a mistake is reported at its own line
        return result

    def _constant(self, operand: object) -> Expression:
        operand = self._draft.text(operand) if isinstance(operand, str) else operand
        return Constant(arithmetic.constant(operand))


def failed(draft: Draft, message: str) -> Value:
    """Reports a mistake, and gives a blank value that lets the rest of the page be checked."""
    draft.report(message)
    return Value(draft, None)
