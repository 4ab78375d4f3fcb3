"""Every expression that `proofpress run NAME` offers works, and gives what it shows beside it."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from drafts import rendered, run_of
from proofpress.cli.run import show_offers
from proofpress.project.script import Script
from proofpress.records.machine import Machine
from proofpress.records.record import Record
from proofpress.records.result import Result, State

FIXTURES = Path(__file__).parents[1] / "fixtures"
MADE = FIXTURES / "benchmarks/made"
PRINTED = json.loads((FIXTURES / "tables/printed.json").read_text(encoding="utf-8"))


@pytest.fixture
def offered(capsys):
    """The list for a run, once each of its expressions has been pasted into a page."""

    def offer(output="", stderr="", files=None):
        run = run_of(output, stderr, files)
        record = Record("p", "2026-01-01", Machine("cpu", 1, "os", "3"), {}, {}, (run,))
        show_offers([Result(Script("p", b""), State.CURRENT, record)])
        text = capsys.readouterr().out
        for glimpse, snippet in re.findall(r"  (\S(?:\S| (?! ))*)? +(\{\{ .* \}\})$", text, re.M):
            document, plain = rendered(snippet, run)
            assert not document.errors, snippet
            if glimpse and not glimpse.endswith((")", "…")):
                assert plain == glimpse, snippet
        return text

    return offer


def snippets(text):
    return re.findall(r"\{\{ (.*) \}\}$", text, re.M)[:-1]


def test_a_table_is_offered_and_its_lines_are_not(offered):
    report = "\n".join(PRINTED["special"]["report"])
    assert snippets(offered(f"took: 3 s\n{report}")) == [
        'p["took"]',
        'p.grid("precision").table()',
        'p.grid("precision")["class a"]["precision"]',
    ]


def test_every_kind_of_table_is_offered(offered):
    for lines in [*PRINTED["tabulate"][:20], *PRINTED["polars"][:5], *PRINTED["special"].values()]:
        assert any(it.startswith("p.grid(") for it in snippets(offered("\n".join(lines))))


def test_tables_that_are_alike_cut_or_in_doubt(offered):
    frame, long = pd.DataFrame({"acc": [0.5, 0.7]}), pd.DataFrame({"n": range(5, 99)})
    text = offered(f"{frame}\n\n{frame * 2}\n\n{long}\n\nname,loss\na,1\nb,2,3")
    assert 'p.grid("acc", index=1)[-1]["acc"]' in snippets(text)
    assert [it for it in snippets(text) if '"n"' in it] == ['p.grid("n")["0"]["n"]']
    assert "rows left out" in text and "cannot be read: line" in text


@pytest.mark.parametrize("file", sorted(path.name for path in MADE.glob("*.*")))
def test_benchmarks_are_offered_from_a_file_and_from_the_output(offered, file):
    content = (MADE / file).read_text(encoding="utf-8")
    saved = snippets(offered(files={file: content}))
    assert len(saved) > 1 and all(it.startswith(f'p.benchmarks("{file}")') for it in saved)
    if file.endswith(".txt"):
        printed = snippets(offered(f"seed: 3\n{content}"))
        labels = [it for it in printed if not it.startswith("p.benchmarks")]
        assert printed[len(labels) :] == [it.replace(f'"{file}"', "") for it in saved]
        assert labels == ['p["seed"]'] or file == "pyperf-stats.txt"


def test_criterions_folder_is_offered_once(offered):
    paths = (MADE / "criterion").rglob("*.json")
    files = {f"target/{path.relative_to(MADE).as_posix()}": path.read_bytes() for path in paths}
    found = snippets(offered(files=files | {"target/criterion/report/a.svg": "<svg/>"}))
    assert len(found) == 5 and all('p.benchmarks("target/criterion")' in it for it in found)


def test_files_logs_and_lines_of_json(offered):
    files = {
        "runs.csv": "step,loss\n1,0.9\n2,0.4\n",
        'a "b".json': json.dumps({"best": {"acc": 0.9}, "all": [{"k": "x", "v": 1}], "ms": [3, 4]}),
        "log.jsonl": '{"n": 1}\n{"n": 2}\n',
        "broken.json": "{",
        "notes.txt": "hello",
    }
    log = "INFO:root:acc: 0.9\nWARNING:root:note: slow path\n12:00:01 INFO train: loss=0.5\n"
    text = offered('{"step": 1, "x": 2}\n{"step": 2, "x": 5}', log, files)
    assert snippets(text) == [
        'p.stderr["acc"]',
        'p.stderr["loss"]',
        "p.all().table()",
        'p.all()[-1]["x"]',
        'p.file("runs.csv").table()',
        'p.file("runs.csv")[-1]["loss"]',
        r'p.file("a \"b\".json")["best"]["acc"]',
        r'p.file("a \"b\".json")["all"].table()',
        r'p.file("a \"b\".json")["all"]["x"]["v"]',
        r'p.file("a \"b\".json")["ms"][0]',
        'p.file("log.jsonl").table()',
        'p.file("log.jsonl")[-1]["n"]',
    ]
    assert "broken.json: line 1 is not JSON" in text


def test_a_matrix_is_shown_once(site):
    site.write("train.py", "import sys\nprint('acc:', float(sys.argv[1]) + int(sys.argv[2]))")
    site.write(
        "proofpress.toml",
        """
        [proofs.train]
        script = "train.py"
        args = ["{lr}", "{the-seed}"]
        matrix = {lr = [0.5, 0.25], the-seed = [0, 1]}
        """,
    )
    text = site.cli("run", "train")
    assert "train has 4 variants: lr = 0.5, 0.25; the-seed = 0, 1" in text
    assert text.count("{% set p") == 1 and '.rows("acc").group("lr")' in text
    site.page("\n\n".join(re.findall(r"\{%.*%\}|\{\{.*\}\}", text)))
    site.build("--strict")
    values = site.values()
    assert values[-2:] == ["0.875", "0.5"] and {"0.25", "1.25", "1.5"} < set(values)


def test_a_saved_table_whose_rows_have_names(offered):
    assert '["b"]["acc"]' in offered(files={"t.csv": "model,acc\nb,0.5\na,0.75\n"})
