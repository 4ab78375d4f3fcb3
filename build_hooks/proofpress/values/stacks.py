"""The rows of several variants, one below another, each with its variant's settings in front."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from proofpress.values.columns import unrepeated
from proofpress.values.data import Datum, Number, written
from proofpress.values.expressions import Cited, Expression, Runs
from proofpress.values.lazy import Lazy
from proofpress.values.listing import Fields, resolved
from proofpress.values.lists import Items
from proofpress.values.row_set import RowSet
from proofpress.values.rows import Tabular, row_set_of


@dataclass(frozen=True, eq=False)
class Stacked(Tabular):
    """Each layer is a variant's settings, and its rows. A JSON object counts as one row."""

    layers: tuple[tuple[Fields, Expression], ...]
    name: str

    def __str__(self) -> str:
        return self.name

    def parts(self) -> tuple[Expression, ...]:
        return tuple(inner for _, inner in self.layers)

    def row_set(self, runs: Runs) -> RowSet:
        settings = [dict(fields.cells) for fields, _ in self.layers]
        sets = [_rows_of(inner, runs) for inner in self.parts()]
        places = [(layer, at) for layer, rows in enumerate(sets) for at in range(len(rows))]
        printed = {name: name for rows in sets for name in rows.columns}
        for key in settings[0]:
            pairs = (it for it in zip(settings, sets, strict=True) if key in it[1].columns)
            if any(differ(given[key].found(runs), unrepeated(it.data(key))) for given, it in pairs):
                printed = {own_name(it) if it == key else it: was for it, was in printed.items()}
        columns = list(dict.fromkeys([*settings[0], *printed]))

        def cell(place: int, name: str) -> Expression | None:
            layer, at = places[place]
            return settings[layer].get(name) or (
                sets[layer].cell(at, printed[name])
                if printed.get(name) in sets[layer].columns
                else None
            )

        def row(place: int) -> Fields:
            return Fields(tuple((name, it) for name in columns if (it := cell(place, name))))

        def read(name: str) -> Sequence[Datum]:
            @cache
            def of_layer(layer: int) -> Sequence[Datum]:
                if printed.get(name) in sets[layer].columns and name not in settings[layer]:
                    return sets[layer].data(printed[name])
                setting = settings[layer].get(name)
                return [setting.found(runs) if setting else None] * len(sets[layer])

            return Lazy(lambda place: of_layer(place[0])[place[1]], places)

        return RowSet(columns, Lazy(row, range(len(places))), cell, read)


def own_name(key: str) -> str:
    """For a script's column that is named like a key of its matrix, and holds something else."""
    return f"own_{key}"


def differ(setting: Datum, data: Iterable[Datum]) -> bool:
    """Whether a script did more than repeat a setting, as with a rate that decays."""

    def is_same(datum: Datum) -> bool:
        if isinstance(datum, Number) and isinstance(setting, Number):
            return datum.amount == setting.amount
        return datum is None or written(datum).casefold() == written(setting).casefold()

    return not all(map(is_same, data))


def _rows_of(inner: Expression, runs: Runs) -> RowSet:
    is_object = isinstance(resolved(inner, runs), Cited) and isinstance(
        inner.outline(runs), Mapping
    )
    return row_set_of(Items((inner,)) if is_object else inner, runs)
