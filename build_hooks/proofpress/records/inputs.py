"""Freshness. A record lists what its run used as `kind:subject` keys, each with its state then.

The record is current while every key still has that state.
"""

import glob
import os
import posixpath
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from proofpress.project.files import digest_of, digest_of_file
from proofpress.project.project import Project
from proofpress.records.machine import this_machine
from proofpress.records.packages import Packages
from proofpress.records.record import Record

ABSENT = "absent"
UNSETTLED = "changed during the run"
PATH_KINDS = ("file", "stat", "folder", "glob", "link", "time")


def listing_state(names: Iterable[str]) -> str:
    return digest_of("\0".join(sorted(names)))


def portable(inputs: Mapping[str, str]) -> dict[str, str]:
    """The inputs that mean the same on any machine, and say nothing about this one."""
    kept = {}
    for key, state in inputs.items():
        kind, _, subject = key.partition(":")
        in_project = kind in PATH_KINDS and not os.path.isabs(subject)
        if kind == "after" or (in_project and kind != "time"):  # a checkout has new times
            kept[key] = state
    return kept


def files_read(record: Record) -> dict[str, str]:
    """The project's files that a run read, with their digests."""
    return {
        key.removeprefix("file:"): state
        for key, state in portable(record.inputs).items()
        if key.startswith("file:") and state != ABSENT
    }


class Probe:
    """The present state of inputs. Each is looked at once, so make a new probe for each pass."""

    def __init__(self, project: Project, runner: str, packages: Packages | None = None) -> None:
        """`runner` names the code that makes records: a later one may see what this one missed."""
        self.project, self.runner = project, runner
        self.packages = packages or Packages(project.cache_dir)
        self._states: dict[str, str] = {}
        self._local_modules: dict[str, set[str]] = {}

    def state(self, key: str, proof: str) -> str:
        kind, _, subject = key.partition(":")
        if kind == "module" and subject in self.modules_beside(proof):
            return "local"
        if key not in self._states:
            try:
                self._states[key] = self._look(kind, subject)
            except (OSError, ValueError):
                self._states[key] = ABSENT
        return self._states[key]

    def changes(
        self, proof: str, inputs: Mapping[str, str], upstream: Mapping[str, Record]
    ) -> list[str]:
        """In words, what differs from the time of the run."""
        reasons = []
        for key, then in inputs.items():
            kind, _, subject = key.partition(":")
            if kind == "after":
                now = upstream[subject].digest if subject in upstream else ABSENT
            else:
                now = self.state(key, proof)
            if now != then:
                reasons.append(self._describe(kind, subject, then, now))
        return list(dict.fromkeys(reasons))

    def modules_beside(self, proof: str) -> set[str]:
        """Names that `import` finds in the script's folder before anywhere else."""
        folder = posixpath.dirname(proof)
        if folder not in self._local_modules:
            try:
                entries = self.project.entries(self.project.proofs_dir / folder)
            except OSError:
                entries = []
            self._local_modules[folder] = {
                entry.name.removesuffix(".py")
                for entry in entries
                if entry.name.endswith(".py") or os.path.exists(f"{entry.path}/__init__.py")
            }
        return self._local_modules[folder]

    def matches(self, pattern: str) -> list[str]:
        """The files that an `inputs` pattern names; a folder stands for all that it holds."""
        base = self.project.proofs_dir
        found = glob.glob(pattern, root_dir=base, recursive=True)
        for name in [name for name in found if (base / name).is_dir()]:
            found += glob.glob(f"{glob.escape(name)}/**", root_dir=base, recursive=True)
        return sorted(
            {
                Path(name).as_posix()
                for name in found
                if (base / name).is_file()
                and "__pycache__" not in name
                and not (base / name).is_relative_to(self.project.recorded_dir)
            }
        )

    def _look(self, kind: str, subject: str) -> str:
        path = self.project.proofs_dir / subject
        match kind:
            case "file":
                return digest_of_file(path) if path.is_file() else ABSENT
            case "stat":
                return "folder" if path.is_dir() else f"{path.stat().st_size} bytes"
            case "link":
                return digest_of(os.path.relpath(path.resolve(), self.project.proofs_dir))
            case "time":
                return str(path.stat().st_mtime_ns)
            case "packages":
                return digest_of(repr(sorted(self.packages.index.items())))
            case "folder":
                return listing_state(entry.name for entry in self.project.entries(path))
            case "glob":
                return listing_state(self.matches(subject))
            case "env":
                prefix = subject.removesuffix("*")
                names = [subject] if prefix == subject else sorted(os.environ)
                values = [(name, os.environ.get(name)) for name in names if name.startswith(prefix)]
                return digest_of(repr(values))
            case "module":
                return self.packages.state(subject) or ABSENT
            case "python":
                return sys.version
            case "runner":
                return self.runner
            case "machine":
                machine = this_machine()
                return f"{machine.cpu}, {machine.cores} cores, {machine.os}"
        return ABSENT

    def _describe(self, kind: str, subject: str, then: str, now: str) -> str:
        verb = "is gone" if now == ABSENT else "is new" if then == ABSENT else "changed"
        match kind:
            case "file" | "stat" | "link" | "time":
                return f"{self.project.shown(subject)} {verb}"
            case "folder" | "glob":
                return f"the list of files in {self.project.shown(subject)} changed"
            case "env":
                return f"the environment variable {subject} changed"
            case "module":
                return f"the package {subject} {verb}"
            case "after":
                return f"the output of {subject} changed"
            case "runner":
                return "proofpress changed"
            case "python":
                return "the Python interpreter changed"
        return f"the {kind} changed"
