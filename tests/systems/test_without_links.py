"""Where no link can be made, what lies above `proofs/` is copied, and behaves as if linked."""

from contextlib import closing

import pytest

from proofpress.project.project import Project
from proofpress.running import mirror, surroundings
from proofpress.running.runner import Runner


@pytest.fixture
def run(site, monkeypatch):
    for module in (mirror, surroundings):
        monkeypatch.setattr(module, "link", lambda real, path: False)

    def run():
        project = Project(site.root, site.root / "proofs", site.root / ".cache/proofpress", jobs=1)
        log = []
        with closing(Runner(project, log.append)) as runner:
            runner.start()
            results = runner.wait()
        return results, [line for line in log if line.startswith("running")]

    return run


def test_reads_searches_and_writes_reach_the_real_files(site, run):
    site.write("data/deep/a.csv", "1")
    site.write(".env", "NOTE=private")
    counter = site.write("results/count", "0")
    site.proof("search", "import glob\nprint(len(glob.glob('../*/*/*.csv')))")
    site.proof(
        "count",
        """
        n = int(open("../results/count").read())
        open("../results/count", "w").write(str(n + 1))
        open("../results/new", "w").write("new")
        """,
    )
    site.proof("then", "print(open('../results/new').read())", after=["count"])
    results, _ = run()
    assert [results[name].record.run.text for name in ("search", "then")] == ["1\n", "new\n"]
    assert all(result.record.files == {} for result in results.values())
    assert counter.read_text() == "1"
    assert run()[1] == []
    site.write("data/deep/b.csv", "1")
    assert run()[0]["search"].record.run.text == "2\n"


def test_what_is_too_large_to_copy_is_an_error_and_never_an_empty_folder(site, run, monkeypatch):
    monkeypatch.setattr(surroundings, "MOST_COPIED_MB", 0.001)
    site.write("data/a.csv", "1" * 2000)
    site.proof("p", "import glob\nprint(len(glob.glob('../data/*')))")
    assert "proofs/p.py uses data, to which no link can be made" in run()[0]["p"].reason
