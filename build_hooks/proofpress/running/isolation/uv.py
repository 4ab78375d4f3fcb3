"""Finds uv, and runs it as a process that ends with the build."""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from proofpress.errors import ProofpressError
from proofpress.project.project import Project
from proofpress.project.secrets import Secrets
from proofpress.running.job import CancelledError
from proofpress.running.output import plain_lines
from proofpress.running.processes import Capture, Scratch, supervise
from proofpress.system import start_group

LONGEST_STEP = 3600  # seconds
_CREDENTIALS = re.compile(r"(?<=://)[^\s/]+(?=@)")
_MOST_SAID = 10_000_000  # bytes


class Uv:
    """uv, at the project's root, where it finds the author's settings for indexes."""

    def __init__(self, project: Project, scratch: Scratch, cancelled: threading.Event) -> None:
        self._project, self._scratch, self._cancelled = project, scratch, cancelled
        self._program = _find()

    def run(self, *arguments: str | Path, fix: str, variables: Mapping[str, str] = {}) -> None:
        """If it fails, raises an error with its cause, and with this fix."""
        said = Capture(_MOST_SAID)
        try:
            process = start_group(
                [self._program, *map(str, arguments)],
                cwd=self._project.root,
                env={**os.environ, "UV_NO_PROGRESS": "1", "UV_NO_WRAP": "1", **variables},
                stdin=subprocess.DEVNULL,
                stdout=said.write_end,
                stderr=said.write_end,
            )
        finally:
            os.close(said.write_end)
        nowhere = self._scratch.path / "uv"  # the temporary folder of no process
        ending = supervise(process, [said], self._scratch, nowhere, LONGEST_STEP, self._cancelled)
        if self._cancelled.is_set():
            raise CancelledError
        if ending.status is None:
            raise ProofpressError(
                f"uv was stopped after {ending.seconds:.0f} s. Check that it can reach its index."
            )
        if ending.status:
            raise ProofpressError(f"uv failed.\n{self._quoted(said)}\n{fix}")

    def _quoted(self, said: Capture) -> str:
        lines = [line.text[:500] for line in plain_lines(said.ends()) if line.text.strip()]
        text = "\n".join(f"    {line}" for line in lines[-30:])
        return _CREDENTIALS.sub("<secret>", Secrets.known(self._project).hidden(text, "<secret>"))


def _find() -> str:
    with suppress(ImportError, FileNotFoundError):
        from uv import find_uv_bin

        return find_uv_bin()
    if found := shutil.which("uv"):
        return found
    raise ProofpressError(
        "`isolated` needs uv, which is not installed. Install proofpress with its `isolated` "
        "extra, or run `pip install uv`."
    )
