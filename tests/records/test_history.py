"""`v.history()` follows a value through the commits of its records, and runs nothing."""

import shutil
import subprocess

import pytest

from proofpress.authoring import history
from proofpress.errors import ProofpressError
from proofpress.project.config import load_project, locate
from proofpress.records.memo import Memo
from proofpress.records.past.commits import read_log
from proofpress.records.past.history import History
from proofpress.reports.problems import remarks, warnings
from proofpress.values.expressions import Citation
from proofpress.values.timeline import Timeline
from repositories import SOURCE, Repository, read


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "top/the café", top=tmp_path / "top")


def figure(place, value='proof("p")["t"]'):
    return read(place, f"{{{{ ({value}).history() }}}}")[0].documents[0].nodes[-1]


def lines(place, *value):
    found = {}
    for point in figure(place, *value).content.points:
        found.setdefault(point.series, []).append(point.y)
    return found


def test_a_line_for_each_machine_in_todays_unit(repo):
    repo.measured("p", "t: 2 s")
    repo.measured("p", "t: 9 ms", "retired")
    first = repo.commit()
    for unreadable in ("other: 1", "t: nan", "t: 3 kB", "t: slow"):
        repo.measured("p", unreadable)
        repo.commit()
    repo.write("proofs/recorded/m/p.json", "<<<<<<< HEAD")
    shutil.rmtree(repo.root / "proofs/recorded/retired")
    repo.commit()
    record = repo.measured("p", "t: 500 us")
    repo.commit()
    record.write_bytes(record.read_bytes().replace(b"\n", b"\r\n"))  # the same measurement
    repo.commit()
    repo.measured("p", "t: 0.25 ms")
    chart = figure(repo).content
    assert [(it.series, it.x_cell[:10], it.y_cell) for it in chart.points] == [
        ("m", "2025-03-01", "2,000"),
        ("m", "2025-03-07", "0.5"),
        ("m", "2025-01-01", "0.25"),
        ("retired", "2025-03-01", "9"),
    ]
    assert [it.x_cell[12:] for it in chart.points[::2]] == [first, "not committed"]
    assert (chart.y.title, chart.y.unit, chart.x.dates) == ("t", "ms", True)
    assert chart.points[1].x < chart.points[2].x


def test_merges_give_each_measurement_once_and_end_at_todays(repo):
    def measure(name, amount):
        repo.measured(name, f"t: {amount}")
        repo.commit()

    repo.measured("q", "t: 1")
    measure("p", 10)
    repo.git("switch", "-qc", "side")
    measure("p", 20)
    measure("p", 30)
    repo.git("switch", "-q", "main")
    measure("q", 2)
    repo.git("merge", "-q", "side", "-m", "Merge")
    repo.git("switch", "-qc", "dropped")
    measure("p", 999)
    repo.git("switch", "-q", "main")
    repo.git("merge", "-qs", "ours", "dropped", "-m", "Keep ours")
    repo.commit("v1")
    assert lines(repo) == {"m": [10, 20, 30]}
    assert lines(repo, 'proof("p")["t"] / proof("q")["t"]') == {"m": [10, 20, 30, 5, 15]}
    measure("p", 60)
    assert lines(repo, 'proof("p")["t"] / proof("p", at="v1")["t"]')["m"][-2:] == [1, 2]


def test_renames_are_followed_and_never_guessed(repo):
    repo.measured("old", "t: 1", "laptop")
    repo.measured("old", "t: 100", "server")
    repo.commit()
    (repo.root / "proofs/recorded/laptop").rename(repo.root / "proofs/recorded/m")
    shutil.rmtree(repo.root / "proofs/recorded/server")
    repo.measured("old", "t: 101", "cloud")  # much like the server's, and another machine
    repo.commit()
    for path in repo.root.glob("proofs/**/old.*"):
        path.unlink()
    repo.measured("p", "t: 2")
    repo.measured("q", "t: 7", source=SOURCE + "pass\n")
    repo.commit()
    repo.measured("p", "t: 3")
    repo.commit()
    (repo.root / "proofs").rename(repo.root / "evidence")
    repo.configure("proofs_dir: evidence")
    repo.commit()
    assert lines(repo) == {"cloud": [101], "m": [1, 2, 3], "server": [100]}
    assert lines(repo, 'proof("q")["t"]') == {"m": [7]}
    assert read(repo, '{{ proof("p", at="HEAD~2")["t"] }}')[1] == "2"


def test_what_is_missing_is_said(repo, monkeypatch):
    for amount in (1, 2, 3):
        repo.measured("p", f"t: {amount}")
        repo.commit()
    assert not figure(repo).note
    shallow = repo.cloned("--depth", "2")
    assert lines(shallow) == {"m": [2, 3]}
    edition = read(shallow, '{{ proof("p")["t"].history() }}')[0]
    assert "built from a shallow clone" in edition.documents[0].nodes[0].note
    assert "`git fetch --unshallow --tags`" in next(remarks(edition))
    assert not list(warnings(edition))
    monkeypatch.setattr(history, "MOST_COMMITS", 2)
    assert (lines(repo), figure(repo).missing) == ({"m": [2, 3]}, "history_cut")
    shutil.rmtree(repo.top / ".git")
    assert (lines(repo), figure(repo).missing) == ({"m": [3]}, "history_no_git")


def test_mistakes(repo):
    repo.measured("p", "t: 1\nword: fast")
    repo.proof("live", "print('t: 1')")
    repo.commit()
    for value, words in {
        'proof("p")["word"]': "needs one number, not 'fast'",
        'proof("p", at="HEAD")["t"]': "has none that can change",
        'proof("live")["t"]': "Run `proofpress record --machine NAME`",
    }.items():
        with pytest.raises(ProofpressError, match=words):
            figure(repo, value)


def test_a_second_build_reads_no_record_and_a_first_starts_few_processes(repo, monkeypatch):
    for amount in range(1, 9):
        repo.measured("p", f"t: {amount}")
        repo.commit()
    results = read(repo, "")[0].results
    project, started, run = load_project(locate(repo.root / "mkdocs.yml")), [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda it, **k: started.append(it[2]) or run(it, **k))
    unit = Citation("p", "t").evaluate({"p": results["p"].record.run}).unit
    for expected in (
        ["rev-parse", "rev-list", "diff-tree", "diff-tree", "cat-file"],
        ["rev-parse"],
    ):
        memo = Memo(repo.root / ".cache/memo")
        timeline = Timeline(Citation("p", "t"), unit, results, memo)
        moments = timeline.by_machine(project, History(project, read_log(project, memo)))["m"]
        memo.save()
        assert ([it.amount for it in moments], started) == ([*range(1, 9)], expected)
        started.clear()


def test_values_from_files_and_rows(repo):
    for first in (1, 5):
        files = {"out.csv": f"name,ms\na,{first}\nb,3\n".encode(), "o.json": b'{"v": %d}' % first}
        repo.measured("p", "done", files=files)
        repo.commit()
    assert lines(repo, 'proof("p").file("o.json")["v"]') == {"m": [1, 5]}
    assert lines(repo, 'proof("p").file("out.csv").column("ms") | mean') == {"m": [2, 4]}
