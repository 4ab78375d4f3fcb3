"""Printed JSON as rows of cells."""

from typing import NamedTuple

from proofpress.errors import ProofpressError
from proofpress.values.data import Datum, Number, Text, written

_FRAME_KEYS = {"columns", "index", "data", "index_names", "column_names"}
_SERIES_KEYS = {"name", "index", "data"}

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
    if isinstance(datum, dict) and (rows := _from_pandas(datum)):
        return rows
    if isinstance(datum, dict) and datum:
        columns = {key: items for key, items in datum.items() if isinstance(items, list)}
        if len(columns) == len(datum):
            return _from_columns(columns)
        return [{"": Entry((), Text(key)), **_row((key,), item)} for key, item in datum.items()]
    raise ProofpressError(
        f"{written(datum)[:60]!r} has no rows. Print a list of objects with json.dumps."
    )


def _from_pandas(frame: dict[str, Datum]) -> list[Row]:
    """From the orients "split", "tight" and "table", whose keys are no columns."""
    match frame:
        case {"schema": {"fields": list()}, "data": list(data)} if len(frame) == 2:
            return [_row(("data", place), item) for place, item in enumerate(data)]
        case {"columns": list(columns), "data": list(data)} if _FRAME_KEYS.issuperset(frame):
            if not all(isinstance(row, list) and len(row) == len(columns) for row in data):
                return []
            names = list(map(written, columns))
            if len(set(names)) < len(names):
                raise ProofpressError(
                    f"its columns are {', '.join(names)}. Give each its own name."
                )
            rows = [
                dict(zip(names, _row(("data", place), item).values(), strict=True))
                for place, item in enumerate(data)
            ]
        case {"name": Text() | Number() | None as name, "data": list(data)} if (
            _SERIES_KEYS.issuperset(frame)
        ):
            title = "value" if name is None else written(name)
            rows = [{title: Entry(("data", place), item)} for place, item in enumerate(data)]
        case _:
            return []
    index = frame.get("index")
    if not isinstance(index, list) or list(map(written, index)) == list(map(str, range(len(rows)))):
        return rows
    labelled = enumerate(zip(index, rows, strict=False))
    return [{"": Entry(("index", place), label), **row} for place, (label, row) in labelled]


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
