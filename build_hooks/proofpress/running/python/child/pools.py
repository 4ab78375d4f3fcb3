"""Stops a pool whose workers cannot start, which `multiprocessing` would replace for ever.

A worker that is not forked runs the script again. With no main guard it tries to make a pool too.
"""

import functools
import os
import sys
from typing import Any

_MOST_FAILED = 2
_ADVICE = (
    "The workers of this script's process pool fail as they start. Each one runs the script "
    "again, so put the code that makes the pool under `if __name__ == '__main__':`.\n"
)


def guard() -> None:
    """Call it before a script that has no main guard."""
    from multiprocessing import context

    workers: list[Any] = []
    start = context.SpawnProcess.start

    @functools.wraps(start)
    def checked_start(process: Any) -> None:
        if "PoolWorker" in process.name:
            if sum(worker.exitcode == 1 for worker in workers) >= _MOST_FAILED:
                for worker in workers:  # so that the advice comes last
                    worker.kill()
                    worker.join()
                sys.stderr.write(_ADVICE)
                os._exit(1)
            start(process)
            workers.append(process)
        else:
            start(process)

    for name in ("SpawnProcess", "ForkServerProcess"):
        if kind := getattr(context, name, None):
            kind.start = checked_start
