"""What puts the elements of a list in order."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cmp_to_key
from typing import Any

from proofpress.values import arithmetic
from proofpress.values.columns import Digits
from proofpress.values.data import Datum, NotFinite, Text, written
from proofpress.values.expressions import (
    Expression,
    Runs,
)
from proofpress.values.json_rows import JsonPath
from proofpress.values.listing import (
    data_of,
    elements_of,
    part_of,
)


def named_by(path: JsonPath) -> str:
    return f", by {'.'.join(map(str, path))}" if path else ""


def comparable(whole: Expression, by: JsonPath, runs: Runs) -> Sequence[Datum]:
    """One part of each element. A nan is refused, in the words of the place that holds it."""
    data = data_of(whole, runs, by)
    for place, datum in enumerate(() if isinstance(data, Digits) else data):
        if isinstance(datum, NotFinite):
            part_of(elements_of(whole, runs)[place], by, runs).evaluate(runs)
    return data


def number_keys(data: Sequence[Datum]) -> dict[int, Any]:
    """What orders each number, by its place. A blank has none."""
    if isinstance(data, Digits):
        return {place: Decimal(text) for place, text in enumerate(data.texts) if text}
    return {place: _IN_ORDER(datum) for place, datum in enumerate(data) if datum is not None}


def word_keys(data: Sequence[Datum]) -> dict[int, Any]:
    """The same, for a list of words. Text that looks like a number has no sure order."""
    if any(it is not None and (not isinstance(it, Text) or it.why_no_number) for it in data):
        return {}
    return {place: written(it).casefold() for place, it in enumerate(data) if it is not None}


def _order(left: Datum, right: Datum) -> int:
    return arithmetic.compare(">", left, right) - arithmetic.compare("<", left, right)


_IN_ORDER = cmp_to_key(_order)
