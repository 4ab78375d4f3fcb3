"""What C code and other programs read is an input too."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from editing import commit_all, replace_keeping_time
from proofpress.records.inputs import files_read

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be watched")

BENCHMARK = """
import json, subprocess, sys
subprocess.run(
    [sys.executable, "-m", "pytest", "-q", "../benchmarks", "--benchmark-json=out.json"],
    stdout=sys.stderr, check=True,
)
print("steps:", json.load(open("out.json"))["benchmarks"][0]["extra_info"]["steps"])
"""


def test_pytest_benchmark_follows_its_library_and_ignores_a_drawing(site):
    library = site.write("src/fast.py", "def work(): return len(range(100))\n")
    site.write("pytest.ini", "[pytest]\npythonpath = src\naddopts = --benchmark-max-time=0.01\n")
    site.write(
        "benchmarks/test_speed.py",
        "import fast\ndef test_work(benchmark): benchmark.extra_info['steps'] = benchmark(fast.work)",
    )
    site.proof("bench", BENCHMARK, timing=True, repeat=1)
    site.proof("draw", "print(input())", after=["bench"])
    site.page("{{ proof('bench')['steps'] }}")
    site.write(".gitignore", "site/\n")
    commit_all(site.root)
    assert set(site.ran()) == {"bench", "draw"}
    record = site.record("bench")
    assert {"pytest", "pytest-benchmark"} <= set(record.packages)
    assert "pluggy" not in record.packages
    assert list(record.files) == ["out.json"]
    assert set(files_read(record)) == {
        "bench.py",
        "../pytest.ini",
        "../benchmarks/test_speed.py",
        "../src/fast.py",
    }

    site.proof("draw", "print(input(), 'in another colour')", after=["bench"])
    site.proof("another", "print(1)")
    site.page("New prose: {{ proof('bench')['steps'] }}")
    assert set(site.ran()) == {"draw", "another"}

    replace_keeping_time(library, "100", "900")  # which its bytecode cannot tell from no edit
    assert "src/fast.py changed" in site.cli("status")
    assert site.ran()["bench"] == "src/fast.py changed"
    assert site.values() == ["900"]


def set_row(path, value):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("create table if not exists t (v)")
        database.execute("delete from t")
        database.execute("insert into t values (?)", [value])


def child_python(*flags, **options):
    command = [sys.executable, *flags, "-c", "import sys; sys.path[:0] = ['../src']; import lib"]
    return f"import subprocess\nsubprocess.run({command!r}, check=True, **{options!r})"


@pytest.mark.parametrize("lead", ["", "import numpy\n"], ids=["cold", "warm"])
def test_reads_that_no_python_wrapper_sees(site, tmp_path, lead):
    home = tmp_path / "home"
    site.env |= {"HOME": str(home), "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}

    def lay_out(n):
        for path in ("data/n.txt", "data/a.in", "data/raw.bin", home / ".cache/models/m.txt"):
            site.write(path, f"{n}\n")
        site.write("src/lib.py", f"print({n})")
        site.write(f"data/many/{n}", "")
        for path in ("tools/say", tmp_path / "bin/installed"):
            site.write(path, f"#!/bin/sh\necho {n}").chmod(0o755)
        site.write("tools/env.sh", 'echo "${LEVEL}"')
        set_row(site.root / "data/x.db", n)
        site.env["LEVEL"] = str(n)

    lay_out(1)
    site.write("data/Makefile", "a.out: a.in\n\t@cp a.in a.out")
    subprocess.run(["make", "-sC", site.root / "data"], check=True)
    shell = {
        "cat": "cat ../data/n.txt",
        "absent": "cat ../data/late.txt 2>/dev/null || echo 1",
        "tests": "test -e ../data/late.txt && echo 2 || echo 1",
        "lists": "ls ../data/many | tail -1",
        "makes": "make -sC ../data && cat ../data/a.out",
        "home": "cat ~/.cache/models/m.txt",
        "tool": "../tools/say",
        "installed": "installed",
        "variable": "sh ../tools/env.sh",
        "linked": 'ln -s "$PWD/../data/n.txt" $TMPDIR/l && cat $TMPDIR/l && rm $TMPDIR/l',
    }
    scripts = {name: f"import os\nos.system({line!r})" for name, line in shell.items()} | {
        "sqlite": "import sqlite3\n"
        "print(*sqlite3.connect('../data/x.db').execute('select v from t').fetchone())",
        "raw": "import io\nprint(int(io.FileIO('../data/raw.bin').read()))",
        "isolated": child_python("-I"),
        "own_env": child_python(env={}),
    }
    for name, source in scripts.items():
        site.proof(name, lead + source)
    site.proof("unrelated", lead + "import os\nos.system('echo 1')")
    site.cli("run")
    assert {name: site.printed(name) for name in scripts} == {name: ["1"] for name in scripts}
    site.write("README.md", "No proof reads this.")
    assert "running" not in site.cli("run")

    lay_out(2)
    site.write("data/late.txt", "2")
    assert "running unrelated" not in site.cli("run")
    assert {name: site.printed(name) for name in scripts} == {name: ["2"] for name in scripts}
    assert "running" not in site.cli("run")


@pytest.mark.slow
def test_the_packages_of_another_environment(site, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    (packages,) = (tmp_path / "env/lib").glob("*/site-packages")

    def install(version):
        site.write(packages / "gadget.dist-info/METADATA", f"Name: gadget\nVersion: {version}\n")
        site.write(packages / "gadget.dist-info/RECORD", "gadget.py,,\n")
        site.write(packages / "gadget.py", f"print({version!r})")

    install("1.0")
    site.proof("p", f"import os\nos.system('{tmp_path}/env/bin/python -c \"import gadget\"')")
    site.build()
    assert site.record("p").packages == {"gadget": "1.0"}
    assert site.ran() == {}
    install("1.10")
    assert site.ran() == {"p": "the installed packages changed"}
    assert site.printed("p") == ["1.10"]


@pytest.mark.slow
def test_git_answers_for_the_real_project(site):
    site.write(".gitignore", "site/\n")
    site.proof("dirty", "import os\nos.system('git describe --always --dirty')")
    site.proof("head", "import os\nos.system('git -C .. rev-parse --short HEAD')")
    site.proof(
        "own", "import os\nos.system('git init -q r && cd r && touch f && git status --porcelain')"
    )
    site.proof("other", "print(1)")
    commit_all(site.root)
    site.build()
    assert site.printed("dirty") == site.printed("head")
    assert site.printed("own") == ["?? f"]
    assert list(site.record("own").files) == ["r/f"]
    assert list(files_read(site.record("dirty"))) == ["dirty.py"]
    site.proof("other", "print(2)")
    assert site.ran() == {"dirty": "the git repository changed", "other": "proofs/other.py changed"}
    assert site.printed("dirty") == [site.printed("head")[0] + "-dirty"]
    site.proof("other", "print(3)")
    assert list(site.ran()) == ["other"]
    commit_all(site.root)
    assert set(site.ran()) == {"dirty", "head"}
    assert site.printed("dirty") == site.printed("head")


@pytest.mark.slow
def test_unwatched_programs_depend_on_the_whole_project(site):
    site.configure("watch_processes: false")
    library = site.write("src/lib.py", "print(1)")
    site.write(".gitignore", "site/\n*.log\n")
    site.write("data/n.txt", "1")
    site.proof("first", child_python())
    site.proof("second", "import os\nos.system('cat ../data/n.txt; date +%N > ../data/out')")
    site.proof("narrow", "import os\nos.system('cat ../data/n.txt')", inputs=["../data/n.txt"])
    site.proof("plain", "print(1)")
    commit_all(site.root)
    log = site.build("--strict")
    assert log.count("is not watched here") == 1
    assert "`inputs`" in log
    assert list(files_read(site.record("first"))) == ["first.py"]
    site.page("New prose")
    site.proof("plain", "print(2)")
    site.write("debug.log", "")
    assert list(site.ran()) == ["plain"]
    replace_keeping_time(library, "1", "2")
    assert set(site.ran()) == {"first", "second"}
    assert site.printed("first") == ["2"]
    site.write("src/new.py", "")
    assert set(site.ran()) == {"first", "second"}


@pytest.mark.slow
def test_a_build_under_a_filter_falls_back(site, tmp_path):
    """The kernel allows one listener, so the inner build is refused as a container would."""
    inner = type(site)(tmp_path / "inner")
    inner.write("data/n.txt", "1")
    inner.proof("p", "import os\nos.system('cat ../data/n.txt')")
    command = [f"{os.path.dirname(sys.executable)}/proofpress", "run"]
    site.proof(
        "outer",
        f"import subprocess\nsubprocess.run({command!r}, cwd={str(inner.root)!r}, stderr=1, check=True)",
    )
    site.cli("run")
    assert any("is not watched here" in line for line in site.printed("outer"))
    assert inner.printed("p") == ["1"]
    inner.write("data/n.txt", "2")
    assert json.loads(inner.cli("status", "--json"))["proofs"][0]["state"] == "stale"
