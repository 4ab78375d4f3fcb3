"""JSON as rows, as pandas really writes it."""

import pandas
import pytest

from drafts import run_of
from proofpress.errors import ProofpressError
from proofpress.values.data import written
from proofpress.values.expressions import Citation
from proofpress.values.json_rows import rows_of

FRAME = pandas.DataFrame({"us": [1.5, 2.5, 3.5], "n": [4, 5, 6]}, index=["a", "b", "c"])


def table(text):
    runs = {"p": run_of(f"t={text}")}
    rows = rows_of(Citation("p", "t").evaluate(runs))
    for row in rows:
        for key, (path, datum) in row.items():
            assert not key or Citation("p", "t", path=path).evaluate(runs) == datum
    return [{key: written(entry.datum) for key, entry in row.items()} for row in rows]


@pytest.mark.parametrize("orient", ["split", "index", "records", "table"])
def test_each_number_stays_in_its_row_and_column(orient):
    rows = table(FRAME.to_json(orient=orient))
    assert [(row["us"], row["n"]) for row in rows] == [("1.5", "4"), ("2.5", "5"), ("3.5", "6")]
    assert orient == "records" or [row.get("", row.get("index")) for row in rows] == ["a", "b", "c"]


def test_a_series_and_a_plain_index():
    assert table(FRAME["n"].to_json(orient="split"))[1] == {"": "b", "n": "5"}
    assert table(FRAME.reset_index(drop=True).to_json(orient="split"))[0] == {"us": "1.5", "n": "4"}
    assert table(FRAME.to_json(orient="columns"))[1] == {"": "n", "a": "4", "b": "5", "c": "6"}


def test_columns_that_only_have_such_names_stay_columns():
    assert table('{"columns": [1, 2], "data": [3, 4]}')[1] == {"columns": "2", "data": "4"}


def test_two_columns_of_one_name_are_an_error():
    with pytest.raises(ProofpressError, match="its own name"):
        table(FRAME.set_axis(["x", "x"], axis=1).to_json(orient="split"))
