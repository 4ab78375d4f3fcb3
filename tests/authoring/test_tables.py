"""What a table's cells say, which are best, and what a wrong argument is told."""

import json

import pytest

from drafts import rendered, run_of
from proofpress.document.nodes import Table
from proofpress.values.data import written
from proofpress.values.serialising import from_json, to_json
from sites import REPO

TIMES = """\
name,time,year
json,1.2345678912 ± 0.0412345678 ms,2021
orjson,181.23456789 ± 9.1234567891 µs,2024
msgspec,193.45678912 ± 4.5678912345 µs,2023
"""


def made(call, csv):
    run = run_of("", files={"t.csv": csv})
    document, _ = rendered(f'{{{{ p.file("t.csv").{call} }}}}', run)
    return document, run


def table(arguments, csv=TIMES, picked=""):
    document, _ = made(f"{picked}table({arguments})", csv)
    assert document.errors == ()
    (node,) = document.nodes
    assert isinstance(node, Table)
    return node


def column(node, place):
    return [cell if isinstance(cell := row[place], str) else cell.text for row in node.rows]


@pytest.mark.parametrize(
    ("cells", "arguments", "expected"),
    [
        ("0.9048888889 0.30000000000000004 0.950", "", "0.905 0.3 0.950"),
        ("0.9048888889 1e-4 1.23456789e-9 7", "", "0.905 1e-4 1.23e-9 7"),
        ("2024 1234567 0 0.904889 1234567.125", "", "2024 1234567 0 0.904889 1234567.125"),
        ("0.99912345678 0.99945678912", "", "0.9991 0.9995"),
        ("18.123456789 1456.7891234", "", "18.1 1,456.8"),
        ("123456.789123456 0.000012345678", "", "123,457 0.0000123"),
        ("0.7999999999999999 0.9999999999999999 -0.1234567891", "", "0.8 1 -0.123"),
        ("0.90489 0.95 0.000012345", "digits=3", "0.905 0.950 0.0000123"),
        ("2021 2024", "digits=2", "2021 2024"),
        ("0.1 0.001", "digits=3", "0.1 0.001"),
        ("2021 0.1", 'digits={"v": 2}', "2,000 0.10"),
        ("0.9648 0.5", 'units={"v": "%"}', "96.48% 50%"),
        ("1.5 nan", "", "1.5 nan"),
    ],
)
def test_digits(cells, arguments, expected):
    assert column(table(arguments, "v\n" + "\n".join(cells.split())), 0) == expected.split()


@pytest.mark.parametrize(
    ("cells", "arguments", "expected"),
    [
        ("1.50 ms|950 µs", "", "1,500 µs|950 µs"),
        ("950 ms|2 min|1 h", "", "0.950 s|120 s|3,600 s"),
        ("512 MiB|2 GiB|9 KiB", 'units={"v": "MiB"}', "512 MiB|2,048 MiB|0.00879 MiB"),
        ("2 min|0.1234567891 s", 'units={"v": "s"}', "120 s|0.123 s"),
        ("1500 ms|2000 ms", "", "1500 ms|2000 ms"),
        ("0.0000123456789 s|0.000234567891 s", "", "12.3 µs|234.6 µs"),
        ("1234.5 µs|2 s", 'units={"v": "ms"}', "1.2345 ms|2,000 ms"),
        ("0.25|0.0004", 'units={"v": "s to ms"}', "250 ms|0.4 ms"),
        (
            "64.4 ± 8.90 ns|12 ± 0.31 ns|1.50 ± 0.2 ns",
            "",
            "64.4 ± 8.9 ns|12 ± 0.3 ns|1.50 ± 0.2 ns",
        ),
        ("1594 ns|1.833 µs|12 ns", "", "1,594 ns|1,833 ns|12 ns"),
        ("2 ms|5 MB|7", "", "2 ms|5 MB|7"),
        ("12.5 ms ± 300 µs|10.0 ms ± 2%", "", "12.5 ± 0.3 ms|10.0 ± 0.2 ms"),
        ("0.96412345678 ± 0.00041234567|0.9 ± 0.0123456789", "", "0.9641 ± 0.0004|0.9000 ± 0.0123"),
        ("12.3456 ± 0.0041 s|1456.7 ± 29.1 s", "digits=3", "12.3 ± 0.004 s|1,460 ± 30 s"),
    ],
)
def test_units_and_spreads(cells, arguments, expected):
    assert column(table(arguments, "v\n" + cells.replace("|", "\n")), 0) == expected.split("|")


def test_a_benchmark_is_sorted_marked_and_compared():
    node = table('sort="time", best={"time": "min"}, relative="json", units={"time": "µs"}')
    assert column(node, 0) == ["orjson", "msgspec", "json"]
    assert column(node, 1) == ["181 ± 9 µs", "193 ± 5 µs", "1,235 ± 41 µs"]
    assert (node.titles[3], column(node, 3)) == ("time vs json", ["0.15×", "0.16×", "1.00×"])
    assert node.best == {(0, 1), (1, 1)}
    assert "within their spread" in node.note
    assert node.rows[0][1].unrounded == "181.23456789 ± 9.1234567891 µs"
    assert node.rows[0][3].unrounded.startswith("0.146800001")


def test_every_cell_is_an_expression_that_other_runs_can_answer():
    document, run = made('table(digits=2, units={"time": "ms"}, relative={"time": "json"})', TIMES)
    (node,) = document.nodes
    reordered = "name,time,year\nmsgspec,1 s,1\norjson,4 s,1\njson,2 s,1"
    runs = [{"p": run}, {"p": run_of("", files={"t.csv": reordered})}]
    cells = [from_json(to_json(cell.expression)) for cell in node.rows[1][1::2]]
    answers = [[written(cell.evaluate(it)) for cell in cells] for it in runs]
    assert answers == [["0.18 ms", "0.15"], ["4,000 ms", "2.0"]]


def test_a_clear_winner_stands_alone_and_equals_share():
    clear = table('best={"time": "max", "year": "max"}')
    assert (clear.best, clear.note) == ({(0, 1), (1, 2)}, "")
    equal = table('best="min"', "k,v\na,1 s\nb,1000 ms\nc,2 s\nd,")
    assert (equal.best, equal.note) == ({(0, 1), (1, 1)}, "")


def test_the_ranges_of_repeats_decide_too():
    repeats = [f't={{"a": {a}, "b": {b}, "c": 30}}' for a, b in ((10, 14), (13, 12), (11, 15))]
    (node,) = rendered('{{ p.table("t", best="min") }}', repeats)[0].nodes
    assert node.best == {(0, 1), (1, 1)}


def test_a_group_shows_its_deviation_and_is_judged_by_it():
    rows = (
        "lr,seed,acc\n0.1,0,0.91\n0.1,1,0.95\n0.01,0,0.92\n0.01,1,0.93\n0.001,0,0.5\n0.001,1,0.52"
    )
    node = table('best="max", relative=0.001', rows, 'group("lr").')
    assert column(node, 0) == ["0.1", "0.01", "0.001"]
    assert column(node, 1) == ["0.930 ± 0.028", "0.925 ± 0.007", "0.510 ± 0.014"]
    assert node.best == {(0, 1), (1, 1)}
    assert column(node, 2) == ["1.82×", "1.81×", "1.00×"]


def test_a_deviation_is_not_shown_twice():
    rows = "name,mean,stdev,min\na,2.0 ± 0.5 ms,0.5 ms,1500 µs\nb,2.4 ± 0.1 ms,0.1 ms,2 ms"
    node = table("", rows)
    assert [cell.text for cell in node.rows[0][1:]] == ["2.0 ± 0.5 ms", "1.500 ms"]
    apart = table('["mean", "stdev"], best={"mean": "min"}', rows)
    assert [cell.text for cell in apart.rows[0]] == ["2.0 ms", "0.5 ms"]
    assert apart.best == {(0, 0), (1, 0)}


def test_a_tool_s_other_columns_wait_to_be_named():
    saved = (REPO / "tests/fixtures/benchmarks/made/pytest.json").read_bytes()
    source = '{% set b = p.benchmarks("b.json") %}{{ b.table() }}{{ b.table(["name", "rounds"]) }}'
    usual, chosen = rendered(source, run_of("", files={"b.json": saved}))[0].nodes
    assert (usual.titles, chosen.titles) == (("name", "mean", "median", "min"), ("name", "rounds"))
    assert " ± " in usual.rows[0][1].text
    assert len({cell.datum.unit for row in usual.rows for cell in row[1:]}) == 1


def test_sorting():
    rows = "v,t,k\nv10,2 s,a\nv9,,b\nV2,30 ms,a\nv1,nan,b"
    for sort, expected in {
        '"v"': "v1 V2 v9 v10",
        '"t"': "V2 v10 v9 v1",
        '"-t"': "v10 V2 v9 v1",
        '["-k", "v"]': "v1 v9 V2 v10",
    }.items():
        assert column(table(f"sort={sort}", rows), 0) == expected.split()


def test_rows_past_the_limit_count_too():
    rows = "n,v\n" + "\n".join(f"r{n},{n + 1}" for n in range(300))
    top = table('sort="-v", best={"v": "max"}, relative="r0"', rows)
    assert (column(top, 2)[0], top.best, top.rows_left_out) == ("300×", {(0, 1)}, 200)
    unsorted = table('best={"v": "max"}', rows)
    assert (unsorted.best, unsorted.note) == (set(), "The best is in a row that is not shown.")


def test_a_proof_takes_the_same_arguments_after_its_label():
    printed = "s=" + json.dumps([{"n": 1, "v": 0.126}, {"n": 2, "v": 0.5}])
    document, _ = rendered('{{ p.table("s", ["v"], "Words", digits=2, sort="-n") }}', printed)
    assert column(document.nodes[0], 0) == ["0.50", "0.13"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('["tim"]', "no 'tim', which columns= names. Did you mean 'time'? The columns are 'name'"),
        ('sort="-speed"', "no 'speed', which sort= names. The columns are 'name', 'time', 'year'"),
        ('units={"time": "MB"}', "It can be in ns, µs, ms, s, min, h."),
        ('units={"year": "ms"}', 'as in units={"year": "s to ms"}'),
        ('units={"name": "ms"}', "'name' has none. The columns of numbers are 'time', 'year'"),
        ('units="ms"', "units= takes a dict"),
        ("digits=0", "digits= takes a whole number from 1 to 30"),
        ('digits={"time": "3"}', "digits= takes a whole number"),
        ('best={"time": "lowest"}', 'takes "min" or "max"'),
        ('best="min"', "must say which column"),
        ('["name"], best={"time": "min"}', "which columns= leaves out"),
        ('sort="time", relative="pickle"', "The rows are 'json', 'orjson', 'msgspec'"),
    ],
)
def test_a_mistake_names_the_choices(arguments, words):
    (error,) = made(f"table({arguments})", TIMES)[0].errors
    assert words in error.message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('relative={"v": "a"}', "2 have 'a' in 'k'"),
        ('relative={"v": "b"}', "cannot divide by '0'"),
        ('best={"w": "min"}', "cannot compare 1 s with 2 MB"),
    ],
)
def test_what_cannot_be_compared_is_refused(arguments, words):
    (error,) = made(f"table({arguments})", "k,v,w\na,1,1 s\na,2,2 MB\nb,0,")[0].errors
    assert words in error.message
