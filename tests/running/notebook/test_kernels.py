"""Notebooks, run by a real kernel."""

import json
import re
import shutil
import subprocess
import sys

import matplotlib
import psutil
import pytest

from notebook_files import SAVED_OUTPUT, code, markdown, notebook

ANALYSIS = (
    markdown("# An analysis"),
    """
    %matplotlib inline
    import os, sys
    import matplotlib.pyplot as plt
    import pandas as pd
    from IPython.display import clear_output, display
    """,
    """
    frame = pd.read_csv("data.csv")
    print("rows:", len(frame))
    print("loss: 0.5", file=sys.stderr)
    accuracy = frame.acc.max()
    accuracy
    """,
    "frame",
    "%timeit -n 2 -r 2 sum(range(9))",
    "%%time\nprint('mode:', os.environ.get('MODE'), end='')",
    "!cat note.txt",
    "plt.plot([1, 2])",
    code("plt.bar(['a'], [1]);", "bars", "hide-input"),
    code("{'best': frame.acc.max()}", "scores"),
    code("1 / 0", "raises-exception"),
    code("print('skipped: 1')", "skip-execution"),
    """
    for step in range(3):
        clear_output(wait=True)
        print("step:", step)
    print("\\rbar: 1\\rbar: 2")
    shown = display("early", display_id=True)
    """,
    "shown.update(pd.Series({'late': 3}))\nopen('out.json', 'w').write('[4]');",
)
PAGE = """
    {% set p = proof("a") %}
    {{ p["rows"] }} {{ p["Out[accuracy]"] }} {{ p["Out[scores]"]["best"] }} {{ p["note"] }}
    {{ p["step"] }} {{ p["bar"] }} {{ p["late"] }}

    {{ claim(p["Out[sum(range(9))]"] < "1 s", "It is quick") }}
    {{ p.grid("acc").column("acc") | length }} {{ p.stderr["loss"] }}

    {{ p.figure("bars.svg", caption="Bars", alt="One bar") }}
"""


def listing(site, **notebooks):
    """Each is a notebook, and more lines for its table."""
    tables = []
    for name, (content, keys) in notebooks.items():
        site.write(f"{name}.ipynb", content)
        tables.append(f'[proofs.{name}]\nscript = "{name}.ipynb"\n{keys}\n')
    site.write("proofpress.toml", "".join(tables))


def error_of(name, log):
    return re.search(rf"Error: \S+ \[proofs\.{name}\](.*?)(?=\nError: |\Z)", log, re.S)[1]


def test_an_analysis_as_jupyter_saved_it(site):
    file = site.write("my work/a.ipynb", saved := notebook(*ANALYSIS))
    rows = "".join(f"{'n' * 60}{row},0.{row:03}\n" for row in range(100))
    site.write("my work/data.csv", f"name,acc\n{rows}")
    site.write("my work/note.txt", "note: 7\n")
    site.write("proofpress.toml", '[proofs.a]\nscript = "my work/a.ipynb"\noutputs = ["out.json"]')
    site.env["HOME"] = str(home := site.root.parent / "home")
    site.env["MPLCONFIGDIR"] = matplotlib.get_cachedir()
    home.mkdir()
    site.page(PAGE)
    site.build("--strict")

    assert site.values() == ["100", "0.099", "0.099", "7", "2", "2", "3", "100", "0.5"]
    record, printed = site.record("a"), "\n".join(site.printed("a"))
    by_text = {line.text: line.printed_by for line in record.run.lines}
    assert (by_text["rows: 100"], by_text["Out[accuracy]: np.float64(0.099)"]) == (8, 11)
    assert site.html().select_one(".proof-value")["href"].endswith("#L8")
    assert printed.count("n" * 60) == 100 and "..." not in printed
    assert "per loop" in printed and "mode: None" in printed
    assert not re.search("skipped|early|step: 1|matplotlib|Figure", printed)
    assert record.stderr == "loss: 0.5\nZeroDivisionError: division by zero"
    assert sorted(record.files) == ["bars.svg", "figure-1.svg", "out.json"]
    assert {"pandas", "matplotlib"} <= record.packages.keys()
    read = {key for key in record.inputs if key.startswith("file:..") and "matplotlibrc" not in key}
    assert read == {f"file:../my work/{name}" for name in ("a.ipynb", "data.csv", "note.txt")}
    assert SAVED_OUTPUT.encode() not in site.published()
    assert file.read_bytes() == saved and not list(home.rglob("*ipython*"))

    file.write_bytes(notebook(*ANALYSIS, "", run=2))
    assert re.search(r"\ba +current", site.cli("status"))
    site.write("my work/note.txt", "note: 8\n")
    site.env["MODE"] = "fast"
    status = site.cli("status")
    assert "note.txt changed" in status and "MODE changed" in status


@pytest.mark.slow
def test_each_failure_names_its_cell_and_leaves_no_process(site):
    hang = """
        import subprocess, sys, time
        sleeper = [sys.executable, "-c", "import time; time.sleep(600)", "left-by-a-notebook"]
        subprocess.Popen(sleeper, start_new_session=True)
    """
    listing(
        site,
        raises=(notebook(markdown("Hm"), "def f():\n    return {}['k']", "f()"), ""),
        asks=(notebook("1", "input()"), ""),
        dies=(notebook("import os\nos.kill(os.getpid(), 9)"), ""),
        hangs=(notebook(hang, "time.sleep(600)"), "timeout = 20"),
        floods=(notebook("while True: print('x' * 1000)"), ""),
        foreign=(notebook("1", kernel="ir", language="R"), ""),
        fine=(notebook(hang, "for n in range(3000): print('n:', n, flush=True)"), ""),
    )
    site.configure("max_output_mb: 1")
    log = site.cli("run", fails=True)
    assert "raises.ipynb, cell 3 raised KeyError. Mend the cell" in error_of("raises", log)
    assert re.search("Cell.* 2.*line 2", error_of("raises", log))
    assert "asks.ipynb, cell 2 asks for input" in error_of("asks", log)
    assert "dies.ipynb, cell 1: the kernel died" in error_of("dies", log)
    assert re.search("timed out.*hangs.ipynb, cell 2", error_of("hangs", log), re.S)
    assert "printed more than the limit" in error_of("floods", log)
    assert "written in R, and no kernel for that is installed" in error_of("foreign", log)
    assert site.printed("fine")[-3000:] == [f"n: {n}" for n in range(3000)]
    commands = (process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"]))
    assert not any("left-by-a-notebook" in command for command in commands)


@pytest.mark.slow
def test_timing_a_matrix_after_and_another_language(site):
    site.proof("first", "print('given: 5')")
    spec = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Other",
        "language": "Other",
    }
    site.write("jupyter/kernels/other-2/kernel.json", json.dumps(spec))
    site.env |= {"JUPYTER_PATH": str(site.root / "jupyter"), "HOME": str(site.root.parent)}
    site.write("data.txt", "9")
    sockets = """
        import psutil
        listening = [c.laddr.ip for c in psutil.Process().net_connections() if c.status == "LISTEN"]
        print("beyond loopback:", [ip for ip in listening if ip != "127.0.0.1"])
    """
    listing(
        site,
        sized=(
            notebook("import os, sys\nprint(sys.stdin.read(), end='')\nint(os.environ['N'])"),
            'env = {N = "{n}"}\nmatrix = {n = [1, 2]}\nafter = ["first"]',
        ),
        timed=(
            notebook("print('n:', open('data.txt').read())", sockets),
            "timing = true\nrepeat = 2",
        ),
        other=(
            notebook("open('data.txt').read()", sockets, kernel="other-1", language="other"),
            "",
        ),
    )
    site.cli("run")
    assert site.printed("sized@n=2") == ["given: 5", "Out[int(os.environ['N'])]: 2"]
    assert len(site.record("timed").runs) == 2
    for name in ("timed", "other"):
        assert "file:../data.txt" in site.record(name).inputs
        assert site.printed(name)[0].endswith("9")
        assert site.printed(name)[1] == "beyond loopback: []"


@pytest.mark.slow
def test_without_the_extra(site):
    listing(site, a=(notebook("1"), ""))
    site.write("hide/sitecustomize.py", "import sys\nsys.modules['nbclient'] = None")
    site.env["PYTHONPATH"] = str(site.root / "hide")
    log = site.cli("run", fails=True)
    assert "needs nbclient to run a.ipynb. Install proofpress with its `notebooks` extra" in log


@pytest.mark.slow
def test_the_zip_runs_as_unpacked(site, tmp_path):
    site.write(
        "work/a.ipynb", notebook("import helper\nprint('n:', open('n.txt').read())", "2 + 2")
    )
    site.write("work/helper.py", "")
    site.write("work/n.txt", "7")
    site.write("proofpress.toml", '[proofs.a]\nscript = "work/a.ipynb"')
    site.page("{{ proof('a')['n'] }}")
    site.build("--strict")
    shutil.unpack_archive(site.root / "site/proofs/a/a.zip", unpacked := tmp_path / "unpacked")
    assert SAVED_OUTPUT not in (unpacked / "work/a.ipynb").read_text()
    command = re.search(r"python (.*)", (unpacked / "README.txt").read_text())[1].split()
    printed = subprocess.check_output([sys.executable, *command], cwd=unpacked, text=True)
    assert printed == (unpacked / "expected/a.txt").read_text() == "n: 7\nOut[2 + 2]: 4\n"


@pytest.mark.slow
def test_saving_again_reruns_nothing_in_a_preview_or_unwatched(site):
    cells = ["!echo n: 1"]
    listing(site, a=(notebook(*cells), ""))
    site.configure("watch_processes: false")
    site.page("{{ proof('a')['n'] }}")
    with site.serving() as server:
        server.shows("1")
        site.write("a.ipynb", notebook(*cells, run=2))
        site.page("{{ proof('a')['n'] }} {{ proof('a')['n'] }}")
        server.shows("1", "1")
        site.write("a.ipynb", notebook("!echo n: 2", run=3))
        server.shows("2", "2")
        assert server.count("running a") == 2


@pytest.mark.slow
def test_a_frozen_notebook_is_shown_as_it_was(site):
    listing(site, a=(notebook("print('old: 1')"), "frozen = true"))
    site.page("{{ proof('a')['old'] }}")
    site.cli("record", "--machine", "m")
    site.write("a.ipynb", notebook("print('old: 1')", run=2))
    assert site.ran() == {} and "earlier version" not in site.html().text
    site.write("a.ipynb", notebook("print('new: 2')"))
    assert site.ran() == {} and "earlier version" in site.html().text
    assert "print('old: 1')" in site.html("proofs/a/index.html").text
    assert SAVED_OUTPUT not in (site.root / "proofs/recorded/m/a.json").read_text()
