"""Printed JSON as rows of cells."""

from typing import NamedTuple

from proofpress.errors import ProofpressError
from proofpress.values.data import Datum, Text, written

JsonPath = tuple[str | int, ...]


class Entry(NamedTuple):
    """One cell of a row, with the way to it in the JSON."""

    path: JsonPath
    datum: Datum


Row = dict[str, Entry]


def rows_of(datum: Datum) -> list[Row]:
    """From a list of objects, lists or values, or an object of columns, rows or values."""
    if isinstance(datum, list) and datum:
        return [_row((place,), item) for place, item in enumerate(datum)]
    if isinstance(datum, dict) and datum:
        columns = {key: items for key, items in datum.items() if isinstance(items, list)}
        if len(columns) == len(datum):
            return _from_columns(columns)
        return [{"": Entry((), Text(key)), **_row((key,), item)} for key, item in datum.items()]
    raise ProofpressError(
        f"{written(datum)[:60]!r} has no rows. Print a list of objects with json.dumps."
    )


def _from_columns(columns: dict[str, list[Datum]]) -> list[Row]:
    return [
        {
            key: Entry((key, place), items[place])
            for key, items in columns.items()
            if place < len(items)
        }
        for place in range(max(map(len, columns.values())))
    ]


def _row(path: JsonPath, item: Datum) -> Row:
    if isinstance(item, dict):
        return {key: Entry((*path, key), cell) for key, cell in item.items()}
    if isinstance(item, list):
        return {str(place): Entry((*path, place), cell) for place, cell in enumerate(item)}
    return {"value": Entry(path, item)}
