"""Times proofpress beside its alternatives, in turns, and prints each ratio against its target.

Run it with `make bench`, on an idle machine.
"""

import argparse
import compileall
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median

import psutil

import proofpress
from fixtures import Fixture
from proofpress.records.machine import this_machine

MKDOCS = [sys.executable, "-m", "mkdocs"]
PAGES, MANY_PAGES = 20, 200
fresh_numbers = count(1000)
Trial = Callable[[], float]


def build(site: Fixture, cold: bool = False, peaks: list[float] | None = None) -> float:
    """Seconds taken. Adds the builder's own peak memory, without its proofs', to `peaks`."""
    if cold:
        shutil.rmtree(site.root / ".cache", ignore_errors=True)
    began, peak = time.perf_counter(), 0
    with psutil.Popen([*MKDOCS, "build", "-q"], cwd=site.root) as process:
        while peaks is not None and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"the build of {site.root} failed")
    if peaks is not None:
        peaks.append(peak / 1e6)
    return time.perf_counter() - began


def after(edit: Callable[[], None], site: Fixture) -> Trial:
    def trial() -> float:
        edit()
        return build(site)

    return trial


def script_edit(site: Fixture) -> Trial:
    return after(lambda: site.set_script(0, next(fresh_numbers)), site)


def by_itself(site: Fixture) -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "p0.py"], cwd=site.root / "proofs", capture_output=True, check=True
    )
    return time.perf_counter() - began


def timing_open(site: Fixture, through_proofpress: bool) -> float:
    """The microseconds that a timing proof reports for `open` and `stat`."""
    if through_proofpress:
        build(site, cold=True)
        shown = (site.root / "site/index.html").read_text("utf-8")
    else:
        command = [sys.executable, "opens.py"]
        shown = subprocess.check_output(command, cwd=site.root / "proofs", encoding="utf-8")
    return float(re.findall(r"(\d+\.\d+)\sµs", shown)[0])


@contextmanager
def serving(site: Fixture) -> Iterator[Trial]:
    """Gives a trial that saves a script, and waits until its new number is served."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def save() -> float:
        number, began = next(fresh_numbers), time.perf_counter()
        site.set_script(0, number)
        while time.perf_counter() - began < 60:
            url = f"http://{address}/{site.page_path(0)}/"
            with suppress(OSError), urllib.request.urlopen(url) as page:
                if f">{number}</a>" in page.read().decode():
                    return time.perf_counter() - began
            time.sleep(0.02)
        raise SystemExit("the preview never showed the new number")

    with subprocess.Popen([*MKDOCS, "serve", "-q", "-a", address], cwd=site.root) as server:
        try:
            save()
            yield save
        finally:
            server.send_signal(2)


def report(what: str, ours: float, theirs: float, against: str, target: float, unit: str) -> None:
    ratio = ours / theirs
    verdict = "met" if ratio <= target else "MISSED"
    print(
        f"{what:24} {ours:6.2f} {unit:2}  {against:16} {theirs:6.2f} {unit:2}  "
        f"ratio {ratio:5.2f}  target {target:<4g} {verdict}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="trials of each; the median counts")
    rounds = parser.parse_args().rounds
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    # pip compiled the others. A checkout has no bytecode where PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(proofpress.__path__[0], quiet=1)
    print(this_machine())

    def compare(
        what: str, ours: Trial, theirs: Trial, against: str, target: float, unit: str = "s"
    ) -> None:
        pairs = [(ours(), theirs()) for _ in range(rounds)]
        report(
            what, median(a for a, _ in pairs), median(b for _, b in pairs), against, target, unit
        )

    with tempfile.TemporaryDirectory() as folder:
        ours, rival, plain = (
            Fixture(Path(folder, tool), tool, PAGES)
            for tool in ("proofpress", "markdown-exec", "plain")
        )
        for site in (ours, rival, plain):
            build(site)  # fills the operating system's file cache
        compare("cold build", lambda: build(ours, True), lambda: build(rival), "markdown-exec", 1.1)
        compare("no change", lambda: build(ours), lambda: build(plain), "plain MkDocs", 1.6)
        compare(
            "prose edit",
            after(ours.edit_prose, ours),
            after(plain.edit_prose, plain),
            "plain MkDocs",
            1.6,
        )
        compare("one script edited", script_edit(ours), script_edit(rival), "markdown-exec", 1.1)
        with serving(ours) as save:
            compare("one script saved, serve", save, lambda: by_itself(ours), "python script.py", 1)

        opens = Fixture(Path(folder, "opens"), "proofpress", 0)
        opens.add_timing_of_open()
        compare(
            "a proof that times open",
            lambda: timing_open(opens, True),
            lambda: timing_open(opens, False),
            "python script.py",
            1.1,
            "µs",
        )

        small, large = (
            Fixture(Path(folder, str(n)), "proofpress", n, True) for n in (PAGES, MANY_PAGES)
        )
        peaks: tuple[list[float], list[float]] = [], []
        against = f"{PAGES} pages"
        compare(
            f"{MANY_PAGES} pages, cold",
            lambda: build(large, True, peaks[0]),
            lambda: build(small, True, peaks[1]),
            against,
            10,
        )
        compare(
            f"{MANY_PAGES} pages, no change",
            lambda: build(large),
            lambda: build(small),
            against,
            10,
        )
        report(f"{MANY_PAGES} pages, memory", median(peaks[0]), median(peaks[1]), against, 2, "MB")


if __name__ == "__main__":
    main()
