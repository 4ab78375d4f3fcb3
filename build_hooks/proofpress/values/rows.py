"""Rows: any list of objects, as an expression for each cell."""

from collections.abc import Iterable, Mapping, Sequence

from proofpress.values.expressions import Expression, Runs
from proofpress.values.json_rows import rows_of
from proofpress.values.lists import Fields, Items, Key, part_of


def cells_of(expression: Expression, runs: Runs) -> Sequence[Mapping[str, Expression]]:
    """Each row's cells by column. `cell.found(runs)` is what one holds, even a nan or a blank."""
    return [
        {
            column: part_of(expression, entry.path, runs)
            if entry.path
            else Key(part_of(expression, (str(entry.datum),), runs))
            for column, entry in row.items()
        }
        for row in rows_of(expression.found(runs))
    ]


def columns_of(expression: Expression, runs: Runs) -> Sequence[str]:
    return list(dict.fromkeys(column for row in cells_of(expression, runs) for column in row))


def assembled(rows: Iterable[Mapping[str, Expression]]) -> Expression:
    """Rows put together from other expressions. A setting, such as a seed, is a `Constant`."""
    return Items(tuple(Fields(tuple(row.items())) for row in rows))
