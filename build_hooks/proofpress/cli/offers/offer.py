"""One thing that can be cited, and how any rows are offered."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from proofpress.document.text import cut
from proofpress.values.data import Datum, Number, Text, written
from proofpress.values.row_set import RowSet

_LONGEST_GLIMPSE = 40  # characters


class Offer(NamedTuple):
    """One line of the list. Without an expression, it is a remark."""

    name: str
    glimpse: str
    expression: str = ""


def quoted(value: str | float | bool) -> str:
    """As Jinja reads it."""
    return json.dumps(value, ensure_ascii=False)


def glimpse(datum: Datum) -> str:
    return cut(" ".join(written(datum).split()), _LONGEST_GLIMPSE)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def offers_of_rows(name: str, rows: RowSet, expression: str) -> Iterator[Offer]:
    """The whole as a table, and one cell to show how any is cited."""
    if not rows.left_out:
        yield Offer(name, f"({counted(len(rows), 'row')})", f"{expression}.table()")
    naming = _naming_column(rows)
    if naming is None and rows.left_out:
        naming = rows.columns[0]
    place = -1 if naming is None else 0
    key = "-1" if naming is None else quoted(written(rows.data(naming)[0]))
    if naming is not None and len(rows.matching(naming, rows.data(naming)[0])) > 1:
        return
    # The first column of a log is its step, and the next is of more interest.
    for column in [*rows.columns[1:], *rows.columns[:1]]:
        if column != naming and isinstance(datum := rows.data(column)[place], Number):
            where = "last row" if naming is None else written(rows.data(naming)[0])
            cell = f"{expression}[{key}][{quoted(column)}]"
            yield Offer(f"{name if rows.left_out else ' '} {where}, {column}", glimpse(datum), cell)
            return


def _naming_column(rows: RowSet) -> str | None:
    """The column by which a row can be found, if its cells are words that differ."""
    for column in rows.columns[: 1 if rows.columns[0] else 2]:
        data = rows.data(column)
        if any(isinstance(it, Text) for it in data) and None not in data[:1]:
            return column if len(rows.classes(column)) == len(rows) else None
    return None
