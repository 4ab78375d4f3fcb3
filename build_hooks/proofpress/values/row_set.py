"""Rows as one set of runs has them, read a column at a time."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import islice

from proofpress.errors import ProofpressError, suggest
from proofpress.values.arithmetic import as_number, typed_number
from proofpress.values.columns import Digits, classes_of, identity, places_of, taken, unrepeated
from proofpress.values.data import Datum, Number, Text, written
from proofpress.values.expressions import Expression
from proofpress.values.lazy import Lazy

_MOST_OFFERED = 12
_MOST_SEARCHED = 1000  # names among which the nearest are sought


class RowSet:
    """Rows and cells by their places. It keeps each column that it has read."""

    def __init__(
        self,
        columns: Sequence[str],
        rows: Sequence[Expression],
        cell: Callable[[int, str], Expression | None],  # None where the row lacks that column
        read: Callable[[str], Sequence[Datum]],
        left_out: str = "",  # as in `Grid`
    ) -> None:
        self.left_out = left_out
        self.columns, self.rows, self.cell, self._read = columns, rows, cell, read
        self._data: dict[str, Sequence[Datum]] = {}
        self._classes: dict[str, dict[Hashable, list[int]]] = {}
        self._searched: set[str] = set()

    def __len__(self) -> int:
        return len(self.rows)

    def data(self, column: str) -> Sequence[Datum]:
        """What each row has in a column; None where it is blank."""
        if column not in self._data:
            if column not in self.columns:
                known = suggest(column, self.columns, "columns")
                raise ProofpressError(f"the rows have no column {column!r}. {known}")
            self._data[column] = self._read(column)
        return self._data[column]

    def classes(self, column: str) -> dict[Hashable, list[int]]:
        """The places of each of a column's values, in the order of their first rows."""
        if column not in self._classes:
            self._classes[column] = classes_of(self.data(column))
        return self._classes[column]

    def take(self, places: Sequence[int]) -> "RowSet":
        return RowSet(
            self.columns,
            Lazy(self.rows.__getitem__, places),
            lambda place, column: self.cell(places[place], column),
            lambda column: taken(self.data(column), places),
        )

    @cached_property
    def has_names(self) -> bool:
        """Whether the first column is text that tells the rows apart."""
        data = self.data(self.columns[0]) if self.columns else [None]
        is_text = all(isinstance(datum, Text) for datum in unrepeated(data))
        return is_text and len(self.classes(self.columns[0])) == len(self)

    def matching(self, column: str, wanted: Datum) -> list[int]:
        """The rows that have this value, or any of this list of values."""
        data = self.data(column)
        if column not in self._searched and column not in self._classes:
            self._searched.add(column)  # a second search is worth the classes
            is_plain = isinstance(wanted, Number) and not wanted.unit
            if is_plain and isinstance(data, Digits) and not data.unit:
                return places_of(data, as_number(wanted).amount) or self.matching(column, wanted)
        classes = self.classes(column)
        if found := classes.get(identity(wanted)):
            return found
        if isinstance(wanted, list):
            return sorted({place for one in wanted for place in self.matching(column, one)})
        if isinstance(wanted, Text):
            if wanted.text in ("True", "False"):
                return self.matching(column, wanted.text == "True")
            found = classes.get(identity(typed_number(wanted)), [])
            return [place for place in found if written(data[place]) == wanted.text] or found
        if isinstance(wanted, Number) and wanted.takes_any_unit:
            firsts = ((data[places[0]], places) for places in classes.values())
            alike = [places for datum, places in firsts if _reads_as(datum, wanted)]
            if len(alike) > 1:
                raise ProofpressError(
                    f"{column} = {wanted} could mean {data[alike[0][0]]} or {data[alike[1][0]]}. "
                    "Write the one that you mean, in quotes."
                )
            return alike[0] if alike else []
        return []

    def values_in(self, column: str) -> str:
        """The column's values, for a message."""
        shown = self._distinct(column, _MOST_OFFERED)
        more = len(self.classes(column)) - len(shown)
        return ", ".join(value[:40] for value in shown) + (f" and {more:,} more" if more else "")

    def named(self, name: str) -> int:
        """The one row that has this name in its first column, or after an unnamed index."""
        naming = self.columns[: 2 if self.columns and not self.columns[0] else 1]
        found = next(filter(None, (self.matching(column, Text(name)) for column in naming)), [])
        if len(found) == 1:
            return found[0]
        if found:
            raise ProofpressError(
                f"{len(found)} rows are named {name!r}. Tell them apart with .where(), "
                "or take their means with .group()."
            )
        if name in self.columns:
            advice = f"It is a column: use .column({name!r})."
        else:
            names = [name for column in naming for name in self._distinct(column, _MOST_SEARCHED)]
            advice = suggest(name, names, "names in the first column")
            if self.left_out:
                raise ProofpressError(f"no row is named {name!r}, and {self.left_out} {advice}")
        raise ProofpressError(
            f"no row is named {name!r}. {advice} It is a list of {len(self)}, counted from 0."
        )

    def _distinct(self, column: str, most: int) -> list[str]:
        data, classes = self.data(column), self.classes(column).values()
        return [written(data[places[0]]) for places in islice(classes, most)]


def _reads_as(datum: Datum, typed: Number) -> bool:
    """Whether a typed number is the cell's digits: without its unit, or a float's noise."""
    if isinstance(datum, Text):
        return datum.text == (typed.printed or str(typed.amount))
    if not isinstance(datum, Number) or abs(datum.amount) > 1e300:
        return False
    if datum.amount.denominator == 1:
        return datum.amount == typed.amount
    return f"{float(datum.amount):.15g}" == typed.printed
