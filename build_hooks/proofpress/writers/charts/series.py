"""A chart's points by series and machine, and the words for those and for its axes."""

from collections.abc import Mapping
from dataclasses import dataclass

from proofpress.document.nodes import Axis, Cell, Chart, Point
from proofpress.writers.charts.scene import Look

Words = Mapping[str, str]


@dataclass(frozen=True)
class Series:
    """The points of one series on one machine."""

    name: str  # what tells it from the others
    look: Look
    points: list[Point]


def series_of(chart: Chart, t: Words) -> list[Series]:
    grouped: dict[tuple[str, str], list[Point]] = {}
    for point in chart.points:
        grouped.setdefault((point.series, point.machine), []).append(point)
    names = list(dict.fromkeys(name for name, _ in grouped))
    machines = list(dict.fromkeys(["", *(machine for _, machine in grouped)]))

    def named(name: str, machine: str) -> str:
        if len(names) == 1 and len(machines) > 1:
            return machine or chart.origin or t["this_build"]
        return f"{name} · {machine}" if machine else name

    def look(name: str, machine: str) -> Look:
        place = names.index(name) if len(names) > 1 else machines.index(machine)
        if chart.kind == "bar":  # ink suits a line, and is too heavy for a bar
            return Look(place + 1, place if len(names) > 1 else 0, machines.index(machine))
        return Look(place, place if len(names) > 1 else 0, machines.index(machine))

    return [Series(named(*key), look(*key), points) for key, points in grouped.items()]


def title_of(axis: Axis, t: Words) -> str:
    if axis.names and axis.title == "name":
        return ""  # names need not be called so
    notes = ", ".join(filter(None, [axis.title and axis.unit, t["log_scale"] * axis.log]))
    return f"{axis.title or axis.unit} ({notes})".lstrip() if notes else axis.title or axis.unit


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


def with_unit(text: str, axis: Axis) -> str:
    touches = axis.unit in ("", "%", "x", "×") or axis.unit.startswith("/")
    return text + axis.unit if touches else f"{text} {axis.unit}"
