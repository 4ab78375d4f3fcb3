"""Listed proofs, run for real."""

import json
import re
import subprocess

import pytest

from sites import Site, until

LIBRARY = """
    [tool.pytest.ini_options]
    pythonpath = ["src"]

    [tool.proofpress.proofs.suite]
    command = "pytest -s -p no:xdist --benchmark-json=out.json --benchmark-max-time=0.01"
    source = "bench/test_speed.py"
    outputs = ["out.json"]

    [tool.proofpress.proofs.other]
    command = "mkdir results && echo 1 > results/a.txt && echo n: 1"
    outputs = ["results"]
"""


def ran(site):
    return dict(re.findall(r"running (.+?): (.*)", site.cli("run")))


def git(site, *arguments):
    identity = ("-c", "user.name=t", "-c", "user.email=t@example.org")
    subprocess.run(["git", *identity, *arguments], cwd=site.root, check=True, capture_output=True)


def library(site):
    site.write("pyproject.toml", LIBRARY)
    site.write("src/mylib/__init__.py", "def f(): return 1")
    test = "from mylib import f\ndef test_f(benchmark):\n    print('\\nv:', benchmark(f))"
    site.write("bench/test_speed.py", test)
    site.write(".gitignore", "site\n__pycache__\n")
    git(site, "init")


def test_scripts_and_commands_run_as_by_hand(site):
    site.env["PATH"] = "/usr/bin:/bin"  # the build's environment is not activated
    site.env["PYTHONPATH"] = str(site.write("theirs/sitecustomize.py", "MINE = 5").parent)
    site.listing(r"""
        [proofs.python]
        script = "b/a.py"
        args = ["two words", 3]
        env = {WORD = "set"}
        cwd = "b"
        outputs = ["saved.json"]
        [proofs.child]
        command = "python b/child.py; python b/child.py | wc -c; echo ${WORD:-unset} {n}"
        args = ["$it's"]
        source = ["b/a.py", "b/child.py"]
        [proofs.node]
        script = "b/a.js"
        after = ["python", "found"]
        outputs = ["n*.csv"]
        [proofs.shebang]
        script = "b/tool"
        inputs = ["data"]
        env = {API_TOKEN = "k8Jq2xVw9ZtR"}
    """)
    site.write(
        "b/a.py",
        """\
        import logging, os, sys
        print(sys.argv, os.environ["WORD"], os.path.basename(os.getcwd()))
        logging.warning("acc: 0.5")
        open("saved.json", "w").write(f'["{os.getcwd()}"]')
        sys.stderr.write("filler\\n" * 30_000 + "last\\n")
        """,
    )
    site.write(
        "b/child.py", "import sitecustomize as s, sys\nprint(s.MINE)\nprint(6, file=sys.stderr)"
    )
    site.write(
        "b/a.js",
        """const fs = require("fs");
        console.log(fs.readFileSync(0, "utf8").split("\\n")[1], fs.readFileSync("lent.txt", "utf8"));
        fs.writeFileSync("n1.csv", fs.readFileSync("b/saved.json"));""",
    )
    site.write("b/tool", "#!/usr/bin/env sh\necho $0 $API_TOKEN")
    site.write("data/x", "1")
    site.write("lent.txt", "the author's")
    site.proof(
        "found", "import sys; print(sys.argv[1]); open('lent.txt', 'w').write('x')", args=["a"]
    )
    site.proof("last", "print(open('n1.csv').read())", after=["node"])
    assert len(ran(site)) == 6

    python, child, node = map(site.record, ("python", "child", "node"))
    assert python.run.lines == (("['a.py', 'two words', '3'] set b", 2),)
    assert python.run.stderr[0] == ("WARNING:root:acc: 0.5", 3)
    assert len(python.run.stderr) == 30_002
    assert python.files == {"saved.json": b'["./b"]'}
    assert child.run.lines == (("5", 8), ("2", 0), ("unset {n} $it's", 0))
    assert child.run.stderr == (("6", 9), ("6", 9))
    assert site.printed("node") == ["a x"]
    assert node.tools["node"] in subprocess.check_output(["node", "--version"], text=True)
    assert site.printed("last") == ['["./b"]']
    assert site.printed("shebang") == ["b/tool <secret>"]
    assert (site.root / "lent.txt").read_text() == "the author's"

    (site.root / "b/saved.json").unlink()
    site.write("data/x", "2")
    site.write("b/a.js", (site.root / "b/a.js").read_text() + "//")
    again = ran(site)
    assert (again["node"], again["shebang"]) == ("b/a.js changed", "data/x changed")
    assert again.keys() <= {"node", "shebang", "last"}
    assert not (site.root / "b/saved.json").exists()  # it was only lent


def test_failures_name_the_table_and_lose_nothing(site):
    site.listing("""
        [proofs]
        good.command = "echo 1"
        missing.command = "no-such-tool --fast"
        failing = {command = "echo half > kept.json; echo why >&2; exit 3", outputs = ["kept.json"]}
        idle = {command = "echo > other.json", outputs = ["old.json"]}
        nowhere = {command = "true", cwd = "gone"}
        reading = {command = "cat table.csv", outputs = ["table.csv"]}
        alien.script = "a.x"
    """)
    site.write("a.x", "#!/usr/bin/env no-such-interpreter")
    for name in ("kept.json", "old.json", "table.csv"):
        site.write(name, "precious")
    said = site.cli("run", fails=True)
    for words in (
        "[proofs.missing] failed with exit status 127. The command `no-such-tool` was not found",
        "[proofs.failing] failed with exit status 3. Run `echo half",
        "[proofs.idle] did not write 'old.json'",
        "It wrote other.json.",
        "[proofs.nowhere]: `cwd` is 'gone', and there is no such folder",
        "It looked for table.csv, which was set aside",
        "[proofs.alien] needs `no-such-interpreter` to run a.x",
    ):
        assert words in said
    assert site.printed("good") == ["1"]
    assert [(site.root / name).read_text() for name in ("kept.json", "old.json")] == [
        "precious"
    ] * 2


@pytest.mark.slow
def test_each_run_has_outputs_of_its_own(site):
    site.listing(r"""
        [proofs.refusing]
        command = "set -C; cat data/in.json > data/out.json"
        outputs = ["data"]
        [proofs.adding]
        command = "test -e log.csv || echo seed >> log.csv; echo {seed} >> log.csv"
        matrix = {seed = [1, 2]}
        outputs = ["log.csv"]
        [proofs.scribbling]
        command = "echo {seed} > scratch; sleep 0.2; cat scratch"
        matrix = {seed = [1, 2, 3]}
        [proofs.timed]
        script = "timed.sh"
        timing = true
        outputs = ["t.json", "same.csv"]
    """)
    site.configure("jobs: 4")
    site.write("data/in.json", "new")
    site.write("data/out.json", "old")
    site.write("log.csv", "seed\n0\n")
    counter = site.root.parent / "counter"
    site.write(
        "timed.sh",
        f"""set -C; echo >> {counter}; n=$(echo 0 9 5 1 | cut -d' ' -f$(wc -l < {counter}))
        echo "[$n]" > t.json; echo a > same.csv; echo t: $n >&2""",
    )
    said = site.cli("run")
    assert site.record("refusing").files == {"data/out.json": b"new"}
    assert (site.root / re.search(r"is kept as (.*)\.\n", said)[1]).read_text() == "old"
    assert site.record("adding@seed=2").files == {"log.csv": b"seed\n2\n"}
    assert sorted((site.root / "log.csv").read_text().split()) == ["0", "1", "2", "seed"]
    assert [site.printed(f"scribbling@seed={n}") for n in "123"] == [["1"], ["2"], ["3"]]
    timed = site.record("timed")
    assert [json.loads(run.files["t.json"]) for run in timed.runs] == [[9], [5], [1]]
    assert [(run.stderr[0].text, run.files["same.csv"]) for run in timed.runs] == [
        (f"t: {n}", b"a\n") for n in (9, 5, 1)
    ]
    assert (timed.typical, (site.root / "t.json").read_text()) == (1, "[5]\n")
    assert ran(site) == {}


@pytest.mark.slow
@pytest.mark.parametrize("watched", ["true", "false"])
def test_a_library_reruns_only_for_what_it_used(site, watched, tmp_path):
    site.configure(f"watch_processes: {watched}")
    library(site)
    assert site.build("--strict").count("running ") == 2
    suite = site.record("suite")
    assert ("v: 1", 3) in suite.run.lines
    assert "pytest" in suite.packages
    assert json.loads(suite.files["out.json"])["machine_info"]["node"] == "<host>"
    site.page("# Another", "other.md")
    assert site.ran() == {}
    site.write("pyproject.toml", LIBRARY.replace("n: 1", "n: 2"))
    assert site.ran() == {"other": "pyproject.toml: [tool.proofpress.proofs.other] changed"}
    site.write("src/mylib/__init__.py", "def f(): return 2")
    assert site.ran()["suite"] == "src/mylib/__init__.py changed"

    site.cli("record", "--machine", "m")
    assert ran(site) == {}
    git(site, "add", ".", ":!out.json", ":!results")
    git(site, "commit", "-m", "records")
    git(site, "clone", ".", tmp_path / "clone")
    clone = Site(tmp_path / "clone")
    git(clone, "checkout", ".")
    states = json.loads(clone.cli("status", "--json"))["proofs"]
    assert [(state["recorded"], state["outdated"]) for state in states] == [(["m"], {})] * 2
    clone.write("pyproject.toml", LIBRARY.replace('["src"]', '["src", "."]'))
    assert "suite from m is out of date: pyproject.toml changed" in clone.cli("status")


@pytest.mark.slow
def test_unwatched_variants_do_not_outdate_each_other(site):
    site.configure("watch_processes: false")
    site.listing("""
        [proofs.p]
        command = "echo {seed} > checkpoint; echo {seed} > out.json"
        outputs = ["out.json"]
        matrix = {seed = [1, 2, 3]}
    """)
    assert site.cli("run").count("running ") == 3
    assert ran(site) == {}


@pytest.mark.slow
def test_a_proof_that_lists_outputs_follows_them(site):
    first = "[proofs.a]\ncommand = 'mkdir -p r; echo 1 > r/a'\noutputs = ['r/a']\n"
    site.listing(first + "[proofs.count]\ncommand = 'ls r | wc -l'\n[proofs.top]\ncommand = 'ls'\n")
    site.cli("run")
    second = "[proofs.b]\ncommand = 'echo > r/b; echo > b.json'\noutputs = ['r/b', 'b.json']\n"
    site.listing((site.root / "proofpress.toml").read_text() + second)
    assert ran(site).keys() == {"b", "count"}
    assert site.printed("count") == ["2"]


@pytest.mark.slow
def test_variants_that_keep_apart_run_together(site):
    site.configure("jobs: 3")
    site.listing("""
        [proofs.p]
        command = "date +%s.%N > r{seed}; sleep 4; date +%s.%N >> r{seed}"
        outputs = ["r{seed}"]
        matrix = {seed = [1, 2, 3]}
    """)
    site.cli("run")
    first, second, third = sorted((site.root / f"r{n}").read_text().split() for n in "123")
    assert first[1] < second[0] <= third[0] < second[1]

    good = (site.root / "proofpress.toml").read_text()
    site.listing(good.replace("outputs", "outptus"))
    site.cli("run", fails=True)
    site.listing(good)
    assert ran(site) == {}


@pytest.mark.slow
def test_real_tools(site):
    site.listing("""
        [proofs.perf]
        script = "perf.py"
        args = ["-o", "perf.json", "-p", 1, "-n", 2, "-l", 10]
        outputs = ["perf.json"]
        timing = true
        repeat = 2
        [proofs.c]
        command = "gcc -o prog p.c && ./node && hyperfine -Nr2 -P n 1 2 './prog {n}' --export-json h.json"
        source = "p.c"
        outputs = ["h.json"]
        [proofs.plot]
        script = "plot.py"
    """)
    site.write("perf.py", "import pyperf\npyperf.Runner().timeit('s', 'sum(range(9))')")
    site.write("p.c", '#include "p.h"\nint main() { return N; }')
    site.write("p.h", "#define N 0")
    site.write("node", "#!/bin/sh\necho called $@ >> calls; echo 1.2.3").chmod(0o755)
    site.write("plot.py", "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()")
    site.cli("run")
    assert len({run.files["perf.json"] for run in site.record("perf").runs}) == 2
    assert site.record("c").tools.keys() == {"gcc", "hyperfine"}
    assert (site.root / "calls").read_text() == "called\n"
    assert list(site.record("plot").files) == ["figure-1.svg"]
    assert not list(site.root.glob("*.svg"))
    site.write("p.h", "#define N (0)")
    assert ran(site) == {"c": "p.h changed"}


@pytest.mark.slow
def test_an_old_output_survives_a_build_that_is_killed(site):
    site.listing("[proofs.p]\ncommand = 'touch began; sleep 60'\noutputs = ['old.json']")
    old = site.write("old.json", "precious")
    with site.start("proofpress", "run") as process:
        until((site.root / "began").exists)
        process.kill()
    site.listing("")
    site.cli("run")
    assert old.read_text() == "precious"


@pytest.mark.slow
def test_an_output_in_the_docs_is_published(site):
    site.listing("[proofs.p]\ncommand = 'sleep 2; echo 1 > docs/a.txt'\noutputs = ['docs/a.txt']")
    site.page("[data](a.txt)")
    site.build("--strict")
    assert (site.root / "site/a.txt").read_text() == "1\n"


@pytest.mark.slow
def test_the_preview_follows_tables_and_sources(site):
    table = "[proofs.p]\nscript = 'b/p.sh'\nargs = [{}]\noutputs = ['docs/a.txt', 'out.json']"
    site.listing(table.format(1))
    site.page("{{ proof('p')['n'] }}")
    with site.serving() as server:
        site.write("b/p.sh", "echo n: $1; date +%N | tee docs/a.txt > out.json")
        server.shows("1")
        site.listing(table.format(2))
        server.shows("2")
        site.write("b/p.sh", "echo n: 3$1; date +%N | tee docs/a.txt > out.json")
        server.shows("32")
        site.page("{{ proof('p')['n'] }} {{ proof('p')['n'] }}")
        server.shows("32", "32")
        assert server.count("running p") == 3
