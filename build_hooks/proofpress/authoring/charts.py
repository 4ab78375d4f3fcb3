"""Makes a chart from a printed sweep."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from proofpress.authoring import tables
from proofpress.authoring.draft import Draft
from proofpress.document.nodes import Axis, Chart, Point
from proofpress.errors import ProofpressError, suggest
from proofpress.records.result import Results
from proofpress.values.data import Datum, Number, written
from proofpress.values.evidence import on_other_machines
from proofpress.values.expressions import Citation
from proofpress.values.json_rows import Entry, Row, rows_of
from proofpress.values.units import everyday_unit

MOST_POINTS = 500
_LOG_BEYOND = 1000  # the ratio of largest to smallest at which an axis turns logarithmic
_NO_ENTRY = Entry((), None)


@dataclass(frozen=True)
class Side:
    """What an author asked one axis to show."""

    keys: Any  # a key, a list of keys, or a dict from keys to names
    title: str
    unit: str


@dataclass(frozen=True)
class Request:
    """The arguments of `p.chart`."""

    x: Side
    y: Side
    log: str | bool | None
    group: str
    machines: bool | list[str]
    alt: str


def chart(draft: Draft, citation: Citation, data: Datum, request: Request) -> Chart:
    if request.log not in (None, True, False, "", "x", "y", "xy"):
        raise ProofpressError(f'chart() takes log="x", "y", "xy" or false, not {request.log!r}.')
    rows = rows_of(data)
    if len(rows) > MOST_POINTS:
        raise ProofpressError(
            f"{citation.label!r} has {len(rows):,} points, and a chart takes {MOST_POINTS}. "
            "Print fewer, or draw it with matplotlib and use figure()."
        )
    (x_key,) = tables.headings([request.x.keys], rows)
    names = {key: draft.text(name) for key, name in tables.headings(request.y.keys, rows).items()}
    if request.group:
        tables.headings(request.group, rows)
    if len(names) == 1 and not isinstance(request.y.keys, dict):
        names = dict.fromkeys(names, request.y.title or next(iter(names)))

    points: dict[tuple[str, str, float], Point] = {}
    overlays, line = _overlays(draft.edition.results, citation, request.machines), draft.line()
    for machine, its_rows in {"": rows, **overlays}.items():
        for row, (key, title) in product(its_rows, names.items()):
            entries = row.get(x_key, _NO_ENTRY), row.get(key, _NO_ENTRY)
            x, y = (_amount(entry.datum, strictly=not machine) for entry in entries)
            if x is None or y is None:
                continue
            series = _series_name(row, request.group, title, len(names) > 1)
            if (series, machine, x) in points and not machine:
                raise ProofpressError(
                    f"{citation.label!r} has two points at {x_key} = {x:g}. "
                    "Name the key that tells them apart with series=."
                )
            across, up = (
                written(entry.datum) if machine else tables.cell(citation, entry, line)
                for entry in entries
            )
            points[series, machine, x] = Point(series, machine, x, y, across, up)
    if not (every := tuple(points.values())):
        raise ProofpressError(f"no row of {citation.label!r} has a number for both x and y.")
    y_key = next(iter(names)) if len(names) == 1 else ""
    return Chart(
        _axis(x_key, request.x, _is_log("x", request.log, [point.x for point in every])),
        _axis(y_key, request.y, _is_log("y", request.log, [point.y for point in every])),
        every,
        request.alt,
    )


def _axis(key: str, side: Side, log: bool) -> Axis:
    """A key such as `us` is its own unit."""
    implied = everyday_unit(key) if key not in ("x", "h", "s", "B", "min") else ""
    title = side.title or ("" if implied else key)
    return Axis(title, everyday_unit(side.unit) or side.unit or implied, log)


def _series_name(row: Row, group: str, title: str, several: bool) -> str:
    if not group or group not in row:
        return title
    return written(row[group].datum) + (f", {title}" if several else "")


def _amount(datum: Datum, strictly: bool) -> float | None:
    if isinstance(datum, Number) and abs(datum.amount) < 1e300:
        return float(datum.amount)
    if datum is None or not strictly:
        return None
    raise ProofpressError(
        f"a chart needs numbers, and one point has {written(datum)[:40]!r}. Use table() for text."
    )


def _is_log(axis: str, log: str | bool | None, numbers: list[float]) -> bool:
    least = min(numbers)
    if log is None:
        return least > 0 and max(numbers) / least >= _LOG_BEYOND
    wanted = log is True or axis in (log or "")
    if wanted and least <= 0:
        raise ProofpressError(
            f"a logarithmic {axis} axis cannot show {least:g}. Take it out of log=."
        )
    return wanted


def _overlays(
    results: Results, citation: Citation, machines: bool | list[str]
) -> dict[str, list[Row]]:
    others = on_other_machines(citation, results) if machines else {}
    if not isinstance(machines, bool):
        wanted = [machines] if isinstance(machines, str) else machines
        known = [*results[citation.proof].machines, *results[citation.proof].outdated]
        for name in wanted:
            if name not in known:
                raise ProofpressError(
                    f"{citation.proof!r} has no record from {name!r}. "
                    + suggest(name, known, "machines")
                )
        others = {name: datum for name, datum in others.items() if name in wanted}
    return {name: rows_of(d) for name, d in others.items() if d and isinstance(d, list | dict)}
