"""Lays out lines and scatter plots."""

from dataclasses import replace
from itertools import pairwise

from proofpress.document.nodes import Chart
from proofpress.writers.charts import axes, naming, scales
from proofpress.writers.charts.axes import GAP
from proofpress.writers.charts.lettering import LINE, widest, width_of, words_fit, wrapped
from proofpress.writers.charts.scene import NARROW, Box, Look, Mark, Rule, Scene, Trace
from proofpress.writers.charts.series import Series, Words, series_of, title_of

_TALLEST = 520  # that a plot grows to, for the names in its margin
_SHORT_NAME = 56  # on a phone, a longer name goes inside the plot if it can


def lay_out(chart: Chart, width: int, t: Words) -> Scene:
    series = series_of(chart, t)
    if chart.kind != "line" or len(series) == 1:
        scene = _plotted(chart, series, Scene(width), t, keyed=len(series) > 1)
        if any(point.name for point in chart.points):
            naming.name_dots(scene)
        return scene
    names = _named(chart, [Trace(one.look, one.name) for one in series])
    margin = width * (0.3 if width == NARROW else 0.24)
    if widest(trace.name for trace in names) > (_SHORT_NAME if width == NARROW else margin):
        scene = _plotted(chart, series, Scene(width), t)
        if naming.name_inside(scene, _named(chart, scene.traces)):
            return scene
    height = naming.height_in_margin(names, margin)
    if height > _TALLEST or not all(words_fit(trace.name, margin) for trace in names):
        return _plotted(chart, series, Scene(width), t, keyed=True)
    needed = max(widest(wrapped(trace.name, margin)) for trace in names) + naming.LEADER + 1
    scene = _plotted(chart, series, Scene(width), t, margin=needed, least_height=height)
    naming.name_in_margin(scene, _named(chart, scene.traces), margin)
    return scene


def _has_several_series(chart: Chart) -> bool:
    return len({point.series for point in chart.points}) > 1


def _named(chart: Chart, traces: list[Trace]) -> list[Trace]:
    """Beside several series, another machine's lines are known by their colour and their dashes."""
    several = _has_several_series(chart)
    return [trace for trace in traces if not (several and trace.look.machine)]


def _plotted(
    chart: Chart,
    series: list[Series],
    scene: Scene,
    t: Words,
    keyed: bool = False,
    margin: float = 0,
    least_height: float = 0,
) -> Scene:
    lines = chart.kind == "line"
    scene.traces = [Trace(one.look, one.name) for one in series]
    if keyed:
        axes.add_key(scene, _named(chart, scene.traces) if lines else scene.traces, lines)
    if lines and _has_several_series(chart):
        machines = {one.look.machine: one.points[0].machine for one in series if one.look.machine}
        dashes = [Trace(Look(0, 0, number), name) for number, name in machines.items()]
        axes.add_key(scene, dashes, lines=True, dots=False)
    axes.add_title(scene, title_of(chart.y, t))
    x, y = _frame(scene, chart, margin, least_height)
    axes.add_title(scene, title_of(chart.x, t), (scene.plot.left + scene.plot.right) / 2)
    for one, trace in zip(series, scene.traces, strict=True):
        apart = (x.end - x.start) / len(one.points)
        radius = (3.5 if apart > 12 else 2.5 if apart > 7 else 1.2) if lines else 4
        # Error bars at one x stand side by side, where that cannot be read as another x.
        beside = chart.x.names and any(point.error for point in chart.points)
        nudge = min(6, apart / 2 / len(series)) if beside else 0
        shift = nudge * (series.index(one) - (len(series) - 1) / 2)
        for point in sorted(one.points, key=lambda point: point.x):
            across, up = x.place(point.x) + shift, y.place(point.y)
            spot, (low, high) = Box(across, up, across, up), y.span(point)
            error_bar = ((across, low), (across, high)) if point.error else None
            reach = spot.grown(max(min(12, apart / 2), 5) if lines else 7)
            trace.marks.append(Mark(point, spot.grown(radius), reach, error_bar))
            trace.line += ((across, up),) if lines else ()
    _share_reach(scene.traces)
    return scene


def _share_reach(traces: list[Trace]) -> None:
    """Between dots at one x, the pointer finds the nearer."""
    columns: dict[float, list[tuple[float, list[Mark], int]]] = {}
    for trace in traces:
        for place, (left, top, right, bottom) in enumerate(mark.box for mark in trace.marks):
            dot = (top + bottom) / 2, trace.marks, place
            columns.setdefault(round((left + right) / 2), []).append(dot)
    for column in columns.values():
        for (y, upper, a), (lower_y, lower, b) in pairwise(sorted(column, key=lambda it: it[0])):
            if upper[a].reach.bottom > (middle := (y + lower_y) / 2):
                upper[a] = replace(upper[a], reach=upper[a].reach._replace(bottom=middle))
                lower[b] = replace(lower[b], reach=lower[b].reach._replace(top=middle))


def _frame(
    scene: Scene, chart: Chart, margin: float, least_height: float
) -> tuple[scales.Scale, scales.Scale]:
    """Adds both axes, and gives their scales."""
    x, y = _scale_across(chart), _scale_up(chart)
    names = [wrapped(name, scene.width * 0.36) for name in chart.y.names]
    side = max(map(widest, names)) if names else widest(y.labels)
    first, last = (0, 0) if chart.x.names else (width_of(x.labels[n]) / 2 for n in (0, -1))
    left, right = max(side + GAP, first) + 1, scene.width - max(margin, last + 1, 8)
    height = max(200 if scene.width == NARROW else 260, least_height)
    if names:
        height = max(len(names) * (max(map(len, names)) * LINE + 10), least_height)
    top = scene.height + 12
    scene.plot = Box(left, top, right, bottom := top + height)
    x, y = x.between(left, right), y.between(*((top, bottom) if names else (bottom, top)))
    for place, name in enumerate(names):
        scene.rules.append(Rule(((left, y.place(place)), (right, y.place(place))), "grid"))
        scene.labels.append(axes.centred(left - GAP, y.place(place), name, "end", "name"))
    axes.add_side_ticks(scene, y)
    scene.rules.append(Rule(((left, bottom), (right, bottom)), "axis"))
    if y.low < 0 < y.high and not names:
        scene.rules.append(Rule(((left, y.place(0)), (right, y.place(0))), "axis"))
    if chart.x.names:
        axes.add_names_under(scene, axes.names_under(chart.x.names, scene.plot), x)
    else:
        axes.add_foot_ticks(scene, x, grid=chart.kind == "scatter")
    return x, y


def _scale_across(chart: Chart) -> scales.Scale:
    places = [point.x for point in chart.points]
    if chart.x.names:
        return scales.of_names(len(chart.x.names), 0, 1)
    if chart.x.dates:
        return scales.of_dates(places, 0, 1)
    scale = scales.fit(places, 0, 1, chart.x.log, from_zero=False)
    return scale.at_measured(places) if chart.kind == "line" else scale


def _scale_up(chart: Chart) -> scales.Scale:
    if chart.y.names:
        return scales.of_names(len(chart.y.names), 0, 1)
    ends = scales.reached(chart.points, chart.y.log)
    # From zero, lines that stay near one level would be flat. Over time, that is the news.
    is_level = min(ends) > 0.6 * max(ends) > 0 and min(ends) < max(ends) and not chart.x.dates
    return scales.fit(ends, 0, 1, chart.y.log, from_zero=chart.kind == "line" and not is_level)
