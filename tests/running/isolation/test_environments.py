"""Isolated proofs, with real uv and an index of tiny wheels."""

import re
import shutil
import sys
import time
import zipfile

import pytest

from sites import free_port, until
from wheels import BACKEND, PYPROJECT, Index, isolated

SEES = """
    import importlib.util, tiny
    print("version:", tiny.VERSION)
    print("file:", tiny.__file__)
    print("others:", [n for n in ("proofpress", "matplotlib", "stray") if importlib.util.find_spec(n)])
"""


@pytest.fixture
def index(site):
    index = Index(site)
    index.add("base", "0.3")
    for version in ("1.0", "2.0"):
        index.add("tiny", version, "def main(): print('tool:', VERSION)", ["base"], "tiny-tool")
    return index


def environments(site):
    return sorted((site.root / ".cache/proofpress/environments").glob("*-*"))


def requirements(site, name):
    zips = sorted((site.root / "site").rglob("*.zip"), key=lambda path: path.stem != name)
    return zipfile.ZipFile(zips[0]).read("requirements.txt").decode()


def ran(log):
    return set(re.findall(r"running (\S+):", log))


@pytest.mark.slow
def test_from_the_first_build_to_a_changed_pin(site, index):
    site.write(site.root.parent / "extra/stray.py", "")
    site.env["PYTHONPATH"] = str(site.root.parent / "extra")
    site.proof("a", isolated(SEES, "tiny==1.0", "base"))
    site.proof("b", isolated(SEES, "Base", "TINY == 1.0.0", timing="true", repeat=1))
    site.proof("lost", isolated(SEES, "tiny==9"))
    site.proof("pinned", "# /// script\n# dependencies = ['jinja2<1', 'click>1']\n# ///\n")
    log = site.cli("run", fails=True)
    assert re.search(r"proofs/lost.py has no environment.*Mend `dependencies`", log, re.S)
    assert "tiny==9" in log and "1 failed" in log, log
    assert len(environments(site)) == 1  # shared, and nothing left of the one that failed
    for name in "ab":
        assert site.printed(name) == [
            "version: 1.0",
            "file: <site-packages>/tiny/__init__.py",
            "others: []",
        ]
        assert site.record(name).packages == {"base": "0.3", "tiny": "1.0"}
        kinds = {key.partition(":")[0] for key in site.record(name).inputs}
        assert kinds.isdisjoint({"module", "packages", "program"})

    (site.root / "proofs/lost.py").unlink()
    shutil.rmtree(site.root / ".cache/proofpress/environments")
    index.add("stray", "1.0")
    with zipfile.ZipFile(next(index.folder.glob("tiny-2*"))) as wheel:  # into the build's own
        wheel.extractall(site.root.parent / "extra")
    site.page("{{ proof('a')['version'] }} {{ proof('b')['version'] }}")
    log = site.build("--strict")
    assert not ran(log) and not environments(site)
    assert len(re.findall(r"INFO.*pinned.py asks for", log)) == 1
    assert re.search(r"asks for jinja2<1, .* has jinja2 3\.", log)
    assert "tiny 1.0" in site.html("proofs/a/index.html").text
    assert requirements(site, "a") == "base==0.3\ntiny==1.0\n"
    assert b"wheels" not in (site.root / ".cache/proofpress/records/a.json").read_bytes()

    site.proof("a", isolated(SEES, "tiny==2.0"))
    assert ran(site.cli("run")) == {"a"}
    assert site.printed("a")[0] == "version: 2.0"
    site.write("proofs/tiny/__init__.py", "VERSION = 'mine'")
    assert "tiny/__init__.py is new" in site.cli("status")


@pytest.mark.slow
def test_a_local_path_follows_its_source(site, index):
    site.write("pyproject.toml", PYPROJECT)
    site.write("backend.py", BACKEND)
    site.write("src/mylib/__init__.py", "N = 1")
    site.proof("p", isolated("import mylib; print('n:', mylib.N)", "."))
    site.cli("run")
    site.write("notes.txt", "no part of the library")
    assert not ran(site.cli("run"))
    site.write("src/mylib/__init__.py", "N = 2")
    assert "src/mylib/__init__.py changed" in site.cli("run")
    assert site.printed("p") == ["n: 2"]
    site.write("src/mylib/more.py", "N = 3")
    site.proof("q", isolated("from mylib.more import N; print('n:', N)", "./"))
    assert site.cli("run").count("making an environment") == 1
    assert site.printed("q") == ["n: 3"]


@pytest.mark.slow
def test_releases_side_by_side_and_commands(site, index):
    site.write(
        "proofpress.toml",
        """
        [proofs.releases]
        command = "tiny-tool"
        isolated = true
        dependencies = ["tiny=={version}"]
        matrix = {version = ["1.0", "2.0"]}

        [proofs.borrows]
        command = "$OUTSIDE -c 'import jinja2'"
        isolated = true
        dependencies = ["tiny==1.0"]
        """,
    )
    site.env["OUTSIDE"] = sys.executable
    log = site.cli("run", fails=True)
    assert "[proofs.borrows] is isolated, but started a program that has another" in log
    assert log.count("making an environment") == 2
    for version in ("1.0", "2.0"):
        assert site.printed(f"releases@version={version}") == [f"tool: {version}"]
        assert site.record(f"releases@version={version}").packages["tiny"] == version
    table = (site.root / "proofpress.toml").read_text().partition("[proofs.borrows]")[0]
    site.write("proofpress.toml", table)
    site.build("--strict")
    assert requirements(site, "releases").splitlines() == [
        "base==0.3",
        "# tiny==1.0 for releases@version=1.0",
        "# tiny==2.0 for releases@version=2.0",
    ]


@pytest.mark.slow
def test_two_builds_make_one_and_a_damaged_one_is_made_again(site, index):
    for name in "ab":
        site.proof(name, isolated(SEES, "tiny==1.0"))
    builds = [site.start("proofpress", "run", name) for name in "ab"]
    logs = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0]
    assert "".join(logs).count("making an environment") == 1

    (first,) = environments(site)
    (first / "proofpress.json").unlink()  # as a build that was killed leaves it
    site.cli("run", "a", "--force")
    (second,) = environments(site)
    assert second != first
    shutil.rmtree(next(second.rglob("tiny-1.0.dist-info")))
    assert "making an environment" in site.cli("run", "a", "--force")


@pytest.mark.slow
def test_without_uv_or_an_index_the_record_is_kept(site, index):
    site.proof("p", isolated(SEES, "tiny==1.0"))
    site.cli("record", "--machine", "m")
    assert "kept p" in site.cli("record", "--machine", "m")
    shutil.rmtree(site.root / ".cache/proofpress/environments")

    site.write("uv.toml", 'offline = true\nfind-links = ["../nowhere"]\n')
    site.proof("q", isolated("", f"tiny @ http://me:hunter2-b4d@127.0.0.1:{free_port()}/t.zip"))
    log = site.cli("run", "--force", fails=True)
    assert "2 failed" in log and "hunter2" not in log

    site.write("hide/sitecustomize.py", "import sys\nsys.modules['uv'] = None")
    site.env |= {"PYTHONPATH": str(site.root / "hide"), "PATH": str(site.root / "hide")}
    log = site.cli("run", "p", fails=True)
    assert "proofs/p.py has no environment to run in: `isolated` needs uv" in log
    assert site.printed("p")[0] == "version: 1.0"


@pytest.mark.slow
def test_a_local_path_on_a_cluster(site, index):
    from distributed import LocalCluster

    site.write("pyproject.toml", PYPROJECT)
    site.write("backend.py", BACKEND)
    site.write("src/mylib/__init__.py", "N = 1")
    site.proof("p", isolated("import mylib; print('n:', mylib.N)", "."))
    variables = {"TMPDIR": str(site.root.parent), "UV_OFFLINE": "1", **site.env}
    options = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(env=variables, **options) as cluster:
        for number in (1, 2):
            site.write("src/mylib/__init__.py", f"N = {number}")
            site.cli("record", "--machine", "m", "--scheduler", cluster.scheduler_address)
            assert f"n: {number}" in (site.root / "proofs/recorded/m/p.json").read_text()


@pytest.mark.slow
def test_none_is_made_beside_a_timing_proof(site, index):
    began, go = site.root.parent / "began", site.root.parent / "go"
    waits = f"""
        import os, time
        open({str(began)!r}, "w").close()
        while not os.path.exists({str(go)!r}):
            time.sleep(0.05)
    """
    site.proof("timed", waits, timing=True, repeat=1)
    site.proof("p", isolated(SEES, "tiny==1.0"))
    with site.start("proofpress", "run", "timed") as timing:
        until(began.exists)
        with site.start("proofpress", "run", "p") as waiting:
            try:
                until(lambda: list(site.root.glob(".cache/proofpress/locks/environment-*")))
                time.sleep(2)
                assert not environments(site)
            finally:
                go.touch()
            assert "making an environment" in waiting.communicate()[0]
        timing.communicate()
    assert site.printed("p")[0] == "version: 1.0"
