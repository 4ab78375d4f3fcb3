"""Outlives the build, to end its proofs and remove its scratch folder even after `kill -9`.

Reads `+PID` and `-PID` lines until the build's end closes the pipe.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress

_PATIENCE = 2  # seconds


def _signal_groups(groups: set[int], number: int) -> bool:
    """Forgets the groups that are gone, and tells whether any are left."""
    for group in list(groups):
        try:
            os.killpg(group, number)
        except OSError:
            groups.remove(group)
    return bool(groups)


def _allow_removal(folder: str) -> None:
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            is_junction = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
            if not (entry.is_symlink() or is_junction):
                os.chmod(entry.path, 0o700)
                _allow_removal(entry.path)


def main() -> None:
    groups: set[int] = set()
    for line in sys.stdin:
        (groups.add if line[0] == "+" else groups.discard)(int(line[1:]))
    deadline = time.monotonic() + _PATIENCE
    if hasattr(os, "killpg"):  # Windows itself ends the jobs of a process that is gone
        _signal_groups(groups, signal.SIGTERM)  # a keeper first ends all that its proof started
        while _signal_groups(groups, 0) and time.monotonic() < deadline:
            time.sleep(0.02)
        _signal_groups(groups, signal.SIGKILL)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    # Windows removes no read-only file, and none that a dying process still has open.
    while os.path.exists(sys.argv[1]) and time.monotonic() < deadline:
        _allow_removal(sys.argv[1])
        time.sleep(0.1)
        shutil.rmtree(sys.argv[1], ignore_errors=True)


if __name__ == "__main__":
    main()
