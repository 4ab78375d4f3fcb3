"""CSV and JSON files as people save them read like clean ones, or the error names the cause."""

import gc
import io
import json
import time
import weakref

import pandas
import pytest

from drafts import rendered, run_of
from proofpress.errors import ProofpressError
from proofpress.values import saved
from proofpress.values.data import Number, Text, written
from proofpress.values.rows import cells_of
from proofpress.values.sources import saved_file
from proofpress.writers.streams import lines_of

CLEAN = "name,acc,time\nréseau,0.95,12.5 µs\nbig net,0.8,1250 µs\n"
FRAME = pandas.read_csv(io.StringIO(CLEAN), dtype=str)
SEMICOLONS = CLEAN.replace(",", ";")
AS_SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "csv.writer on Windows": CLEAN.replace("\n", "\r\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": FRAME.map(lambda it: it.replace(".", ",")).to_csv(index=False),
    "sep=": "sep=;\n" + SEMICOLONS,
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "title": "Results, March\n\n" + CLEAN,
    "padded title": "Results;;\n;;\n" + SEMICOLONS,
    "comments": "# a, b, c\n" + CLEAN + "# done\n# and,,\n",
    "NumPy's header": "# " + CLEAN,
    "pandas' index": FRAME.to_csv(),
    "all quoted": FRAME.to_csv(index=False, quoting=1),
    "padded": CLEAN.replace(",", " ,  "),
    "empty columns": "," + CLEAN.replace("\n", ",\n,"),
    "header again": CLEAN.replace("big", "name,acc,time\nbig"),
    "no last newline": CLEAN.rstrip(),
}


def read(content, name="f.csv"):
    runs = {"p": run_of("", files={name: content})}
    return saved_file("p", name, runs["p"]), runs


def column(text):
    rows, runs = read(text)
    return [row["v"] for row in rows.found(runs)]


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_it_reads_like_a_clean_file_and_keeps_its_lines(content):
    (rows, runs), (clean, clean_runs) = read(content), read(CLEAN)
    assert rows.found(runs) == clean.found(clean_runs)
    place = next(cells_of(rows, runs)[1]["time"].cited(runs)).place(runs)
    assert "1250 µs" in lines_of(runs["p"], "file", "f.csv")[place.index]


def test_a_cell_after_a_quoted_line_break_is_on_the_next_line():
    rows, runs = read('a,note,b\n1,"two\nlines",2\n3,x,4\n')
    cells = [row[key] for row in cells_of(rows, runs) for key in "ab"]
    assert [next(cell.cited(runs)).place(runs).index for cell in cells] == [1, 2, 3, 3]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ('k,v\na,"1,234"\nb,"1,234,567.5"', [1234, 1234567.5]),
        ("k;v\n0,5;1,234", [1.234]),
        ("k;v\n0.5;1,234", [1234]),
        ("k;v\na;1.234", [1.234]),
        ("k;v\na;1.234,5\nb;1.234", [1234.5, 1234]),
        ("k;v\n0,5;1.250.000\n0,5;12.000", [1250000, 12000]),
        ("k;v\na;1\u202f234,5\nb;-1,5E-03", [1234.5, -0.0015]),
        ("v\n96.4%\ntensor(0.25)\n1 ± 0.1", [96.4, 0.25, 1]),
    ],
)
def test_numbers_as_they_are_spelled(text, amounts):
    assert [float(number.amount) for number in column(text)] == amounts


@pytest.mark.parametrize(
    "text",
    ["k;v\na;1,234", "k;v\n0,5;1.234", "v\n3 of 10", "v\n1 min 3 s", "v\n2026-01-05", "v\n1.2.3"],
)
def test_what_is_in_doubt_is_text_that_says_why(text):
    (datum,) = column(text)
    assert isinstance(datum, Text) and datum.why_no_number
    assert text.endswith(datum.text)


def test_mixed_units_truths_and_a_named_index():
    assert list(map(written, column("v\n1 ms\n2 s\nTRUE\nnan"))) == ["1 ms", "2 s", "True", "nan"]
    run = run_of(
        "",
        files={
            "f.csv": FRAME.iloc[::-1].to_csv(),
            "g": FRAME.set_index("name").rename_axis(None).to_csv(),
        },
    )
    page = "{{ p.file('f.csv')['big net'].acc }} {{ p.file('g')['big net'].time.to('ms') }}"
    assert rendered(page, run)[1] == "0.8 1.25 ms"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.csv", "", "f.csv: it is empty"),
        ("f.csv", b"PK\3\4\0\0\xff", "is not text"),
        ("f.csv", "1,2.5\n3,4.5", "line 1 has only numbers"),
        ("f.csv", "a,b\nx,1,2\ny,3,4", "neither is a sure header"),
        ("f.csv", "a,b\n1,2\n3,4\n5,6,7", "line 4 has 3"),
        ("f.csv", CLEAN + "Measured in March", "Start a note with #"),
        ("f.csv", 'a,b\n1,"2\n3,4', "line 2 opens a quote"),
        ("f.csv", "a,a\n1,2", "two columns are named 'a'"),
        ("f.csv", "a,,b\n1,2,3", "column 2 has no name"),
        ("f.csv", "a," * 3000, "may have 2000"),
        ("f.json", '{\n "a": 1,\n}', "f.json: line 3 is not JSON"),
        ("f.jsonl", '{"a": 1}\n{"a": ', "line 2 is not JSON"),
        ("f.json", "[" * 100_000, "nested too deep"),
        ("f.json", "[" * 200 + "]" * 200, "nested over 100"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_a_fault_is_named(name, content, message):
    expression, runs = read(content, name)
    with pytest.raises(ProofpressError, match=message):
        expression.found(runs)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(saved, "LARGEST_CITED_MB", 0.00001)
    (error,) = rendered("{{ p.file('f.csv')[0] }}", read(CLEAN)[1]["p"])[0].errors
    assert "a cited file may have" in error.message


def test_a_total_row_is_cited_by_name_and_never_summed():
    run = read("step,t\nload,1\ntrain,3\nTotal,4")[1]["p"]
    page = "{% set f = p.file('f.csv') %}{{ f['Total'].t }} {{ f[:-1].column('t') | mean }}"
    assert rendered(page, run)[1] == "4 2"
    for use in ("f.column('t') | mean", "f | sum(attribute='t')"):
        (error,) = rendered(page + "{{ " + use + " }}", run)[0].errors
        assert "rows[:-1]" in error.message


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_each_part_of_json_is_on_its_line(indent):
    document = {"a]": [[], {}, '",:', [10.5, {"b": 11.5}]], "0": 12.5, "c": {"a]": 13.5}}
    text = "\n" + json.dumps(document, indent=indent)
    whole, runs = read(text.replace("\n", "\r\n").encode("utf-8-sig"), "f.json")
    for path in [("a]", 3, 0), ("a]", -1, 1, "b"), (0,), ("c", "a]")]:
        part = whole.at(*path)
        number = part.evaluate(runs)
        assert isinstance(number, Number)
        assert number.printed in text.split("\n")[part.place(runs).index]


def test_versions_are_told_apart():
    run = read("torch version,t\n2.1,1\n2.10,5")[1]["p"]
    page = "{% set f = p.file('f.csv') %}{{ f.group('torch version') | length }} {{ f['2.10'].t }}"
    assert rendered(page, run)[1] == "2 5"


def test_what_was_read_goes_with_its_run():
    run = read(CLEAN)[1]["p"]
    assert (
        rendered("{{ p.file('f.csv').where(name='big net').column('acc')|mean }}", run)[1] == "0.8"
    )
    alive = weakref.ref(run)
    del run
    gc.collect()
    assert alive() is None


def test_a_long_file_is_never_read_cell_by_cell():
    text = "step,lr,acc\n" + "".join(f"{n},0.{n % 2 + 1},{n}.5\n" for n in range(100_000))
    page = (
        "{% set f = p.file('f.csv') %}{{ f[-1].acc }} {{ f.where(step=7)[0].acc }} {{ f|length }} "
    )
    page += "{{ f.column('acc') | mean }} {{ f.group('lr')[0].acc.pm }} {{ (f | max(attribute='acc')).step }}"
    began = time.process_time()
    shown = rendered(page, read(text)[1]["p"])[1]
    assert time.process_time() - began < 3
    assert shown == "99999.5 7.5 100000 50,000 50,000 ± 29,000 99999"
