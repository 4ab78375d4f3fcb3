"""The values of one column. A long column of numbers stays text until a cell is asked for."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from proofpress.values.data import NO_UNIT, Datum, Number, Text, written
from proofpress.values.lazy import Lazy
from proofpress.values.units import Unit

Key = TypeVar("Key", bound=Hashable)

EXACT = Context(prec=5000)  # room for the square of any number in `Digits`
PLAIN = r"[-+]?(?:[0-9]{1,100}(?:\.[0-9]{1,100})?|\.[0-9]{1,100})(?:[eE][-+]?[0-9]{1,3})?"
SEPARATOR = "\0"  # which no cited text has


class Packed(Sequence[str]):
    """Many short texts as one string, which takes a fifth of their memory."""

    def __init__(self, joined: str, count: int) -> None:
        self.joined, self._count = joined, count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return iter(self.joined.split(SEPARATOR) if self._count else ())

    def __getitem__(self, place: Any) -> Any:
        place = range(self._count)[place]
        return self.joined[self._starts[place] + place : self._starts[place + 1] + place]

    def take(self, places: Sequence[int]) -> "Packed":
        texts = list(self) if len(places) > self._count / 20 else self  # whichever is quicker
        return Packed(SEPARATOR.join(map(texts.__getitem__, places)), len(places))

    @cached_property
    def _starts(self) -> Sequence[int]:
        return array("L", accumulate(map(len, self), initial=0))


class Cells(Sequence[Datum]):
    """A column as texts, with the way to read one."""

    def __init__(self, texts: Packed, read: Callable[[str], Datum]) -> None:
        self.texts, self.read = texts, read

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Datum]:
        return map(self.read, self.texts)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return taken(self, range(len(self))[place])
        return self.read(self.texts[place])


class Digits(Cells):
    """Numbers in one unit, as `Decimal` reads them; an empty text is a blank."""

    def __init__(self, texts: Packed, unit: Unit = NO_UNIT) -> None:
        super().__init__(texts, lambda it: Number(Fraction(Decimal(it)), unit, it) if it else None)
        self.unit = unit


def as_digits(items: Sequence[object]) -> Digits | None:
    """From saved JSON, where a number is its digits in bytes; if all are numbers or blanks."""
    digits = [item or b"" for item in items if item is None or isinstance(item, bytes)]
    joined = SEPARATOR.encode().join(digits).decode()
    if len(digits) == len(items) and re.fullmatch(rf"(?:{PLAIN})?+(?:\0(?:{PLAIN})?+)*+", joined):
        return Digits(Packed(joined, len(digits)))
    return None


def taken(data: Sequence[Datum], places: Sequence[int]) -> Sequence[Datum]:
    if not isinstance(data, Cells):
        return Lazy(data.__getitem__, places)
    texts = data.texts.take(places)
    return Digits(texts, data.unit) if isinstance(data, Digits) else Cells(texts, data.read)


def unrepeated(data: Sequence[Datum]) -> Iterator[Datum]:
    """Its values, for a question that repeats do not change."""
    if not isinstance(data, Cells):
        yield from data
    elif len(data):
        yield data.read(data.texts.joined.partition(SEPARATOR)[0])  # which often settles it
        yield from map(data.read, dict.fromkeys(data.texts))


def identity(datum: Datum) -> Hashable:
    """Equal for equal values: `0.10` and `1e-1`, or `1 s` and `1000 ms`."""
    if isinstance(datum, Text):
        return datum.text
    if not isinstance(datum, Number):
        return type(datum).__name__, written(datum)
    if not datum.unit:
        return datum.amount
    size, dimensions = datum.unit.in_base_units()
    kind = (*sorted(dimensions.items()), *datum.unit.words().powers)
    return (datum.amount * size, kind) if kind else datum.amount * size


def _amount_in(digits: str) -> Hashable:
    """Equal to the Fraction that `identity` gives, and quicker to make."""
    if digits.isdigit():
        return int(digits)
    return Decimal(digits) if digits else identity(None)


def classes_of(data: Sequence[Datum]) -> dict[Hashable, list[int]]:
    """The places of each value, by its `identity`."""
    if not isinstance(data, Cells):
        return _places(map(identity, data))
    is_plain = isinstance(data, Digits) and not data.unit
    found: dict[Hashable, list[int]] = {}
    for text, places in _places(data.texts).items():
        known = found.setdefault(
            _amount_in(text) if is_plain else identity(data.read(text)), places
        )
        if known is not places:  # another spelling of it
            known[:] = sorted(known + places)
    return found


def places_of(data: Digits, amount: Fraction) -> list[int]:
    """Those of one number, in a tenth of the time that it takes to find all the classes."""
    near = float(amount) if abs(amount) < 1e300 else None
    texts = enumerate(data.texts)
    return [at for at, it in texts if it and float(it) == near and Decimal(it) == amount]


def _places(keys: Iterable[Key]) -> dict[Key, list[int]]:
    found = defaultdict(list)
    for place, key in enumerate(keys):
        found[key].append(place)
    return dict(found)
