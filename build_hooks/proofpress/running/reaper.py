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


def main() -> None:
    groups: set[int] = set()
    for line in sys.stdin:
        (groups.add if line[0] == "+" else groups.discard)(int(line[1:]))
    if hasattr(os, "killpg"):
        _signal_groups(groups, signal.SIGTERM)  # a keeper first ends all that its proof started
        deadline = time.monotonic() + _PATIENCE
        while _signal_groups(groups, 0) and time.monotonic() < deadline:
            time.sleep(0.02)
        _signal_groups(groups, signal.SIGKILL)
    else:
        for process in groups:
            with suppress(OSError):
                os.kill(process, signal.SIGTERM)
    shutil.rmtree(sys.argv[1], ignore_errors=True)


if __name__ == "__main__":
    main()
