"""Tells which variables a Dask nanny put into a worker's environment, so that proofs go without."""

import os
from contextlib import suppress

# A nanny's defaults. They would hold a proof to one thread, and change how it hashes and allocates.
_DEFAULTS = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_TRIM_THRESHOLD_": "65536",
    "PYTHONHASHSEED": "6640",
}


def variables_of_the_nanny() -> list[str]:
    """Call it in a task. What was set when the worker was started is its owner's, and stays."""
    import psutil
    from distributed import get_worker

    if not get_worker().nanny:
        return []
    at_launch: dict[str, str] = {}
    with suppress(psutil.Error):
        at_launch = psutil.Process(os.getppid()).environ()  # the system's copy, never updated
    return [
        name
        for name, default in _DEFAULTS.items()
        if os.environ.get(name) == default and name not in at_launch
    ]
