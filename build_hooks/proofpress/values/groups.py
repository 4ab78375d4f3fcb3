"""Rows in groups: a row for each, with the means of its numbers."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache

from proofpress.values.columns import identity, taken, unrepeated
from proofpress.values.data import Datum, Number
from proofpress.values.expressions import Constant, Expression, Runs
from proofpress.values.lazy import Lazy
from proofpress.values.listing import Fields, resolved
from proofpress.values.lists import Part
from proofpress.values.row_set import RowSet
from proofpress.values.rows import ColumnOf, Tabular, Where, row_set_of
from proofpress.values.statistics import Statistic

# Numbers that only tell repeats apart. The empty name is an index that pandas saved.
_COUNTER = re.compile(
    r"(?i)(?:(?:\w+[ _.-])?seed|random_state|fold|trial|repeat|rep|replicate|run)(?:[ _]id)?|"
)


@dataclass(frozen=True, eq=False)
class Grouped(Tabular):
    """A row for each combination of values in some columns, in the order of their first rows.

    Measured numbers become means. Text, settings and counters stay only if each group has one value.
    """

    inner: Expression
    by: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.inner}.group({', '.join(map(repr, self.by))})"

    def parts(self) -> tuple[Expression, ...]:
        return (self.inner,)

    def elements(self, runs: Runs) -> Sequence[Expression]:
        return row_set_of(self, runs).rows

    def row_set(self, runs: Runs) -> RowSet:
        whole = row_set_of(self.inner, runs)
        groups = _groups(whole, self.by)
        others = [name for name in whole.columns if name not in self.by]
        averaged = {name for name in others if _is_measured(whole, name, runs)}
        kept = [n for n in others if n in averaged or _is_shared(whole.data(n), groups)]
        columns = [*self.by, *kept]

        chosen: dict[Hashable, Where] = {}  # groups share the work for the keys that they share

        @cache
        def cells(place: int) -> dict[str, Expression]:
            first, members = groups[place][0], self.inner
            for name in self.by:
                key = whole.data(name)[first]
                own = Where(members, name, Constant(key))
                members = chosen.setdefault((id(members), name, identity(key)), own)
            made: dict[str, Expression] = {}
            for name in columns:
                column = ColumnOf(members, name)
                if name in averaged:
                    made[name] = Statistic("mean", column)
                else:
                    made[name] = _setting(whole, first, name, runs) or Part(column, (0,))
            return made

        def read(name: str) -> Sequence[Datum]:
            if name in averaged:
                return Lazy(lambda place: cells(place)[name].found(runs), places)
            return taken(whole.data(name), [group[0] for group in groups])

        places = range(len(groups))
        return RowSet(
            columns,
            Lazy(lambda place: Fields(tuple(cells(place).items())), places),
            lambda place, name: cells(place).get(name),
            read,
        )


def _groups(row_set: RowSet, by: Sequence[str]) -> list[list[int]]:
    groups = list(row_set.classes(by[0]).values())
    for name in by[1:]:
        classes = enumerate(row_set.classes(name).values())
        class_of = {place: number for number, places in classes for place in places}
        split: dict[tuple[int, int], list[int]] = {}
        for number, group in enumerate(groups):
            for place in group:
                split.setdefault((number, class_of[place]), []).append(place)
        groups = sorted(split.values())
    return groups


def _setting(row_set: RowSet, place: int, name: str, runs: Runs) -> Expression | None:
    """The cell, if it was given and not measured, as a matrix's keys are."""
    cell = row_set.cell(place, name)
    return cell if cell and not resolved(cell, runs).proofs() else None


def _is_measured(row_set: RowSet, name: str, runs: Runs) -> bool:
    if _COUNTER.fullmatch(name) or (len(row_set) and _setting(row_set, 0, name, runs)):
        return False
    return any(isinstance(datum, Number) for datum in unrepeated(row_set.data(name)))


def _is_shared(data: Sequence[Datum], groups: list[list[int]]) -> bool:
    """Whether the rows of each group have one value."""
    for group in (group for group in groups if len(group) > 1):
        first = identity(data[group[0]])
        if any(identity(datum) != first for datum in unrepeated(taken(data, group))):
            return False
    return True
