"""A value, as a page sees it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from proofpress.authoring import inline, row_blocks, value_list
from proofpress.authoring.bound import Bound, beside_constants
from proofpress.authoring.draft import Draft
from proofpress.authoring.mistakes import no_member, reported
from proofpress.authoring.printed import Printed
from proofpress.authoring.value_list import ValueList
from proofpress.document.placeholders import has_placeholders
from proofpress.errors import ProofpressError
from proofpress.values import arithmetic, lists
from proofpress.values.adjustments import formatted
from proofpress.values.data import Datum, Number, Text, plain_data, written
from proofpress.values.expressions import (
    About,
    Calculation,
    Citation,
    Comparison,
    Expression,
    Logic,
    Not,
)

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
        if sign == "×" and _is_repeated(other):
            return NotImplemented  # type: ignore[no-any-return]
        sides = (other, self) if flipped else (self, other)
        given = sides if sign in ("×", "/", "^") else beside_constants(*sides)
        return self._combined(lambda left, right: kind(sign, left, right), *given)

    return method


class Value(Bound):
    """What a page gets from a label or a calculation. Its public members are in the reference."""

    _as_code = False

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

    table, chart = row_blocks.table, row_blocks.chart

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
        sides = beside_constants(self, other)
        return self._combined(lambda a, b, margin: About("≈", a, b, margin), *sides, within)

    @reported
    def format(self, spec: str) -> "Value":
        return self._in_its_unit()._adjusted("format with unit", self._draft.text(spec))

    @property
    @reported
    def bare(self) -> "Value":
        return self._in_its_unit()._adjusted("bare")

    @property
    def text(self) -> "Value":
        if isinstance(self._expression, Citation):
            return self._another(replace(self._expression, as_text=True))
        if isinstance(self._expression, lists.Choice):
            return self._another(lists.Part(self._expression, as_text=True))
        return self

    @property
    def code(self) -> "Value":
        code = self._another(self.text._expression)
        code._as_code = True
        return code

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
        return self if self._is_blank() else ValueList(map(self.__getitem__, self._table()), self)

    @reported
    def items(self) -> Any:
        return self if self._is_blank() else [(Printed(key), self[key]) for key in self._table()]

    @reported
    def __getitem__(self, key: Any) -> Any:
        if self._is_blank():
            return self
        is_place = isinstance(key, Value) and isinstance(self._datum_or_none(), list)
        if isinstance(key, slice) or is_place:
            return value_list.element(self, key)
        key = key.data if isinstance(key, Value) else key
        step = key if isinstance(key, int) else self._draft.text(key)
        whole = self._expression
        assert whole
        if isinstance(whole, Citation) and not whole.as_text:
            part = self._another(replace(whole, path=(*whole.path, step)))
        else:
            part = self._another(lists.Part(whole, (step,)))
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
        return self._in_its_unit()._adjusted("round", int(places or 0))

    def __format__(self, spec: str) -> str:
        """Plain text, for Python code. A page's own formatting goes through `formatting`."""
        if not spec or self._is_blank():
            return str(self)
        datum = self._datum_or_none()
        return str(formatted(datum, spec)) if isinstance(datum, Number) else format(self.data, spec)

    def __str__(self) -> str:
        if self._expression is None or self._runs is None:
            return inline.blank(self._draft, self._expression)
        try:
            return inline.value(self._draft, self._expression, self._datum(), self._as_code)
        except ProofpressError as error:
            return str(self._failed(str(error)))

    __repr__ = __str__  # so that a list of values shows each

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
        return self._combined(
            lambda left, right: Comparison("in", left, right), *beside_constants(item, collection)
        )

    def _number(self) -> Number:
        if self._is_blank():
            raise UnknownError(self)
        return arithmetic.as_number(self._datum())

    def _table(self) -> dict[str, Datum]:
        if not isinstance(datum := self._datum(), dict):
            raise ProofpressError(f"{written(datum)[:60]!r} is no JSON object, so it has no keys.")
        return datum

    def _elements(self) -> list[Any]:
        """What a loop gets: a list's values, or an object's keys."""
        if self._is_blank():
            return []
        is_list = isinstance(self._expression, lists.Listing) or not isinstance(self._datum(), dict)
        return value_list.as_list(self) if is_list else list(self.keys())


def _is_repeated(operand: object) -> bool:
    """Whether multiplying it means repeating it, as in `"#" * count`."""
    if isinstance(operand, str):
        return not isinstance(
            arithmetic.typed_number(Text(operand)), Number
        ) and not has_placeholders(operand)
    return isinstance(operand, list | tuple)


def failed(draft: Draft, message: str) -> Value:
    """Reports a mistake, and gives a blank value that lets the rest of the page be checked."""
    draft.report(message)
    return Value(draft, None)
