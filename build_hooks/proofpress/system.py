"""What differs between operating systems."""

import os
import platform
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

IS_LINUX = sys.platform == "linux"
IS_MACOS = sys.platform == "darwin"
CAN_FORK_SAFELY = IS_LINUX  # macOS's frameworks do not survive a fork, and Windows has none
HAS_KEEPER = IS_LINUX  # see `running.keeper`
CTIME_IS_CHANGE = os.name == "posix"  # on Windows, it is when the file was made
HAS_SH = os.name == "posix"
# What lies in these belongs to the machine, and changes with its operating system.
SYSTEM_FOLDERS = (
    *("/proc/", "/sys/", "/dev/", "/run/", "/etc/", "/usr/", "/bin/", "/sbin/", "/snap/"),
    *("/lib/", "/lib32/", "/lib64/", "/var/cache/", "/var/run/", "/var/lib/dpkg/", "/nix/store/"),
    *("/System/", "/Library/", "/private/etc/", "/opt/homebrew/"),
)
# Below the home folder: tools' own caches, which change no result.
TOOL_CACHES = (
    *(".cache/matplotlib", ".cache/fontconfig", ".cache/pip", ".cache/uv", ".cache/ccache"),
    *(".cache/go-build", ".cache/torch/kernels", ".cache/mesa_shader_cache", ".ccache", ".nv"),
    *(".triton/cache", ".fontconfig", "Library/Caches/pip", "Library/Fonts"),
)


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def cpu_name() -> str:
    with suppress(OSError), Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("model name"):
                return " ".join(line.partition(":")[2].split())
    brand = ask("sysctl", "-n", "machdep.cpu.brand_string") if IS_MACOS else ""
    return brand or platform.processor() or platform.machine()


def system_name() -> str:
    name = f"{platform.system()} {platform.release()}"
    if IS_MACOS:
        name = f"macOS {platform.mac_ver()[0]}"
    with suppress(OSError):
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"{name}, {platform.machine()}"


def kill_group(leader: int) -> None:
    """Ends a process, with its whole group where there are groups."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(leader, signal.SIGKILL)
        else:
            os.kill(leader, signal.SIGTERM)


def ask(*command: str) -> str:
    """What a command prints, or nothing if it is missing or fails."""
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return answer.stdout.strip()
