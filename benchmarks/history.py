"""Times what `v.history()` adds to a build, over 500 commits of one proof's records.

Run it with `make bench`, on an idle machine.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from proofpress.project.files import digest_of
from proofpress.records import format
from proofpress.records.machine import this_machine
from proofpress.records.record import Line, Record, Run

COMMITS = 500
_DAY, _START = 86_400, 1_700_000_000
_SCRIPT = "# /// script\n# [tool.proofpress]\n# frozen = true\n# ///\nprint('time: 1 ms')\n"
_PAGE = '# Home\n\n{% set v = proof("parse")["time"] %}It takes {{ v }}.\n\n'


def record(number: int) -> bytes:
    """With three repeats of 40 lines, as a small suite of benchmarks prints."""
    lines = [f"case {case}: {number * case % 997} µs" for case in range(39)]
    lines.append(f"time: {20 - number / 50 + number % 7 / 10:.2f} ms")
    runs = (Run(tuple(Line(text, 5) for text in lines), 1 + number / 1000),) * 3
    date = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(_START + number * _DAY))
    inputs = {"file:parse.py": digest_of(_SCRIPT)}
    return format.dump(Record("parse", date, this_machine(), {}, inputs, runs))


def make_repository(root: Path) -> None:
    config = "site_name: History\ntheme: {name: material, font: false}\nplugins: [proofpress]\n"
    stream = []
    for number in range(COMMITS):
        files = {"proofs/recorded/laptop/parse.json": record(number)}
        if not number:
            files |= {"mkdocs.yml": config.encode(), "proofs/parse.py": _SCRIPT.encode()}
        when = _START + number * _DAY
        stream.append(b"commit refs/heads/main\ncommitter A <a@example.org> %d +0000\n" % when)
        stream.append(b"data 7\nMeasure\n")
        for path, content in files.items():
            stream.append(
                b"M 644 inline %b\ndata %d\n%b\n" % (path.encode(), len(content), content)
            )
    subprocess.run(["git", "init", "-qb", "main", root], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input=b"".join(stream), check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=root, check=True)
    (root / "docs").mkdir()


def cpu_time() -> float:
    used = os.times()
    return used.children_user + used.children_system


def first_and_second_build(root: Path, page: str, clock: Callable[[], float]) -> list[float]:
    (root / "docs/index.md").write_text(page)
    shutil.rmtree(root / ".cache", ignore_errors=True)
    seconds = []
    for _ in range(2):
        began = clock()
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=root, check=True)
        seconds.append(clock() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="trials of each; the median counts")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    clock = cpu_time if options.cpu else time.perf_counter
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        root, added = Path(folder), []
        make_repository(root)
        for _ in range(options.rounds):
            without = first_and_second_build(root, _PAGE, clock)
            charted = first_and_second_build(root, _PAGE + "{{ v.history() }}\n", clock)
            added.append([ours - theirs for ours, theirs in zip(charted, without, strict=True)])
        drawn = (root / "site/index.html").read_text("utf-8").count("Recorded on laptop</p>")
        if drawn != COMMITS:
            raise SystemExit(f"the chart has {drawn} points, not {COMMITS}")
    first, second = map(median, zip(*added, strict=True))
    print(f"commits in the history: {COMMITS}")
    print(f"history adds to a first build: {first:.2f} s")
    print(f"history adds to a later build: {second:.2f} s")


if __name__ == "__main__":
    main()
