"""The hardware and interpreter that ran a proof, with nothing that identifies its owner."""

import platform
from dataclasses import dataclass
from functools import cache

from proofpress.system import ask, core_count, cpu_name, system_name


@dataclass(frozen=True)
class Machine:
    cpu: str
    cores: int
    os: str
    python: str
    gpu: str = ""


@cache
def this_machine() -> Machine:
    return Machine(cpu_name(), core_count(), system_name(), platform.python_version())


@cache
def gpu_name() -> str:
    """The first CUDA device's name, or nothing."""
    return ask("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").split("\n")[0]
