"""Measures what citing a CSV file of 100,000 rows costs, over citing one of 100."""

import csv
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

SHORT, LONG = 100, 100_000
ROUNDS = 5

_CONFIG = "site_name: Rows\ntheme: {name: material, font: false}\nplugins: [search, proofpress]\n"
_SCRIPT = 'import shutil\n\nshutil.copyfile("../made.csv", "runs.csv")\n'
_PAGE = """\
# Runs

{% set runs = proof("train").file("runs.csv") %}
A cell: {{ runs[-1]["loss"] }}. One step: {{ runs.where(step=77)[0]["acc"] }}.
A mean: {{ (runs.column("acc")|mean).pm }}.

{{ runs.group("lr").table() }}
"""


def make_site(root: Path, rows: int) -> None:
    files = {"mkdocs.yml": _CONFIG, "proofs/train.py": _SCRIPT, "docs/index.md": _PAGE}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    draw = random.Random(0).random
    with (root / "made.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["step", "model", "lr", "seed", "loss", "acc", "time"])
        for step in range(rows):
            settings = [f"net-{step % 7}", 10.0 ** -(step % 4 + 1), step % 5]
            writer.writerow([step, *settings, draw(), round(draw(), 4), f"{draw() * 90:.2f} ms"])


def cost(root: Path, cold: bool) -> tuple[float, float]:
    """A whole build's seconds of CPU, and its peak memory in MB."""
    if cold:
        shutil.rmtree(root / ".cache", ignore_errors=True)
    process = subprocess.Popen([sys.executable, "-m", "mkdocs", "build", "-q", "-s"], cwd=root)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"the build of {root} failed")
    in_a_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / in_a_megabyte


def report(folder: Path, rounds: int) -> Iterator[str]:
    short, long = folder / "short", folder / "long"
    make_site(short, SHORT)
    make_site(long, LONG)
    yield f"rows in the long file: {LONG:,}"
    yield f"rows in the short file: {SHORT}"
    for build, cold in (("a cold build", True), ("a later build", False)):
        pairs = [(cost(long, cold), cost(short, cold)) for _ in range(rounds)]
        seconds, memory = (median(a[n] - b[n] for a, b in pairs) for n in (0, 1))
        yield f"time that rows add to {build}: {seconds:.2f} s"
        yield f"memory that rows add to {build}: {memory:.0f} MB"
