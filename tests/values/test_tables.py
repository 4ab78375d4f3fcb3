"""Printed tables: what is special in each kind, what is refused, and how one is picked."""

import io
import json
import random
import time
from pathlib import Path

import pandas as pd
import pytest
from rich.console import Console
from rich.table import Table

from drafts import rendered
from proofpress.errors import ProofpressError
from proofpress.values.data import Text
from proofpress.values.tables import all_tables, find_table
from table_cases import ROUNDS, read_back

FIXTURES = Path(__file__).parents[1] / "fixtures/tables"
PRINTED = json.loads((FIXTURES / "printed.json").read_text(encoding="utf-8"))
SPECIAL = PRINTED["special"]


def shown(source, lines):
    document, plain = rendered(source, "\n".join(lines))
    return " ".join([plain, *(error.message for error in document.errors)]).strip()


def by_rich(rows, width, **options):
    table, console = Table(*rows[0], **options), Console(file=io.StringIO(), width=width)
    for row in rows[1:]:
        table.add_row(*row)
    console.print(table)
    return console.file.getvalue().split("\n")


def test_scikit_learns_report():
    columns, rows = read_back(SPECIAL["report"], "precision")
    assert columns == ["", "precision", "recall", "f1-score", "support"]
    assert rows[1] == ["猫", 0.67, 1.0, 0.8, 2]
    assert rows[3] == ["accuracy", None, None, 0.8, 5]
    assert shown("{{ p.grid('recall')['macro avg']['f1-score'] }}", SPECIAL["report"]) == "0.82"
    names = [row[0] for row in read_back(SPECIAL["report of some labels"], "support")[1]]
    assert names == [1, 2, "micro avg", "macro avg", "weighted avg"]


def test_a_saved_table_of_pytorchs_profiler():
    lines = (FIXTURES / "profiler.txt").read_text(encoding="utf-8").split("\n")
    row = next(line for line in lines if " aten::mm " in line).split()
    page = (
        "{% set mm = p.grid('Self CPU')['aten::mm'] %}{{ mm['Self CPU %'] }} {{ mm['Self CPU'] }}"
    )
    assert shown(page, lines) == f"{row[1]} {row[2][:-2]} {row[2][-2:].replace('u', 'µ')}"
    assert shown("{{ p.grid('Name')['aten::mm']['CPU Mem'].to('B') }}", lines) == "16,384 B"


@pytest.mark.slow
def test_pytorchs_profiler():
    import torch

    with torch.profiler.profile(profile_memory=True) as profile:
        torch.ones(64, 64) @ torch.ones(64, 64)
    events = profile.key_averages()
    grid = find_table(events.table(row_limit=-1).split("\n"), "Self CPU")
    assert len(grid.rows) == len(events)
    for row, event in zip(grid.rows, events, strict=True):
        total = row["CPU total"].datum
        assert (str(row["Name"].datum), row["# of Calls"].datum.amount) == (event.key, event.count)
        scale = {"µs": 1, "ms": 1e3, "s": 1e6}[str(total.unit)]
        assert total.amount * scale == pytest.approx(event.cpu_time_total, rel=1e-3, abs=1e-3)


def test_describe_dates_and_an_index_of_unnamed_levels():
    frame = pd.DataFrame({"at": pd.to_datetime(["2026-01-02 10:30"] * 3), "x": [1.0, 2.0, 6.0]})
    assert read_back(str(frame).split("\n"), "x")[1][2] == [2, "2026-01-02 10:30:00", 6.0]
    described = str(frame[["x"]].describe()).split("\n")
    assert shown("{{ p.grid('x')['50%']['x'] }}", described) == "2.000000"
    frame.index = pd.MultiIndex.from_tuples([("a", "p"), ("a", "q"), ("b", "p")])
    assert [row[0] for row in read_back(str(frame).split("\n"), "x")[1]] == ["a p", "a q", "b p"]


@pytest.mark.parametrize(
    "lines",
    [
        str(pd.DataFrame({"square": [n * n for n in range(100)]})).split("\n"),
        SPECIAL["long polars"],
        ["n   square", "0   0", "2   4", "... ...", "29  841"],
        ["| n | square |", "|---|---|", "| 2 | 4 |", "| ... | ... |", "| 29 | 841 |"],
    ],
)
def test_a_table_with_rows_left_out_gives_no_mean_or_count(lines):
    assert shown("{{ p.grid('square')['2']['square'] }}", lines) == "4"
    for use in ("|length", ".column('square')|mean", "[6]['square']", ".table()"):
        assert "rows left out" in shown(f"{{{{ p.grid('square'){use} }}}}", lines)


def test_columns_that_were_left_out_are_told():
    wide = str(pd.DataFrame([range(40)], columns=[f"c{n}" for n in range(40)])).split("\n")
    assert read_back(wide, "c39")[1][0][-1] == 39
    with pytest.raises(ProofpressError, match=r"columns left out.*to_string"):
        find_table(wide, "c20")
    with pytest.raises(ProofpressError, match="set_tbl_cols"):
        find_table(SPECIAL["wide polars"], "column_5")
    assert [row[-1] for row in read_back(SPECIAL["wide polars"], "text")[1]] == [11.5, "null"]


def test_wrapped_cut_and_blank_cells():
    long = "a few words that are too long for one line"
    assert read_back(SPECIAL["wrapped grid"], "n")[1] == [[long, 1], ["b", 2]]
    assert read_back(SPECIAL["blank cells"], "x")[1] == [["a", None, 1], ["b", 2.5, None]]
    lines = by_rich([["name", "count"], [long, "12345678901234567890"], ["b", "2"]], 30)
    first, second = find_table(lines, "count").rows
    assert str(first["name"].datum) == long
    assert isinstance(first["count"].datum, Text) and "cut" in first["count"].datum.why_no_number
    assert lines[second["count"].line].startswith("│ b ")
    rows = [["group", "x"], ["a", "1.5"], ["", "2.5"]]
    assert read_back(by_rich(rows, 80), "x")[1] == [["a", 1.5], [None, 2.5]]
    wrapped = ["| name | time |", "+------+------+", "| long | 12.5 |", "| name | ms   |"]
    assert str(find_table(wrapped, "time").rows[0]["time"].datum) == "12.5 ms"


def test_titles_headings_of_two_lines_and_blank_texts():
    boxed = ["+-------+", "|   T   |", "+---+---+", "| a | b |", "+---+---+", "| 1 | 2 |"]
    assert read_back(boxed, "b") == (["a", "b"], [[1, 2]])
    ruled = ["Results", "m      time", "       (ms)", "---  ------", "a         1"]
    assert read_back(ruled, "m") == (["m", "time (ms)"], [["a", 1]])
    noted = str(pd.DataFrame({"v": [1, 2], "note": ["", "ok"]})).split("\n")
    assert read_back(noted, "v")[1] == [[0, 1, None], [1, 2, "ok"]]


def test_markdown_as_people_type_it():
    lines = ["name | **acc**", "--- | ---:", r"`a\|b` | **0.9**", "c | -"]
    assert read_back(lines, "acc") == (["name", "acc"], [["a|b", 0.9], ["c", "-"]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,acc\na,0.5\nb,1,234", "line 3 does not fit"),
        ("name,acc\na,0.5\nsaved the model\nb,0.7", "go on after line 3"),
        ("name;acc\na;0,5\nb;1,234", "decimal commas"),
        ("epoch  acc\n1      0.5\n2      0.7\nBest epoch  2", "line 4 does not fit"),
        ("name,acc,acc\na,1,2", "two of its columns"),
        ("name   acc\na      0.5\nsaved the model\nb      0.7", "go on after line 3"),
        ("name   acc\na      0.5\nlonger_name 0.6\nb      0.7", "line 3 does not fit"),
        ("name   acc   n\na      0.5 7   1\nb      0.7 8   2", "not stand clearly"),
        ("| name | acc |\n|---|---|\n| a | 1 |\n| b | 2 | 3 |", "line 4 does not fit"),
        ("| name | acc |\n|---|---|\n| a | 1 |\nwarning\n| b | 2 |", "go on after line 4"),
        ("name  acc\n----  ---\na       1\nsomething\nb       2", "go on after line 4"),
        ("\n".join(by_rich([["name", "acc"], ["first", "1"], ["other", ""]], 80)), "line 5 could"),
    ],
)
def test_a_table_in_doubt_is_an_error(text, cause):
    with pytest.raises(ProofpressError, match=f"line 1 of the output cannot be read: .*{cause}"):
        find_table(text.split("\n"), "acc")


@pytest.mark.parametrize(
    "printer",
    [
        str,
        lambda frame: frame.to_string(index=False),
        lambda frame: frame.to_csv(index=False, lineterminator="\n").strip(),
        lambda frame: "\n".join(by_rich([frame.columns, *frame.astype(str).values], 80)).strip(),
    ],
)
def test_tables_that_follow_each_other_are_told_apart(printer):
    first = pd.DataFrame({"name": ["a", "b"], "acc": [0.1, 0.2], "one": [1, 2]})
    second = pd.DataFrame({"name": ["c", "d"], "acc": [0.3, 0.4], "two": [3, 4]})
    lines = f"{printer(first)}\n{printer(second)}".split("\n")
    with pytest.raises(ProofpressError, match=r"2 printed tables .* \.grid\('acc', 'one'\)"):
        find_table(lines, "acc")
    assert shown("{{ p.grid('acc', 'two').column('acc')|join(' ') }}", lines) == "0.3 0.4"
    assert shown("{{ p.grid('acc', index=0).column('acc')|join(' ') }}", lines) == "0.1 0.2"
    assert "no table at index=2" in shown("{{ p.grid('acc', index=2) }}", lines)


def test_labels_and_logs_are_no_tables():
    text = """
size:   100
time:   3 ms

epoch 1 | loss 0.5 | acc 0.8
epoch 2 | loss 0.4 | acc 0.9
Hello, world
took 3 s, in all
-------
a=1,b=2
a=3,b=4
"""
    assert all_tables(text.split("\n")) == []


@pytest.mark.fuzz
def test_damaged_tables_never_crash():
    tables = [*PRINTED["tabulate"], *PRINTED["polars"], *SPECIAL.values()]
    tables.append(str(pd.DataFrame({"a": [1, 2], "b": [3, 4]}).set_index("a")).split("\n"))
    for seed in range(ROUNDS * 5):
        rng = random.Random(seed)
        lines = [*rng.choice(tables), *rng.choice(tables)]
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(lines))
            cut = rng.randint(0, len(lines[at]))
            junk = rng.choice(["", " ", "  ", "|", "│", "…", "猫", "\t", '"', "--- ", " \\"])
            lines[at] = rng.choice(
                [lines[at][:cut] + junk, junk + lines[at][cut:], rng.choice(lines)]
            )
        for table in all_tables(lines[: rng.randint(0, len(lines) * 2)]):
            assert table.doubt or all(len(row) == len(table.columns) for row in table.rows)


@pytest.mark.parametrize("line", ["a  b", "  a  b", "a | b", "a,b", "---  ---", "-" * 5000 + "x"])
def test_time_grows_with_the_length_of_the_output(line):
    start = time.process_time()
    assert all_tables([line] * (10_000 // len(line) + 10)) is not None
    assert time.process_time() - start < 2


@pytest.mark.parametrize("note", ["ends ", "two  spaces", "note:"])
@pytest.mark.parametrize("index", [True, False])
def test_odd_text_in_a_cell_never_ends_a_table_silently(note, index):
    frame = pd.DataFrame({"acc": [0.25, 0.75, 0.55], "note": ["x y", note, "ok"]})
    table = all_tables(frame.to_string(index=index).split("\n"))[0]
    assert table.doubt or len(table.rows) == 3


@pytest.mark.parametrize(("last", "count"), [("0.75", 2), ("         Results", 1), ("done", 1)])
def test_the_last_line_under_a_rule(last, count):
    lines = ["  acc       loss", "-----  ---------", "0.25         1.5", last]
    assert len(find_table(lines, "acc").rows) == count
