"""Whatever the data, a chart's words are whole, inside it, and clear of each other."""

import math
import os
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofpress.document.nodes import Axis, Chart, Point
from proofpress.document.words import words
from proofpress.writers.charts.layout import lay_out
from proofpress.writers.charts.lettering import LINE, widest, wrapped
from proofpress.writers.charts.scene import NARROW, WIDE, Box
from proofpress.writers.charts.standalone import standalone_svg

NAMES = [
    *"a json orjson 3.10.18 simplejson WWWWWWWW 速度".split(),
    "a rather long name of many words",
    "test_parse_large_document[orjson-utf8-with-nested-objects]",
    "BenchmarkWithoutAnyPlaceAtWhichALineCouldBeBrokenAtAll",
    "日本語のとても長いベンチマークの名前（入れ子のオブジェクトを含む）",
]
names = st.lists(st.sampled_from(NAMES), min_size=1, max_size=8, unique=True)


@st.composite
def charts(draw):
    kind = draw(st.sampled_from(["bar", "line", "scatter"]))
    across, series = draw(names), draw(names)
    named = kind == "bar" or draw(st.booleans())
    log, size = draw(st.booleans()), 10.0 ** draw(st.integers(-7, 9))
    chance = draw(st.randoms(use_true_random=True))
    least, has_errors = 1 if log else draw(st.sampled_from([-999, 0, 990])), draw(st.booleans())
    points = []
    for name in series:
        for place in range(chance.randint(1, len(across))):
            y = chance.randint(least, 999) * size
            error = abs(y) * chance.random() * 1.2 * has_errors
            x = place if named else (place + 1) * size
            dot = across[place] if kind == "scatter" else ""
            points.append(Point(name, "", x, y, "x", f"{y:,.6g}", error, dot))
    x = Axis(draw(st.sampled_from(NAMES)), "", False, tuple(across) if named else ())
    y = Axis(draw(st.sampled_from(NAMES)), "µs", log)
    return Chart(x, y, tuple(points), "", kind, draw(st.sampled_from([None, True, False])))


def labels_of(scene):
    traces = [*scene.traces, *scene.key]
    marks = [mark for trace in traces for mark in trace.marks]
    return [*scene.labels, *(it.label for it in (*traces, *marks) if it.label)]


def box_of(label):
    width, height = widest(label.lines), (len(label.lines) - 1) * LINE
    left = -{"start": 0, "middle": width / 2, "end": width}[label.anchor]
    cosine, sine = math.cos(math.radians(label.turn)), math.sin(math.radians(label.turn))
    corners = [(x, y) for x in (left, left + width) for y in (-5.5, height + 5.5)]
    xs = [label.x + x * cosine + y * sine for x, y in corners]
    ys = [label.y - x * sine + y * cosine for x, y in corners]
    return Box(min(xs), min(ys), max(xs), max(ys))


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


@pytest.mark.fuzz
@settings(max_examples=1000 if os.environ.get("PROOFPRESS_TEST_LONG") else 60, deadline=None)
@given(charts(), st.sampled_from([NARROW, WIDE]))
def test_words_are_inside_and_apart(chart, width):
    scene = lay_out(chart, width, words("en"))
    labels = labels_of(scene)
    for label in labels:
        left, top, right, bottom = box_of(label)
        assert min(left, top, width - right, scene.height - bottom) > -0.5, label
    for a, b in combinations([label for label in labels if label.turn != 45], 2):
        assert not overlap(box_of(a), box_of(b)), (a, b)
    marks = [mark for trace in scene.traces for mark in trace.marks]
    assert len(marks) == len(chart.points)
    assert all(overlap(mark.box.grown(1), scene.plot) for mark in marks)
    if chart.kind == "bar" and chart.horizontal is not False:
        for mark in marks:
            assert "".join(mark.label.lines).startswith(mark.point.y_cell)


def bars(names, values, **options):
    points = tuple(Point("s", "", n, y, "", str(y)) for n, y in enumerate(values))
    return Chart(
        Axis("", "", False, names), Axis("", "", False), points, "<&>\x01", "bar", **options
    )


def boxes(chart):
    return [mark.box for mark in lay_out(chart, WIDE, words("en")).traces[0].marks]


def test_bars_start_at_zero_and_lie_down_for_long_names():
    up, down = boxes(bars(("a", "b"), [90, -30]))
    assert up.bottom == down.top
    assert up.bottom - up.top == pytest.approx(3 * (down.bottom - down.top), abs=0.5)
    for chart in (bars(tuple(NAMES[-2:]), [90, -30]), bars(("a", "b"), [90, -30], horizontal=True)):
        right, left = boxes(chart)
        assert right.left == left.right
        assert right.right - right.left == pytest.approx(3 * (left.right - left.left), abs=0.5)


def lines(count, x=None, step=1, start=0):
    points = tuple(
        Point(f"s{n}", "", start + place * step, n + place, "", "")
        for n in range(count)
        for place in range(5)
    )
    return Chart(x or Axis("", "", False), Axis("", "", False), points, "")


def test_many_lines_carry_their_names_and_differ_in_more_than_colour():
    scene = lay_out(lines(12), NARROW, words("en"))
    assert scene.key == []
    assert [trace.label.lines for trace in scene.traces] == [(f"s{n}",) for n in range(12)]
    groups = ElementTree.fromstring(standalone_svg(lines(12), False)).findall("{*}g")[:12]
    looks = {(len(g[-1].get("points", "")) and shape(g[-1]), dashes(g)) for g in groups}
    assert len(looks) == 12


def test_a_dot_does_not_take_the_pointer_from_its_neighbour():
    lower, upper = (trace.marks[0] for trace in lay_out(lines(20), WIDE, words("en")).traces[:2])
    assert upper.reach.top < upper.reach.bottom == lower.reach.top < lower.reach.bottom


def shape(polygon):
    spots = [tuple(map(float, spot.split(","))) for spot in polygon.get("points").split()]
    return tuple((round((x - spots[0][0]) / 3), round((y - spots[0][1]) / 3)) for x, y in spots)


def dashes(group):
    return group.find("{*}polyline").get("stroke-dasharray")


@pytest.mark.parametrize(
    ("step", "first"),
    [(3600, "01-01 00:00"), (86400, "2026-01-01"), (86400 * 40, "2026-01"), (86400 * 400, "2026")],
)
def test_dates_are_round(step, first):
    chart = lines(1, Axis("", "", False, dates=True), step, start=1767225600)
    labels = lay_out(chart, WIDE, words("en")).labels
    assert next(label.lines for label in labels if label.anchor == "middle") == (first,)


def test_wrapping_loses_nothing_and_keeps_numbers_whole():
    assert wrapped("size=1,234.5 bytes", 90) == ("size=1,234.5", "bytes")
    for name in NAMES:
        assert "".join(wrapped(name, 60)).replace(" ", "") == name.replace(" ", "")


def test_a_file_of_its_own_needs_nothing_else():
    light, dark = (standalone_svg(bars(("<b>", "&"), [1, 2]), it, "ja") for it in (False, True))
    root = ElementTree.fromstring(light)
    assert root.find("{*}title").text == "<&>\ufffd"
    assert {"<b>", "&", "1", "2"} <= {text.text for text in root.iterfind(".//{*}text")}
    assert not [word for word in ("href", "var(", "<script") if word in light]
    assert light != dark
