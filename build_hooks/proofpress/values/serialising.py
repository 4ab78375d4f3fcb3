"""Expressions as JSON, and back."""

from dataclasses import fields
from fractions import Fraction
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.values import (
    aggregates,
    expressions,
    groups,
    listing,
    lists,
    operations,
    rows,
    sources,
    stacks,
    statistics,
)
from proofpress.values.benchmark_sources import Benchmarks, CriterionFolder
from proofpress.values.data import NotFinite, Number, Text
from proofpress.values.expressions import Expression
from proofpress.values.units import Unit

KINDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (
        *(Number, Text, NotFinite, Unit),
        *(expressions.Citation, expressions.Constant, expressions.Quoted, expressions.Adjusted),
        *(operations.Calculation, operations.Comparison, operations.About),
        *(operations.Logic, operations.Not),
        *(lists.Matches, lists.Items, lists.Selected, lists.Sliced, lists.Column, lists.Sorted),
        *(lists.Element, lists.Part, listing.Fields, listing.Key, listing.Absent),
        *(aggregates.Extreme, aggregates.Total, aggregates.Count, statistics.Statistic),
        *(rows.Row, rows.Where, rows.ColumnOf, groups.Grouped, stacks.Stacked),
        *(sources.InJsonFile, sources.InGrid, sources.CsvFile, sources.JsonLines),
        *(sources.PrintedGrid, Benchmarks, CriterionFolder),
    )
}


def to_json(expression: Expression) -> Any:
    """What `json.dumps` can write: objects that name their `kind`, and arrays for tuples."""
    return _encoded(expression)


def from_json(data: Any) -> Expression:
    try:
        expression = _decoded(data)
    except (KeyError, TypeError, ValueError, ZeroDivisionError, RecursionError) as error:
        raise ProofpressError(f"it is not an expression ({error!r})") from None
    if not isinstance(expression, Expression):
        raise ProofpressError("it is not an expression")
    return expression


def _encoded(item: Any) -> Any:
    match item:
        case None | bool() | int() | str():
            return item
        case tuple():
            return [_encoded(part) for part in item]
        case Fraction():
            return {"kind": "fraction", "exactly": str(item)}
        case list():
            return {"kind": "list", "items": _encoded(tuple(item))}
        case dict():
            return {"kind": "object", "items": _encoded(tuple(item.items()))}
    kind = KINDS[type(item).__name__]
    return {"kind": kind.__name__} | {f.name: _encoded(getattr(item, f.name)) for f in fields(kind)}


def _decoded(data: Any) -> Any:
    match data:
        case list():
            return tuple(map(_decoded, data))
        case {"kind": "fraction", "exactly": exactly}:
            numerator, _, denominator = str(exactly).partition("/")
            return Fraction(int(numerator), int(denominator or 1))
        case {"kind": "list", "items": items}:
            return list(_decoded(items))
        case {"kind": "object", "items": items}:
            return dict(_decoded(items))
        case dict():
            given = {name: _decoded(part) for name, part in data.items() if name != "kind"}
            return KINDS[data["kind"]](**given)
    return data
