"""Has a proof's interpreter mark its output and its standard error with their source lines."""

import os
import sys
from contextlib import suppress
from typing import Any

from ..startup._proofpress_marks import MarkedStream, identity
from .wrap import watch

_write = os.write
_output, _errors = MarkedStream(1), MarkedStream(2)


def flush() -> None:
    for stream in (sys.stdout, _output.text, sys.stderr, _errors.text):
        with suppress(Exception):
            stream.flush()


def _hand_over(*args: Any, **kwargs: Any) -> None:
    """Something else is about to write, on behalf of the current line."""
    if _output.sources:
        flush()
        with suppress(OSError):
            _write(1, _output.mark())


def install() -> None:
    import subprocess

    sys.stdout = sys.__stdout__ = _output.text  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _errors.text  # type: ignore[misc]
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


def start(sources: dict[str, int]) -> None:
    """`sources` is as `MarkedStream` has it."""
    for descriptor, stream in enumerate((_output, _errors), 1):
        stream.sources, stream.pipes = sources, [identity(descriptor)]
