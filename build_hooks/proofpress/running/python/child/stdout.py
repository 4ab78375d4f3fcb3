"""Marks standard output with the script line that printed each piece.

The marks travel in the stream itself, which keeps the order of threads and child processes.
"""

import io
import os
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from .wrap import watch

MARK = b"\x1b_proofpress%07d\x1b\\"
MOST_MARKED_WRITES = 200_000  # past this, speed matters more than line numbers

_write, _fstat = os.write, os.fstat


def _identity() -> tuple[int, int] | None:
    try:
        status = _fstat(1)
    except OSError:
        return None
    return status.st_dev, status.st_ino


class _MarkedOutput(io.FileIO):
    def __init__(self) -> None:
        super().__init__(1, "w", closefd=False)
        self.name = "<stdout>"
        self.script = ""
        self.pipe: tuple[int, int] | None = None
        self._writes = 0

    def mark(self) -> bytes:
        if _identity() != self.pipe:
            return b""  # the proof has redirected its output to somewhere of its own
        frame: FrameType | None = sys._getframe(1)
        while frame is not None and frame.f_code.co_filename != self.script:
            frame = frame.f_back
        return MARK % (frame.f_lineno or 0 if frame else 0)

    def write(self, data: Any, /) -> int:
        content = bytes(data)
        self._writes += 1
        if self._writes == MOST_MARKED_WRITES:
            _text.reconfigure(line_buffering=False)
        mark = self.mark() if self._writes < MOST_MARKED_WRITES else b""
        left = memoryview(mark + content + MARK % 0 if mark else content)
        while left:
            left = left[_write(1, left) :]
        return len(content)


_raw = _MarkedOutput()
_text = io.TextIOWrapper(_raw, encoding="utf-8", errors="backslashreplace", line_buffering=True)


def flush() -> None:
    for stream in (sys.stdout, _text, sys.stderr):
        with suppress(Exception):
            stream.flush()


def _hand_over(*args: Any, **kwargs: Any) -> None:
    """Something else is about to write, on behalf of the current line."""
    if _raw.script:
        flush()
        with suppress(OSError):
            _write(1, _raw.mark())


def install() -> None:
    import subprocess

    _text.mode = "w"  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = _text  # type: ignore[misc]
    watch(os, "write", lambda descriptor, data: _hand_over() if descriptor == 1 else None)
    watch(os, "system", _hand_over)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=flush)
    popen: Any = subprocess.Popen
    execute = popen._execute_child

    def execute_child(*args: Any, **kwargs: Any) -> None:
        _hand_over()
        execute(*args, **kwargs)

    popen._execute_child = execute_child


def start(script: str) -> None:
    _raw.script, _raw.pipe = script, _identity()
