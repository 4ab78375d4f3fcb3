"""Tables that real libraries print are read back as they were, or refused; never misread."""

import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest
from rich import box
from rich.console import Console
from rich.table import Table

from proofpress.errors import ProofpressError
from table_cases import ROUNDS, case, read_back

PRINTED = json.loads(
    (Path(__file__).parents[1] / "fixtures/tables/printed.json").read_text(encoding="utf-8")
)
BOXES = "HEAVY_HEAD ROUNDED ASCII ASCII2 DOUBLE SQUARE MINIMAL SIMPLE SIMPLE_HEAD MARKDOWN".split()


def frame_of(made):
    return pd.DataFrame(made.rows, columns=made.columns)


def numbered(made):
    return ["", *made.columns], [[n, *row] for n, row in enumerate(made.rows)]


def pandas_print(made, seed):
    return frame_of(made).to_string(), numbered(made)


def pandas_by_width(made, seed):
    with pd.option_context("display.unicode.east_asian_width", True):
        return pandas_print(made, seed)


def pandas_without_index(made, seed):
    return frame_of(made).to_string(index=False), (made.columns, made.rows)


def pandas_named_index(made, seed):
    return frame_of(made).set_index(made.columns[0]).to_string(), (made.columns, made.rows)


def pandas_unnamed_index(made, seed):
    frame = frame_of(made).set_index(made.columns[0]).rename_axis(None)
    return frame.to_string(), (["", *made.columns[1:]], made.rows)


def pandas_two_levels(made, seed):
    columns = ["split", *made.columns]
    rows = [[split, *row] for split in ("train", "held out") for row in made.rows]
    return pd.DataFrame(rows, columns=columns).set_index(columns[:2]).to_string(), (columns, rows)


def pandas_wrapped(made, seed):
    return frame_of(made).to_string(line_width=25 + seed % 20), numbered(made)


def pandas_aggregated(made, seed):
    name, column = made.columns[:2]
    frame = frame_of(made).groupby(name, sort=False).agg({column: ["min", "max"]})
    rows = [[row[0], row[1], row[1]] for row in made.rows]
    return frame.to_string(), ([name, f"{column} min", f"{column} max"], rows)


def pandas_pivoted(made, seed):
    frame = frame_of(made).set_index(made.columns[0]).rename_axis(columns="metric")
    return frame.to_string(), (made.columns, made.rows)


def rich_table(made, seed, width=200):
    table = Table(box=getattr(box, BOXES[seed % len(BOXES)]), show_lines=seed % 7 == 0)
    for place, column in enumerate(made.columns):
        table.add_column(column, justify="right" if place and seed % 3 else "left")
    for row in made.rows:
        table.add_row(*map(str, row))
    console = Console(file=io.StringIO(), width=width)
    console.print(table)
    return console.file.getvalue(), (made.columns, made.rows)


def rich_wrapped(made, seed):
    words = "with many more words " * 3 + "after it"
    rows = [[f"{words} {row[0]}", *row[1:]] for row in made.rows]
    return rich_table(made._replace(rows=rows), seed, width=80)


def delimited(made, seed):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=",\t;"[seed % 3], lineterminator="\n")
    writer.writerows([made.columns, *made.rows])
    return text.getvalue(), (made.columns, made.rows)


def f_strings(made, seed):
    lines = (
        f"{name:<{10 + seed % 8}}" + "".join(f"  {cell:>9}" for cell in cells)
        for name, *cells in [made.columns, *made.rows]
    )
    return "\n".join(lines), (made.columns, made.rows)


@pytest.mark.fuzz
@pytest.mark.parametrize(
    "printer",
    [
        pandas_print,
        pandas_by_width,
        pandas_without_index,
        pandas_named_index,
        pandas_unnamed_index,
        pandas_two_levels,
        pandas_wrapped,
        pandas_aggregated,
        pandas_pivoted,
        rich_table,
        rich_wrapped,
        delimited,
        f_strings,
    ],
)
def test_a_printed_table_is_read_back(printer):
    refused = []
    for seed in range(ROUNDS):
        made = case(seed)
        text, expected = printer(made, seed)
        lines = made.among_other_lines(text)
        try:
            assert read_back(lines, expected[0][-1]) == expected, "\n".join(lines)
        except ProofpressError as error:
            refused.append("\n".join([*lines, str(error)]))
    # Now and then two columns are one space apart in every line, and could be one.
    assert len(refused) <= ROUNDS // 30, refused[0]


@pytest.mark.parametrize("library", ["tabulate", "polars"])
def test_saved_tables_are_read_back(library):
    for seed, lines in enumerate(PRINTED[library]):
        made = case(seed)
        found = read_back(made.among_other_lines("\n".join(lines)), made.columns[1])
        assert found == (made.columns, made.rows), "\n".join(lines)
