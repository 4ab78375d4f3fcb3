"""The hardware and interpreter that ran a proof, with nothing that identifies its owner."""

import platform
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from proofpress.project.project import core_count


@dataclass(frozen=True)
class Machine:
    cpu: str
    cores: int
    os: str
    python: str
    gpu: str = ""


@cache
def this_machine() -> Machine:
    return Machine(_cpu(), core_count(), _system(), platform.python_version())


@cache
def gpu_name() -> str:
    """The first CUDA device's name, or nothing."""
    return _ask("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").split("\n")[0]


def _cpu() -> str:
    with suppress(OSError), Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("model name"):
                return " ".join(line.partition(":")[2].split())
    brand = _ask("sysctl", "-n", "machdep.cpu.brand_string") if sys.platform == "darwin" else ""
    return brand or platform.processor() or platform.machine()


def _system() -> str:
    name = f"{platform.system()} {platform.release()}"
    if platform.system() == "Darwin":
        name = f"macOS {platform.mac_ver()[0]}"
    with suppress(OSError):
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"{name}, {platform.machine()}"


def _ask(*command: str) -> str:
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return answer.stdout.strip()
