"""Rows from any source: picked, grouped, averaged, and linked to their true lines."""

import csv
import io
import json
import statistics

import pytest
from jinja2 import Environment

from drafts import rendered, run_of
from proofpress.values.data import written
from proofpress.values.rows import cells_of
from proofpress.values.serialising import from_json, to_json

ROWS = [
    {"name": name, "lr": lr, "seed": seed, "opt": "sgd", "acc": acc}
    for name, lr, seed, acc in [
        ("a", 0.1, 0, 0.95),
        ("b", 0.01, 0, 0.81),
        ("c", 0.1, 1, 0.978),
        ("d", 0.01, 1, 0.85),
        ("e", 0.1, 2, 0.964),
    ]
]
SOURCES = {
    "printed": "p['rows']",
    "repeated": "p.all('row')",
    "bare lines": "p.all()",
    "keyed lines": "p.grid('seed', 'opt')",
    "logged": "p.stderr.all('row')",
    "json": "p.file('out.json')['results']",
    "json lines": "p.file('out.jsonl')",
    "csv": "p.file('out.csv')",
    "tsv": "p.file('./out.tsv')",
}


def run_with(rows):
    def table(delimiter):
        text = io.StringIO()
        writer = csv.DictWriter(text, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()

    lines = list(map(json.dumps, rows))
    return run_of(
        "\n".join([f"rows={json.dumps(rows)}", *(f"row: {line}" for line in lines), *lines]),
        "\n".join(f"INFO:root:row: {line}" for line in lines),
        {
            "out.json": json.dumps({"note": ["]", {"}": 1}], "results": rows}, indent=1),
            "out.jsonl": "\n\n".join(lines),
            "out.csv": table(","),
            "out.tsv": table("\t"),
        },
    )


HERE = run_with(ROWS)
THERE = run_with([row | {"acc": round(row["acc"] - 0.5, 3)} for row in reversed(ROWS)])
CASES = [
    ("rows['c']['acc']", "0.978", "0.478"),
    ("rows[-1].acc", "0.964", "0.45"),
    ("rows[1:3][0].acc", "0.81", "0.35"),
    ("rows | length", "5", "5"),
    ("rows.where(lr='1e-1', seed=1)[0].acc", "0.978", "0.478"),
    ("rows.where({'name': ['a', 'b']}).column('acc') | sum", "1.76", "0.76"),
    ("rows.where(lr=rows[1].lr) | length", "2", "2"),
    ("rows.column('acc') | median", "0.95", "0.45"),
    ("rows | stdev(attribute='acc')", "0.0754", "0.0754"),
    ("rows.group('lr').where(lr=0.1)[0].acc.pm", "0.964 ± 0.014", "0.464 ± 0.014"),
    ("rows.group('opt', 'lr').column('acc') | min", "0.83", "0.33"),
    ("(rows.group(['lr']) | max(attribute='acc')).opt", "sgd", "sgd"),
    ("(rows | max(attribute='acc')).name", "c", "c"),
    ("(rows | sort(attribute='name', reverse=true)).where(lr=0.01)[0].acc", "0.85", "0.35"),
    ("(rows | sort(attribute='acc'))['b'].acc", "0.81", "0.31"),
    ("rows | map(attribute='acc') | mean", "0.910", "0.410"),
    ("(rows | selectattr('opt', 'eq', 'sgd')).column('acc') | max", "0.978", "0.478"),
]


def shown(source, run=HERE, **more):
    document, text = rendered(source, run, **more)
    assert document.errors == ()
    return text


def mistake(source, run=HERE):
    (error,) = rendered(source, run)[0].errors
    return error.message


def expression_of(typed, run=HERE):
    (value,) = rendered("{{ " + typed + " }}", run)[0].values
    return value.expression


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_every_source_gives_the_same_rows_in_any_run(source):
    page = f"{{% set rows = {source} %}}" + "".join(f"{{{{ {case[0]} }}}}" for case in CASES)
    document, _ = rendered(page, HERE)
    assert document.errors == ()
    for value, (typed, here, there) in zip(document.values, CASES, strict=True):
        revived = from_json(json.loads(json.dumps(to_json(value.expression))))
        found = [written(revived.evaluate({"p": run})) for run in (HERE, THERE)]
        assert (value.text, *found) == (here, here, there), typed
        assert next(revived.cited({"p": HERE})).place({"p": HERE}).text
    loop = f"{{% for row in {source}.where(lr=0.01) %}}{{{{ row.name }}}}{{% endfor %}}"
    assert shown(loop + f" {{{{ 'a' in {source} }}}} {{{{ 'z' in {source} }}}}") == "bd True False"


@pytest.mark.parametrize(
    ("source", "stream", "file"),
    [
        ("repeated", "output", ""),
        ("bare lines", "output", ""),
        ("logged", "stderr", ""),
        ("json", "file", "out.json"),
        ("json lines", "file", "out.jsonl"),
        ("tsv", "file", "out.tsv"),
    ],
)
def test_a_cell_knows_its_line(source, stream, file):
    runs = {"p": HERE}
    for row, cells in zip(
        ROWS, cells_of(expression_of(f"{SOURCES[source]} | list | length").inner, runs), strict=True
    ):
        (cited,) = cells["acc"].cited(runs)
        place = cited.place(runs)
        printed = [line.text for line in (HERE.stderr if stream == "stderr" else HERE.lines)]
        lines = HERE.files[file].decode().split("\n") if file else printed
        assert (place.stream, place.file) == (stream, file)
        assert str(row["acc"]) in lines[place.index] and str(row["acc"]) in place.text


def test_a_named_row_is_followed_where_another_run_has_it_elsewhere():
    document, _ = rendered("{% for r in p.file('out.csv') %}{{ r.acc }}{% endfor %}", HERE)
    first = document.values[0].expression
    assert (str(first), written(first.evaluate({"p": THERE}))) == ("out.csv['a']['acc']", "0.45")


def test_a_printed_table_is_rows_and_one_with_a_gap_gives_only_named_rows():
    whole = "    n    us\na   1  1.50\nb   2  2.50"
    assert shown("{{ p.grid('us')['b'].us }}", whole) == "2.50"
    assert shown("{{ p.grid('us').column('us') | mean }}", whole) == "2"
    gapped = whole.replace("\nb", "\n.. ..   ...\nb") + "\n\n[90 rows x 2 columns]"
    assert shown("{{ p.grid('us')['b']['us'] }}", gapped) == "2.50"
    for use in (".column('us')", " | length", "[1]", ".where(n=1)", ".table()", "['c']"):
        assert "rows left out" in mistake("{{ p.grid('us')" + use + " }}", gapped)


def test_a_group_has_means_and_what_its_rows_share():
    groups = shown("{{ p.file('out.csv').group('lr').data | tojson }}")
    assert json.loads(groups) == [
        {"lr": 0.1, "opt": "sgd", "acc": 0.964},
        {"lr": 0.01, "opt": "sgd", "acc": 0.83},
    ]
    assert shown("{{ p.file('out.csv').group('name')['d'].seed }}") == "1"


def test_blanks_are_passed_over_and_text_is_refused():
    run = run_of("", files={"m.csv": "k,a,b,c\nx,1,,nan\nx,,,1\nx,4,,1\ny,2,7,OOM"})
    page = "{% set m = p.file('m.csv') %}{% set a = m.column('a') %}"
    cases = "{{ a }} {{ a|mean }} {{ a|max }} {{ a|sum }} {{ a|sort }} {{ m.group('k').column('b')|max }}"
    assert shown(page + cases, run) == ("[1, null, 4, 2] 2.33 4 7 [1, 2, 4, null] 7")
    assert "is nan" in mistake(page + "{{ m.column('c')|mean }}", run)
    assert "'OOM' is not a number" in mistake(page + "{{ m[1:].column('c')|mean }}", run)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("rows.where(lr=0.5)", "no row has lr = 0.5. The values of lr are 0.1, 0.01."),
        ("rows.where(lr=0.01, seed=2)", "lr = 0.01 and seed = 2. The values of seed are 0, 1."),
        ("rows.where(lrr=0.1)", "no column 'lrr'. Did you mean 'lr'?"),
        ("rows.where()", "where(lr=0.1)"),
        ("rows.group('acx')", "Did you mean 'acc'"),
        ("rows.group('lr')[0].seed", "no 'seed'"),
        ("rows['acc']", "use .column('acc')"),
        ("rows[9]", "list of 5"),
        ("rows.group('opt', 'lr')['sgd']", "2 rows are named 'sgd'"),
        ("rows | mean", ".column('acc')"),
        ("rows[:1].column('acc') | stdev", "needs 2 or more numbers"),
        ("rows.where", "needs parentheses"),
        ("rows[0].acc.column('a')", "has no rows"),
        ("p.file('out.cvs')", "saved no file 'out.cvs'. Did you mean"),
        ("p.file('out.json').result", "Did you mean 'results'"),
    ],
)
def test_a_mistake_is_explained(typed, message):
    assert message in mistake("{% set rows = p.file('out.csv') %}{{ " + typed + " }}")


def test_a_key_comes_before_a_newer_member():
    names = "where group column table chart unit spread pm history".split()
    output = "o=" + json.dumps({name: [n, n] for n, name in enumerate(names)})
    page = " ".join(f"{{{{ p['o'].{name}[0] }}}}" for name in names)
    assert shown(page + " {{ p['o'].group('unit') | length }}", output) == "0 1 2 3 4 5 6 7 8 1"


def test_what_was_not_measured_stays_blank():
    typed = ["['o'].unit", ".file('a.csv').where(a=1).group('b').column('c') | mean", ".all()"]
    typed += [".stderr['a'].unit('s').pm", ".stderr.all('a') | median", ".file('a.json').a.spread"]
    page = "".join(f"{{{{ proof('gpu'){it} }}}}" for it in typed)
    assert shown(page) == "not measured" * len(typed)


def test_statistics_are_true_to_units_and_to_python():
    times = [900e-3, 1.1, 1.234567, 1.05]
    output = "t: 900 µs\nt: 1.1 ms\nt: 1.234567 ms\nt: 1.05 ms\nn: 1001\nn: 1002\nn: 1006"
    for name in ("mean", "median", "stdev"):
        found = shown(f"{{{{ (p.all('t') | {name}).to('ms').data }}}}", output)
        assert float(found) == pytest.approx(getattr(statistics, name)(times), rel=1e-12)
    assert shown("{{ p.all('n')[:2] | mean }} {{ [1, 2] | mean }}", output) == "1,001.5 1.5"
    assert "different things" in mistake("{{ p.all('t') | mean }}", "t: 1 ms\nt: 1 MB")


def test_a_sites_own_filter_wins():
    environment = Environment()
    environment.filters["mean"] = lambda items: "theirs"
    assert shown("{{ p['rows'] | mean }}", environment=environment) == "theirs"


@pytest.mark.parametrize(
    "prefix",
    [
        "",
        "INFO:root:",
        "WARNING:a.b:",
        "INFO: ",
        "[INFO] ",
        "2026-01-01 12:00:00,123 - train - INFO - ",
        "2026-01-01 12:00:00,123 INFO ",
        "2026-01-01 12:00:00,123 ",
        "2026-01-01 12:00:00,123 [INFO] ",
        "2026-01-01 12:00:00,123 INFO train: ",
        "2026-01-01T12:00:00Z:INFO:train:",
        "01/01/2026 12:00:00 - INFO - __main__ -   ",
        "2026-01-01 12:00:00.123 | INFO     | __main__:<module>:3 - ",
        "[2026-01-01 12:00:00,123][__main__][INFO] - ",
        "I0101 12:00:00.123456 140 train.py:12] ",
        "train - INFO - ",
    ],
)
def test_a_label_is_found_behind_a_logs_prefix(prefix):
    run = run_of("", "\n".join(prefix + it for it in ("val acc: 0.8", "acc=0.9", "took 5 s")))
    page = "{{ p.stderr['acc'] }} {{ p.stderr['val acc'] }} {{ p.stderr['took'] }}"
    assert shown(page + " {{ 'acc' in p.stderr }} {{ 'f1' in p.stderr }}", run) == (
        "0.9 0.8 5 s True False"
    )


def test_a_label_in_the_wrong_place_gets_a_hint():
    run = run_of('n: 1\n{"loss": 2}', "INFO:root:acc: 0.9")
    assert "use p.stderr['acc']" in mistake("{{ p['acc'] }}", run)
    assert "use p['n']" in mistake("{{ p.stderr['n'] }}", run)
    assert "use p.grid('loss')" in mistake("{{ p.all('loss') }}", run)
    assert "Did you mean 'acc'?" in mistake("{{ p.stderr['ac'] }}", run)


def test_jinjas_groupby_takes_text_and_numbers():
    output = 'rows: [{"k": "b", "v": 2}, {"k": "a", "v": 1}, {"k": "B", "v": 2}]'
    loop = '{% for key, rows in p["rows"]|groupby(by) %}{{ key }}={{ rows|sum("v") }} {% endfor %}'
    assert rendered(loop, output, by="k")[1].split() == ["a=1", "b=4"]
    assert rendered(loop, output, by="v")[1].split() == ["1=1", "2=4"]
