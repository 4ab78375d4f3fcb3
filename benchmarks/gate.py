"""Counts the false alarms of `diff --fail-over 10%`, and the doublings that it catches."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROUNDS = 20
_PROOFPRESS = Path(sysconfig.get_path("scripts"), "proofpress")
_SCRIPT = """\
# /// script
# [tool.proofpress]
# timing = true
# ///
import timeit

seconds = min(timeit.repeat(lambda: sum(range({count})), number=1, repeat=20))
print(f"time: {{seconds * 1e3:.3f}} ms")
"""


@contextmanager
def one_core_busy() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


def run_afresh(root: Path, count: int, *arguments: str) -> str:
    (root / "proofs/work.py").write_text(_SCRIPT.format(count=count))
    shutil.rmtree(root / ".cache", ignore_errors=True)
    return subprocess.run(
        [_PROOFPRESS, *arguments], cwd=root, capture_output=True, text=True
    ).stdout


def raises_alarm(root: Path, count: int) -> bool:
    printed = run_afresh(root, count, "diff", "base", "--fail-over", "10%")
    if "Passed:" not in printed and "Failed:" not in printed:
        raise SystemExit(f"diff gave no verdict in {root}")
    return "Failed:" in printed


def report(root: Path, trials: int) -> Iterator[str]:
    """Each trial records its own base first, as a pull request's job does."""
    for folder in ("proofs", "docs"):
        (root / folder).mkdir()
    (root / "docs/index.md").write_text('{{ proof("work")["time"] }}')
    false_alarms = caught = 0
    with one_core_busy():
        for _ in range(trials):
            run_afresh(root, 100_000, "record", "--machine", "base", "--force")
            false_alarms += raises_alarm(root, 100_000)
            caught += raises_alarm(root, 200_000)
    yield f"trials of the gate: {trials}"
    yield f"false alarms: {false_alarms}"
    yield f"doublings caught: {caught}"
