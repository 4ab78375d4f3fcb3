"""Finds and ends the processes that proofs have left to their keeper."""

import os
import signal
from collections.abc import Collection
from contextlib import suppress

_PARENT, _START_TIME = 1, 19  # in /proc/PID/stat, counted from after the name


def children() -> list[int]:
    own = os.getpid()
    with suppress(OSError), open(f"/proc/{own}/task/{own}/children", "rb") as listed:
        return [int(child) for child in listed.read().split()]
    # Not every kernel has that file.
    processes = map(int, filter(str.isdigit, os.listdir("/proc")))
    return [process for process in processes if _field(process, _PARENT) == own]


def end_strays(living: Collection[int], spared: Collection[int]) -> None:
    """Ends this process's children, and theirs, apart from these.

    An orphan does not say whose it was, so one that is younger than a living proof has to wait.
    """
    while strays := [c for c in children() if c not in living and c not in spared]:
        if living:
            oldest = min(_field(proof, _START_TIME) for proof in living)
            strays = [stray for stray in strays if _field(stray, _START_TIME) < oldest]
        killed = list(filter(_kill, strays))
        if not killed:
            return
        for stray in killed:
            os.waitpid(stray, 0)  # which leaves its own children to us


def _kill(process: int) -> bool:
    """False for another user's."""
    try:
        os.kill(process, signal.SIGKILL)
    except OSError:
        return False
    return True


def _field(process: int, index: int) -> int:
    with suppress(OSError, IndexError), open(f"/proc/{process}/stat", "rb") as file:
        return int(file.read().rpartition(b")")[2].split()[index])
    return 0
