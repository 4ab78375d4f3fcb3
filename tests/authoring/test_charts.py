"""Which points a chart takes from rows, and what a wrong argument is told."""

import pytest

from drafts import rendered, run_of

ROWS = """\
name,size,time,sd,peak,lr
json,10,1.5 ± 0.1 ms,200 µs,3 MB,0.1
orjson,2000,250 µs,10%,1 MB,0.1
ujson,300000,,,2 MB,0.01
"""


def made(arguments, csv=ROWS):
    source = f'{{{{ p.file("t.csv").chart({arguments}) }}}}'
    return rendered(source, run_of("", files={"t.csv": csv}))[0]


def chart(arguments, csv=ROWS):
    document = made(arguments, csv)
    assert document.errors == ()
    return document.nodes[0].content


def test_bars_have_one_unit_and_take_their_errors_from_the_cells():
    bars = chart('kind="bar", x="name", y="time", sort="time"')
    assert (bars.x.names, bars.y.unit) == (("orjson", "json", "ujson"), "µs")
    assert [(p.x, p.y, p.error, p.y_cell.text) for p in bars.points] == [
        (0, 250, 0, "250"),
        (1, 1500, 100, "1,500 ± 100"),
    ]


def test_errors_from_a_column_or_none():
    asked = chart('kind="bar", x="name", y="time", error="sd", y_unit="ms"')
    assert (asked.y.unit, [(p.y, p.error) for p in asked.points]) == (
        "ms",
        [(1.5, 0.2), (0.25, 0.025)],
    )
    assert not any(point.error for point in chart('x="size", y="time", error=false').points)


def test_only_bars_are_never_logarithmic_unasked():
    assert chart('x="name", y="size"').y.log
    bars = chart('kind="bar", x="size", y="size"')
    assert (bars.x.names, bars.y.log) == (("10", "2000", "300000"), False)
    assert chart('kind="bar", x="name", y="size", log=true').y.log


def test_a_scatter_plot_names_its_dots_and_may_have_text_on_either_axis():
    dots = chart('kind="scatter", x="lr", y="peak", series="lr"')
    assert [(p.name, p.series) for p in dots.points] == [
        ("json", "lr = 0.1"),
        ("orjson", "lr = 0.1"),
        ("ujson", "lr = 0.01"),
    ]
    assert chart('kind="scatter", x="peak", y="name"').y.names == ("json", "orjson", "ujson")


def test_a_proof_without_a_record_leaves_room_for_its_chart_and_table():
    document, _ = rendered(
        '{% set r = proof("gpu")["s"] %}{{ r.chart("a", "b") }}{{ r.table() }}', ""
    )
    assert [type(node).__name__ for node in document.nodes] == ["Figure", "Missing"]
    assert (document.errors, document.nodes[0].content) == ((), None)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('x="name", y="time", kind="pie"', '"line", "bar" or "scatter"'),
        ('x="nome", y="time"', "which x= names. Did you mean 'name'"),
        ('x="size", y="name"', "y= needs numbers, and 'name' has 'json'"),
        ('x="name", y=["time", "peak"]', "cannot hold both 1.5 ms and 3 MB"),
        ('x="name", y="time", y_unit="MB"', "It can be in ns, µs"),
        ('x="name", y="time", error="peak"', "3 MB in 'peak' cannot be the error of 1.5 ms"),
        ('x="name", y="time", error="name"', "error= needs numbers"),
        ('x="name", y=["size", "lr"], error="sd"', "a column for each y ('size', 'lr')"),
        ('x="lr", y="size", kind="bar"', "two points at lr = 0.1"),
        ('x="name", y="size", log="x"', "the x axis holds text"),
        ('x="name", y="size", horizontal=true', 'Add kind="bar"'),
        ('x="name", y="size", machines=["moon"]', "no record from 'moon'"),
    ],
)
def test_a_mistake_names_its_cause(arguments, words):
    (error,) = made(arguments).errors
    assert words in error.message


def test_a_nan_is_not_hidden():
    (error,) = made('x="n", y="loss"', "n,loss\n1,0.5\n2,nan\n3,0.4").errors
    assert "row 2 has nan in 'loss'" in error.message


def test_too_many_points_are_refused():
    (error,) = made('x="n", y="n"', "n\n" + "\n".join(map(str, range(501)))).errors
    assert "501 points" in error.message
