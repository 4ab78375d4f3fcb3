"""Variables, installed copies, prebuilt programs and scans: stale when it matters, and only then."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from editing import commit_all

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be watched")


def shell(line):
    return f"import subprocess\nsubprocess.run({line!r}, shell=True, check=True)"


def stale(site):
    with site.start("proofpress", "status", "--json", stderr=None) as status:
        proofs = json.loads(status.communicate()[0])["proofs"]
    return {p["name"]: p["reason"] for p in proofs if p["state"] not in ("current", "recorded")}


def stale_records(site):
    """Those of the machine `m`, with no cache to fall back on."""
    site.configure("machine: m")
    found = stale(site)
    site.configure()
    return set(found)


@linux
def test_a_variable_that_a_program_s_file_names(site):
    site.write("t/a.awk", 'BEGIN { print ENVIRON["NN"] + 0 }')
    site.write("t/Makefile", "NN ?= 0\nall:\n\t@echo $(NN)")
    site.write("t/other.awk", "BEGIN { NNN = 1; print NNN }")
    site.write("t/table.csv", "NN")
    site.write("t/echo", Path(shutil.which("echo")).read_bytes() + b"sizeNNtime")
    (site.root / "t/echo").chmod(0o755)
    site.proof("script", shell("awk -f ../t/a.awk"))
    site.proof("makefile", shell("make -sC ../t"))
    site.proof("inline", shell("""awk 'BEGIN { print ENVIRON["NN"] + 0 }'"""))
    site.proof("binary", shell("../t/echo 1"))
    site.proof("unrelated", shell("cat ../t/other.awk ../t/table.csv"))
    site.cli("run")
    site.env |= {"TERM": "another", "NOT_NAMED_ANYWHERE": "1"}
    assert stale(site) == {}
    site.env["NN"] = "7"
    reason = "the environment variable NN changed"
    assert stale(site) == dict.fromkeys(["script", "makefile", "inline", "binary"], reason)


@pytest.mark.slow
def test_a_listing_of_what_git_ignores_counts_where_that_is_present(site):
    site.write(".gitignore", "site/\ndata/\n*.csv\n")
    for path in ("data/a.csv", "kept/.gitkeep", "kept/a.csv", "mixed/notes", "mixed/a.csv"):
        site.write(path, "1")
    for name in ("data", "kept"):
        site.proof(name, f"import glob\nprint(len(glob.glob('../{name}/*.csv')))")
    site.proof("mixed", "import glob\nprint([open(f).read() for f in glob.glob('../mixed/*.csv')])")
    commit_all(site.root)
    site.cli("record", "--machine", "m")
    assert stale_records(site) == set()
    for name in ("data", "kept", "mixed"):
        site.write(f"{name}/b.csv", "1")
    assert stale_records(site) == {"data", "kept", "mixed"}
    shutil.rmtree(site.root / ".cache")
    assert "its record is current" not in site.cli("record", "--machine", "m")
    for path in site.root.glob("*/*.csv"):
        path.unlink()
    (site.root / "data").rmdir()
    assert stale_records(site) == set()


@linux
@pytest.mark.slow
def test_a_copy_of_the_project_s_own_library(site, tmp_path):
    packages = tmp_path / "site-packages"
    site.env["PYTHONPATH"] = str(packages)
    source = site.write("src/nlib/__init__.py", "N = 1")
    site.write("tests/nlib/__init__.py", "")

    def install():
        site.write(packages / "nlib/__init__.py", source.read_text())
        shutil.rmtree(packages / "nlib/__pycache__", ignore_errors=True)
        notes = {
            "METADATA": "Name: nlib\nVersion: 1\n",
            "RECORD": f"nlib/__init__.py,sha256={source.read_text()[-1]},\n",
            "direct_url.json": json.dumps({"url": site.root.as_uri(), "dir_info": {}}),
        }
        for name, text in notes.items():
            site.write(packages / "nlib-1.dist-info" / name, text)

    install()
    site.proof("own", "import nlib\nprint(nlib.N)")
    site.proof("child", shell(f"{sys.executable} -c 'import nlib; print(nlib.N)'"))
    site.proof("unrelated", "print(1)")
    commit_all(site.root)
    assert "a copy of" not in site.cli("record", "--machine", "m")
    source.write_text("N = 2")
    assert stale_records(site) == {"own", "child"}
    log = site.cli("run", fails=True)
    assert log.count("and src/nlib/__init__.py has changed since") == 2
    install()
    site.cli("run")
    assert site.printed("own") == site.printed("child") == ["2"]


@linux
@pytest.mark.slow
def test_a_prebuilt_program_gets_a_remark(site):
    site.write(".gitignore", "build/\n")
    for path in ("build/m", "tools/m"):
        site.write(path, "#!/bin/sh\necho 1").chmod(0o755)
    site.write("c/Makefile", "../build/m:\n\tfalse")
    site.proof("prebuilt", shell("../build/m"))
    site.proof("builds", shell("make -sC ../c && ../build/m"))
    site.proof("tracked", shell("../tools/m"))
    commit_all(site.root)
    log = site.cli("run")
    assert "proofs/prebuilt.py runs build/m, which git ignores" in log
    assert log.count("which git ignores") == 1


@pytest.mark.slow
def test_what_c_code_reads_where_nothing_watches(site):
    def add_row():
        with closing(sqlite3.connect(site.root / "data/d.db")) as database, database:
            database.execute("create table if not exists t (v)")
            database.execute("insert into t values (1)")

    site.configure("watch_processes: false")
    site.write("data/raw", "1")
    add_row()
    count = "import os, sqlite3\nprint(*sqlite3.connect({}).execute('select count(*) from t').fetchone())"
    site.proof("joined", count.format("os.path.join('..', 'data', 'd.db')"))
    site.proof("uri", count.format("'file:../data/d.db?mode=ro', uri=True"))
    site.proof("spelt", "import io\nprint(int(io.FileIO('../data/raw').read()))")
    site.proof("writes", "import io\nio.FileIO('../data/out', 'w').write(b'1')")
    site.cli("run")
    assert stale(site) == {}
    add_row()
    site.write("data/raw", "2")
    site.cli("run")
    assert [site.printed(name) for name in ("joined", "uri", "spelt")] == [["2"]] * 3


@linux
@pytest.mark.slow
def test_pytest_s_look_through_a_folder_is_no_count_of_its_files(site):
    site.write(".gitignore", "site/\n.benchmarks\n__pycache__/\n.cache/\n")
    site.write("tests/test_a.py", "def test_a(): pass")
    site.write("checks/pages.py", "import os\ndef test_pages(): os.listdir('docs')")
    site.write("OLD.md", "")
    command = f"{sys.executable} -m pytest -q"
    site.proof("beside", shell(f"{command} ../tests"))
    site.proof("above", shell(f"cd ..; {command}"))
    site.proof("within", "import pytest\nassert not pytest.main(['-q', '../tests'])")
    site.proof("counts", shell(f"cd ..; {command} checks/pages.py"))
    commit_all(site.root)
    site.cli("record", "--machine", "m")
    for path in ("CHANGELOG.md", "tests/README.md", "docs/new/page.md", "docs/a.png"):
        site.write(path, "")
    (site.root / "OLD.md").unlink()
    (site.root / ".benchmarks").mkdir()
    site.proof("draw", "print(1)")
    assert set(stale(site)) == stale_records(site) == {"counts", "draw"}
    for path in ("tests/test_b.py", "tests/conftest.py", "tests/more/test_c.py"):
        file = site.write(path, "")
        assert {"beside", "above", "within"} <= set(stale(site)) & stale_records(site)
        os.unlink(file)
