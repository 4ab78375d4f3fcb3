"""Rows: any list of objects, whatever it was read from, and the ways to pick from it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.values.columns import as_digits
from proofpress.values.data import Datum, written
from proofpress.values.expressions import Cited, Expression, Outline, Runs
from proofpress.values.json_rows import Entry, rows_of
from proofpress.values.lazy import Lazy
from proofpress.values.listing import (
    Absent,
    Choice,
    Fields,
    Key,
    Listing,
    elements_of,
    part_of,
    resolved,
    summary_row_of,
)
from proofpress.values.lists import Items, Part, Picked
from proofpress.values.reading import datum_of
from proofpress.values.row_set import RowSet


def cells_of(expression: Expression, runs: Runs) -> Sequence[Mapping[str, Expression]]:
    """Each row's cells by column. `cell.found(runs)` is what one holds, even a nan or a blank."""
    row_set = row_set_of(expression, runs)

    def cells(place: int) -> dict[str, Expression]:
        return _cells(expression, place, row_set.columns, runs)

    return Lazy(cells, range(len(row_set)))


def _cells(
    whole: Expression, place: int, names: Sequence[str], runs: Runs
) -> dict[str, Expression]:
    """Some cells of one row, which follow that row where other runs have it elsewhere."""
    row_set, outline = row_set_of(whole, runs), whole.outline(runs)
    row = elements_of(whole, runs)[place] if isinstance(outline, Sequence) else None
    if isinstance(row, Cited) and isinstance(row.outline(runs), Mapping) and row_set.has_names:
        row = Row(whole, written(row_set.data(row_set.columns[0])[place]))  # an object in JSON
    found = {name: cell for name in names if (cell := row_set.cell(place, name))}
    if isinstance(row, Row) and isinstance(row.outline(runs), Mapping):
        return {name: Part(row, (name,)) for name in found}
    return found


def columns_of(expression: Expression, runs: Runs) -> Sequence[str]:
    return row_set_of(expression, runs).columns


def assembled(rows: Iterable[Mapping[str, Expression]], name: str = "") -> Expression:
    """Rows put together from other expressions. A setting, such as a seed, is a `Constant`."""
    return Items(tuple(Fields(tuple(row.items())) for row in rows), name)


class Tabular(Listing, ABC):
    """A list that is rows by its nature, and can give a column without making each row."""

    @abstractmethod
    def row_set(self, runs: Runs) -> RowSet: ...

    def elements(self, runs: Runs) -> Sequence[Expression]:
        """Other runs may have the rows in another order, so each is known by its name if it can."""
        row_set = row_set_of(self, runs)

        def row(place: int) -> Expression:
            if isinstance(own := row_set.rows[place], Fields):
                return own
            name = written(row_set.data(row_set.columns[0])[place]) if row_set.has_names else place
            return Row(self, name)

        return Lazy(row, range(len(row_set)))

    def outline(self, runs: Runs) -> Outline:
        return row_set_of(self, runs, in_part=True).rows

    def cited(self, runs: Runs) -> Iterator[Cited]:
        return (cited for row in row_set_of(self, runs).rows for cited in row.cited(runs))

    def column(self, name: str, runs: Runs) -> Sequence[Datum] | None:
        row_set = row_set_of(self, runs)
        return row_set.data(name) if name in row_set.columns else None


@dataclass(frozen=True, eq=False)
class Row(Choice):
    """The row that has this name in its first column, or that stands at this place."""

    inner: Expression
    at: str | int

    def __str__(self) -> str:
        return f"{self.inner}[{self.at!r}]"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def chosen(self, runs: Runs) -> Expression:
        row_set = row_set_of(self.inner, runs, in_part=isinstance(self.at, str))
        place = row_set.named(self.at) if isinstance(self.at, str) else self.at
        if not 0 <= place < len(row_set):
            raise ProofpressError(f"a list of {len(row_set)}, counted from 0, has no [{place}].")
        return row_set.rows[place]


@dataclass(frozen=True, eq=False)
class Where(Tabular):
    """The rows that have a value in a column."""

    inner: Expression
    name: str
    wanted: Expression

    def __str__(self) -> str:
        return f"{self.inner}.where({self.name}={self.wanted})"

    def parts(self) -> tuple[Expression, ...]:
        return self.inner, self.wanted

    def row_set(self, runs: Runs) -> RowSet:
        whole, wanted = row_set_of(self.inner, runs), self.wanted.found(runs)
        if places := whole.matching(self.name, wanted):
            return whole.take(places)
        known = f"The values of {self.name} are {whole.values_in(self.name)}."
        raise ProofpressError(
            f"no row has {self._conditions(runs)}. {known if len(whole) else 'There are no rows.'}"
        )

    def _conditions(self, runs: Runs) -> str:
        before = f"{self.inner._conditions(runs)} and " if isinstance(self.inner, Where) else ""
        return f"{before}{self.name} = {self.wanted.formula(runs)}"


@dataclass(frozen=True, eq=False)
class ColumnOf(Listing):
    """What each row has in a column, blanks too."""

    inner: Expression
    name: str

    def __str__(self) -> str:
        return f"{self.inner}.column({self.name!r})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def elements(self, runs: Runs) -> Sequence[Expression]:
        def cell(place: int) -> Expression:
            found = _cells(self.inner, place, [self.name], runs)
            return found.get(self.name) or Absent(row_set_of(self.inner, runs).rows[place])

        return Lazy(cell, range(len(self.data(runs))))

    def data(self, runs: Runs) -> Sequence[Datum]:
        return row_set_of(self.inner, runs).data(self.name)

    def summary_row(self, runs: Runs) -> str:
        return summary_row_of(self.inner, runs)

    def cited(self, runs: Runs) -> Iterator[Cited]:
        row_set = row_set_of(self.inner, runs)
        cells = (row_set.cell(place, self.name) for place in range(len(row_set)))
        return (cited for cell in cells if cell for cited in cell.cited(runs))


def row_set_of(expression: Expression, runs: Runs, in_part: bool = False) -> RowSet:
    """`in_part` allows a table that was printed with rows left out."""
    row_set = resolved(expression, runs).remembered(_row_set, runs)
    if row_set.left_out and not in_part:
        raise ProofpressError(row_set.left_out)
    return row_set


def _row_set(whole: Expression, runs: Runs) -> RowSet:
    if isinstance(whole, Tabular):
        return whole.row_set(runs)
    if isinstance(whole, Picked) and isinstance(whole.inner.outline(runs), Sequence):
        return row_set_of(whole.inner, runs).take(whole.places(runs))
    outline = whole.outline(runs)
    if not isinstance(outline, Sequence):
        return _from_object(whole, runs)
    rows = elements_of(whole, runs)
    items = outline if isinstance(whole, Cited) else [row.outline(runs) for row in rows]
    return _from_list(rows, items, runs)


def _from_list(rows: Sequence[Expression], items: Sequence[Any], runs: Runs) -> RowSet:
    """From objects, lists, or values. `items` are the rows' outlines."""

    def steps(item: Any) -> Mapping[str, Any]:
        if isinstance(item, dict | Mapping):  # the first is much quicker to tell
            return item
        is_list = isinstance(item, list | Lazy)
        return {str(place): it for place, it in enumerate(item)} if is_list else {"value": item}

    def cell(place: int, column: str) -> Expression | None:
        if column not in steps(item := items[place]):
            return None
        if isinstance(item, Mapping | list | Lazy):
            step = column if isinstance(item, Mapping) else int(column)
            return part_of(rows[place], (step,), runs)
        return rows[place]

    def read(column: str) -> Sequence[Datum]:
        found = [steps(item).get(column) for item in items]
        if (digits := as_digits(found)) is not None:
            return digits
        return [it.found(runs) if isinstance(it, Expression) else datum_of(it) for it in found]

    return RowSet(list(dict.fromkeys(key for it in items for key in steps(it))), rows, cell, read)


def _from_object(whole: Expression, runs: Runs) -> RowSet:
    """From an object of columns, of rows or of values, or one of pandas' forms."""
    entries = rows_of(whole.found(runs))

    def cell(entry: Entry) -> Expression:
        if entry.path:
            return part_of(whole, entry.path, runs)
        return Key(part_of(whole, (written(entry.datum),), runs), written(entry.datum))

    return RowSet(
        list(dict.fromkeys(column for row in entries for column in row)),
        Lazy(lambda row: Fields(tuple((name, cell(it)) for name, it in row.items())), entries),
        lambda place, name: cell(entries[place][name]) if name in entries[place] else None,
        lambda name: [row[name].datum if name in row else None for row in entries],
    )
