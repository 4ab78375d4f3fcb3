"""Times proofpress beside its alternatives, in turns, and gives each ratio against its target."""

import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import psutil

from fixtures import Fixture

MKDOCS = [sys.executable, "-m", "mkdocs"]
ROUNDS, PAGES, MANY_PAGES = 5, 20, 200
_ROW = "| {:23} | {:>10} | {:16} | {:>9} | {:>5} | {:>6} | {:7} |"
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


def row(what: str, ours: float, theirs: float, against: str, target: float, unit: str) -> str:
    cells = (what, f"{ours:.2f} {unit}", against, f"{theirs:.2f} {unit}", f"{ours / theirs:.2f}")
    return _ROW.format(*cells, f"{target:g}", "met" if ours / theirs <= target else "missed")


def report(folder: Path, rounds: int) -> Iterator[str]:
    def compare(
        what: str, ours: Trial, theirs: Trial, against: str, target: float, unit: str = "s"
    ) -> str:
        pairs = [(ours(), theirs()) for _ in range(rounds)]
        first, second = map(median, zip(*pairs, strict=True))
        return row(what, first, second, against, target, unit)

    yield _ROW.format("work", "proofpress", "against", "that", "ratio", "target", "verdict")
    yield _ROW.format(*"-" * 7).replace(" ", "-")
    ours, rival, plain = (
        Fixture(folder / tool, tool, PAGES) for tool in ("proofpress", "markdown-exec", "plain")
    )
    for site in (ours, rival, plain):
        build(site)  # fills the operating system's file cache
    yield compare(
        "cold build", partial(build, ours, True), partial(build, rival), "markdown-exec", 1.1
    )
    yield compare("no change", partial(build, ours), partial(build, plain), "plain MkDocs", 1.6)
    prose_edits = after(ours.edit_prose, ours), after(plain.edit_prose, plain)
    yield compare("prose edit", *prose_edits, "plain MkDocs", 1.6)
    yield compare("one script edited", script_edit(ours), script_edit(rival), "markdown-exec", 1.1)
    with serving(ours) as save:
        yield compare("saved under serve", save, partial(by_itself, ours), "python script.py", 1)

    opens = Fixture(folder / "opens", "proofpress", 0)
    opens.add_timing_of_open()
    timings = partial(timing_open, opens, True), partial(timing_open, opens, False)
    yield compare("a proof that times open", *timings, "python script.py", 1.1, "µs")

    small, large = (Fixture(folder / str(n), "proofpress", n, True) for n in (PAGES, MANY_PAGES))
    peaks: tuple[list[float], list[float]] = [], []
    many, few = f"{MANY_PAGES} pages", f"{PAGES} pages"
    cold = partial(build, large, True, peaks[0]), partial(build, small, True, peaks[1])
    yield compare(f"{many}, cold", *cold, few, 10)
    yield compare(f"{many}, no change", partial(build, large), partial(build, small), few, 10)
    yield row(f"{many}, memory", median(peaks[0]), median(peaks[1]), few, 2, "MB")
