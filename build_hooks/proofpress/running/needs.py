"""Whether this machine has what a proof's `needs` ask for."""

import importlib.util
import re
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from proofpress.records.machine import gpu_name
from proofpress.running.job import Environment
from proofpress.system import IS_LINUX, IS_MACOS

# In `torch/version.py`, a toolkit that the build lacks is None. ROCm's stands in for CUDA's.
_GPU_TOOLKIT = re.compile(r"""^(?:cuda|hip)\b[^=\n]*= *["']""", re.MULTILINE)


def unmet(needs: Collection[str], imports: Collection[str]) -> list[str]:
    """The needs that are not met here, for a proof that imports these modules."""
    lacking = [need for need in needs if not _met(need)]
    if "cuda" in needs and not lacking and "torch" in imports and _torch_is_cpu_only():
        return ["cuda"]  # a GPU is no use to it
    return lacking


def _met(need: str) -> bool:
    if need == "cuda":
        return bool(gpu_name())
    if need.startswith("command:"):
        return bool(shutil.which(need.removeprefix("command:"), path=Environment().search_path()))
    return {"linux": IS_LINUX, "macos": IS_MACOS}[need]


def _torch_is_cpu_only() -> bool:
    """Read from its files: importing it takes seconds, and conda's version has no `+cpu`."""
    with suppress(OSError, ValueError):
        if (spec := importlib.util.find_spec("torch")) and spec.origin:
            version = Path(spec.origin).with_name("version.py").read_text("utf-8")
            return not _GPU_TOOLKIT.search(version)
    return False
