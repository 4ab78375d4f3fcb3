"""Lays out bars: upright where their names and values fit, and else on their sides."""

from dataclasses import replace

from proofpress.document.nodes import Chart, Point
from proofpress.writers.charts import axes, scales
from proofpress.writers.charts.axes import GAP
from proofpress.writers.charts.lettering import LINE, widest, width_of, words_fit, wrapped
from proofpress.writers.charts.scene import NARROW, Box, Label, Mark, Rule, Scene, Trace
from proofpress.writers.charts.series import Series, Words, series_of, text_of, title_of, with_unit

_THICKEST = 64
_FILLED = 0.78  # the share of a group's slot that its bars take


def lay_out(chart: Chart, width: int, t: Words) -> Scene:
    series = series_of(chart, t)
    scene = Scene(width, bars=True, traces=[Trace(one.look, one.name) for one in series])
    axes.add_key(scene, scene.traces if len(series) > 1 else [], lines=False)
    scale = _scale(chart)
    left = widest(scale.labels) + GAP + 1
    if chart.horizontal or (
        chart.horizontal is None and not _fit_upright(chart, series, Box(left, 0, width - 1, 0))
    ):
        _on_their_sides(scene, chart, series, scale, t)
    else:
        _upright(scene, chart, series, scale, left, t)
    return scene


def _scale(chart: Chart) -> scales.Scale:
    ends = scales.reached(chart.points, chart.y.log)
    if not chart.y.log:
        if all(point.y >= 0 for point in chart.points):
            ends = [max(end, 0) for end in ends]  # a wide spread makes no time negative
        return scales.fit(ends, 0, 1000, log=False, from_zero=True)
    base = scales.power_below(min(ends))
    return replace(scales.fit([base, *ends], 0, 1000, log=True, from_zero=False), low=base)


def _base(scale: scales.Scale) -> float:
    return scale.start if scale.log else scale.place(0)


def _value(point: Point) -> str:
    """Without its ±, which the error bar shows."""
    return text_of(point.y_cell).partition(" ± ")[0]


def _pitch(chart: Chart, series: list[Series], plot: Box) -> float:
    """From one upright bar to the next in its group."""
    return _FILLED * (plot.right - plot.left) / len(chart.x.names) / len(series)


def _value_room(chart: Chart, series: list[Series], plot: Box) -> float:
    return _pitch(chart, series, plot) / (_FILLED if len(series) == 1 else 1) - 3


def _fit_upright(chart: Chart, series: list[Series], plot: Box) -> bool:
    names = axes.names_under(chart.x.names, plot)
    values = widest(map(_value, chart.points))
    return not names.turn and names.height <= LINE and values <= _value_room(chart, series, plot)


def _upright(
    scene: Scene, chart: Chart, series: list[Series], scale: scales.Scale, left: float, t: Words
) -> None:
    axes.add_title(scene, title_of(chart.y, t))
    across = Box(left, 0, scene.width - 1, 0)
    room, values = _value_room(chart, series, across), widest(map(_value, chart.points))
    units_fit = widest(with_unit(_value(point), chart.y) for point in chart.points) <= room
    turned = values > room
    headroom = (values if turned else LINE) + 6
    height = 190 if scene.width == NARROW else 240

    def overshoot(end: float, edge: float) -> float:
        return headroom - abs(scale.place(end) - edge) * height / 1000

    ends = scales.reached(chart.points, chart.y.log)
    top = scene.height + max(overshoot(max(*ends, scale.low if scale.log else 0), 1000), 12)
    below = max(overshoot(min(ends), 0), 0) if any(p.y < 0 for p in chart.points) else 0
    scene.plot = Box(left, top, across.right, top + height + below)
    y = scale.between(top + height, top)
    x = scales.of_names(len(chart.x.names), left, across.right)
    axes.add_side_ticks(scene, y)
    base = _base(y)
    scene.rules.append(Rule(((left, base), (across.right, base)), "axis"))
    pitch = min(_pitch(chart, series, across), max(_THICKEST, values + 4))
    if len(series) > 1:
        units_fit &= widest(with_unit(_value(p), chart.y) for p in chart.points) <= pitch - 3
    for place, (one, trace) in enumerate(zip(series, scene.traces, strict=True)):
        for point in one.points:
            middle = x.place(point.x) + (place - (len(series) - 1) / 2) * pitch
            half, end = max(pitch / 2 - 1, pitch / 3), y.place(point.y)
            low, high = y.span(point)
            down = point.y < 0
            tip = low + 4 if down else high - 4
            words = (with_unit(_value(point), chart.y) if units_fit else _value(point),)
            label = Label(middle, tip + (LINE if down else -LINE) / 2, words, "middle", "value")
            if turned:
                label = replace(label, y=tip, anchor="end" if down else "start", turn=90)
            box = Box(middle - half, min(base, end), middle + half, max(base, end))
            reach = box._replace(top=min(box.top, tip - LINE), bottom=max(box.bottom, tip))
            error_bar = ((middle, low), (middle, high)) if point.error else None
            trace.marks.append(
                Mark(point, box, reach, error_bar, label if room >= LINE - 4 else None)
            )
    axes.add_names_under(scene, axes.names_under(chart.x.names, scene.plot), x)
    axes.add_title(scene, title_of(chart.x, t), (left + across.right) / 2)


def _on_their_sides(
    scene: Scene, chart: Chart, series: list[Series], scale: scales.Scale, t: Words
) -> None:
    axes.add_title(scene, title_of(chart.x, t))
    margin = scene.width * (0.3 if scene.width == NARROW else 0.36)
    names = [wrapped(name, margin) for name in chart.x.names]
    beside = max(map(len, names)) <= 2 and all(words_fit(name, margin) for name in chart.x.names)
    if not beside:
        names = [wrapped(name, scene.width - 4) for name in chart.x.names]
    left = max(
        max(map(widest, names)) + GAP + 1 if beside else 0, width_of(scale.labels[0]) / 2 + 1
    )
    unit = chart.y if len(chart.y.unit) <= 5 else replace(chart.y, unit="")
    values = {
        id(point): wrapped(with_unit(_value(point), unit), (scene.width - left) * 0.7)
        for point in chart.points
    }
    # The scale is as long as it can be with each value still inside the chart.
    length = scene.width - left - width_of(scale.labels[-1]) / 2 - 1
    for point in chart.points:
        if share := max(scale.span(point)[1], _base(scale)) / 1000:
            length = min(length, (scene.width - left - widest(values[id(point)]) - 7) / share)
    x = scale.between(left, left + length)
    base, top = _base(x), scene.height + 2
    thickness = 20 if len(series) == 1 else 16
    groups: dict[float, list[tuple[Trace, Point]]] = {}
    for one, trace in zip(series, scene.traces, strict=True):
        for point in one.points:
            groups.setdefault(point.x, []).append((trace, point))

    y: float = top + 4
    for place, name in enumerate(names):
        bars = groups.get(place, [])
        pitches: list[float] = [
            max(thickness + 2, len(values[id(point)]) * LINE) for _, point in bars
        ]
        if beside:
            height = max(sum(pitches), len(name) * LINE)
            scene.labels.append(axes.centred(left - GAP, y + height / 2, name, "end", "name"))
            at = y + (height - sum(pitches)) / 2
        else:
            scene.labels.append(Label(1, y + LINE / 2, name, role="name"))
            at = y + len(name) * LINE + 2
            height = at - y + sum(pitches)
            scene.rules.append(Rule(((base, at - 1), (base, y + height + 1)), "axis"))
        for (trace, point), pitch in zip(bars, pitches, strict=True):
            middle, end, (low, high) = at + pitch / 2, x.place(point.y), x.span(point)
            label = axes.centred(max(high, base) + 5, middle, values[id(point)], "start", "value")
            box = Box(
                min(base, end), middle - thickness / 2, max(base, end), middle + thickness / 2
            )
            reach = Box(box.left, at, label.x + widest(label.lines), at + pitch)
            error_bar = ((low, middle), (high, middle)) if point.error else None
            trace.marks.append(Mark(point, box, reach, error_bar, label))
            at += pitch
        y += height + (8 if len(series) == 1 and beside else 12)
    scene.plot = Box(left, top, x.end, y - 2)
    if beside:
        scene.rules.append(Rule(((base, top), (base, y - 2)), "axis"))
    scene.rules.append(Rule(((left, y - 2), (x.end, y - 2)), "axis"))
    axes.add_foot_ticks(scene, x, grid=False)
    axes.add_title(scene, title_of(chart.y, t), (left + x.end) / 2)
