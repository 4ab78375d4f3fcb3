"""Builds a page that cites a CSV file of 100,000 rows, and one of 100, and prints the difference.

Run it with `make bench`. It counts CPU time, so a busy machine disturbs it little.
"""

import argparse
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

SHORT, LONG = 100, 100_000
MOST_SECONDS, MOST_MB = 2, 200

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="builds of each; the median counts")
    rounds = parser.parse_args().rounds
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short"), Path(folder, "long")
        make_site(short, SHORT)
        make_site(long, LONG)
        for what, cold in (("cold", True), ("no change", False)):
            pairs = [(cost(long, cold), cost(short, cold)) for _ in range(rounds)]
            seconds, memory = (median(a[n] - b[n] for a, b in pairs) for n in (0, 1))
            verdict = "met" if seconds < MOST_SECONDS and memory < MOST_MB else "MISSED"
            print(
                f"{f'{LONG:,} rows, {what}':24} {seconds:+6.2f} s  {memory:+4.0f} MB  over {SHORT} rows  "
                f"target {MOST_SECONDS} s, {MOST_MB} MB  {verdict}",
                flush=True,
            )


if __name__ == "__main__":
    main()
