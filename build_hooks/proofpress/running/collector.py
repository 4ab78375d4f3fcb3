"""Turns the tracer's notes on a run into the inputs of its record."""

import glob
import json
import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofpress.project.files import digest_of_file
from proofpress.records.inputs import UNSETTLED, Probe
from proofpress.running.job import Job
from proofpress.running.workspace import Footprints, Workspace
from proofpress.system import SYSTEM_FOLDERS

# Read by libraries, mostly from C, and able to change a result.
STEERING_VARIABLES = (
    *("OMP_*", "GOMP_*", "KMP_*", "MKL_*", "OPENBLAS_*", "BLIS_*", "VECLIB_*", "NUMEXPR_*"),
    *("ATEN_*", "TORCH*", "PYTORCH_*", "DNNL_*", "ONEDNN_*", "NPY_*", "NUMBA_*", "XLA_*", "JAX_*"),
    *("TF_*", "CUDA_*", "CUBLAS_*", "NVIDIA_TF32_OVERRIDE", "MALLOC_*", "LD_PRELOAD", "TZ"),
    *("PYTHONHASHSEED", "PYTHONOPTIMIZE", "PYTHONMALLOC", "PYTHONPATH", "MATPLOTLIBRC"),
)
_ASKS_ABOUT_FILES = {
    "stat": re.compile(r"st_size|getsize"),
    "time": re.compile(r"(?:st_|get)[mc]time"),
}
_LARGEST_KEPT_SOURCE = 1_000_000


class InputCollector:
    """Gathers inputs over the repeats of one job."""

    def __init__(self, job: Job, workspace: Workspace, probe: Probe) -> None:
        self._job, self._workspace, self._probe = job, workspace, probe
        self._project = probe.project
        script = job.script
        self.inputs = {f"file:{script.path}": script.digest}
        self.inputs |= {f"after:{name}": record.digest for name, record in job.upstream.items()}
        self.sources: dict[str, bytes] = {}
        self.add("python:", "machine:", "runner:", *(f"env:{name}" for name in STEERING_VARIABLES))
        for pattern in script.settings.inputs:
            anchored = posixpath.normpath(posixpath.join(glob.escape(script.folder), pattern))
            self.add(f"glob:{anchored}", *(f"file:{name}" for name in probe.matches(anchored)))

    def add_run(self, trace: Path, footprints: Footprints, placed: set[str]) -> None:
        events = list(_events(trace))
        written = {event[1] for event in events if event[0] == "write"}
        for kind, *details in events:
            if kind == "env":
                self.add(f"env:{details[0]}")
            elif kind == "modules":
                self.add(*(f"module:{name}" for name in details))
            elif kind == "environ":
                # It went through the whole environment: go by the names in its source.
                names = re.findall(r"""["']([A-Z][A-Z0-9_]+)["']""", self._job.code.text)
                self.add(*(f"env:{name}*" for name in names))
            elif kind != "write":
                path, own, changed = details
                name = self._name(path, own)
                if name is None or name in placed:
                    continue
                if path not in written or self._workspace.holds(name):
                    self._add_path(kind, name, changed)
                    self._add_sizes_and_times(kind, name)
        declared = [key.removeprefix("file:") for key in self.inputs if key.startswith("file:")]
        for name in footprints.read.union(filter(self._workspace.holds, declared)) - placed:
            self._add_path("file", name, None)

    def add(self, *keys: str) -> None:
        for key in keys:
            self.inputs.setdefault(key, self._probe.state(key, self._job.script.name))

    def _add_path(self, kind: str, name: str, changed: int | None) -> None:
        key, real = f"{kind}:{name}", self._project.proofs_dir / name
        if kind == "folder" and name in self._workspace.listings:
            self.inputs.setdefault(key, self._workspace.listings[name])
        elif kind == "file" and self._workspace.holds(name):
            copy = self._workspace.content_as_copied(name)
            state = digest_of_file(copy) if copy else UNSETTLED
            if self.inputs.setdefault(key, state) != state:
                self.inputs[key] = UNSETTLED
            if copy and copy.stat().st_size <= _LARGEST_KEPT_SOURCE:
                self.sources[name] = copy.read_bytes()
        elif kind != "stat" or not self._project.proofs_dir.is_relative_to(os.path.normpath(real)):
            self.add(key)
            outside = name.startswith("../") or os.path.isabs(name)
            # A file that changes during every run is the proof's own doing, and would loop.
            before = self._job.replaces.inputs.get(key) if self._job.replaces else None
            if kind == "file" and outside and before != UNSETTLED and _changed(real) != changed:
                self.inputs[key] = UNSETTLED

    def _add_sizes_and_times(self, kind: str, name: str) -> None:
        """No wrapper sees which field of a `stat` is used, so the source decides."""
        asked = [k for k, asks in _ASKS_ABOUT_FILES.items() if asks.search(self._job.code.text)]
        names = [name] if kind == "stat" and f"stat:{name}" in self.inputs else []
        if kind == "folder" and asked:
            with suppress(OSError):
                entries = self._project.entries(self._project.proofs_dir / name)
                names = [posixpath.normpath(f"{name}/{entry.name}") for entry in entries]
        self.add(*(f"{kind}:{name}" for kind in asked for name in names))

    def _name(self, traced: str, own: bool) -> str | None:
        """The real path, from the proofs folder if it is in the project. None if not an input."""
        path, workspace, project = Path(traced), self._workspace, self._project
        if path.is_relative_to(workspace.top):
            path = workspace.real_top / path.relative_to(workspace.top)
        elif path.is_relative_to(workspace.home.parent) or workspace.top.is_relative_to(path):
            return None
        if path.is_relative_to(project.cache_dir) or "__pycache__" in path.parts:
            return None
        in_project = path.is_relative_to(project.root) or path.is_relative_to(project.proofs_dir)
        if in_project or (traced != str(path) and own):
            tools = (project.root / name for name in (".git", ".cache"))
            if not own and any(map(path.is_relative_to, tools)):
                return None
            return Path(os.path.relpath(path, project.proofs_dir)).as_posix()
        hidden = any(part.startswith(".") or part == "Library" for part in path.parts)
        return str(path) if own or not (hidden or traced.startswith(SYSTEM_FOLDERS)) else None


def _changed(path: Path) -> int | None:
    try:
        return path.stat().st_ctime_ns
    except (OSError, ValueError):
        return None


def _events(trace: Path) -> Iterator[list[Any]]:
    for line in trace.read_bytes().splitlines():
        with suppress(ValueError):  # a killed process leaves half a line
            yield json.loads(line)
