"""What this machine remembers of listed proofs' writing in the real tree. It is part of the cache."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofpress.project.files import digest_of, write_atomically
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.system import stamp


class Ledger:
    """Which proof wrote each output, and which proofs write nothing else."""

    def __init__(self, project: Project) -> None:
        self._project, self._folder = project, project.tree_dir / "outputs"

    def note_output(self, path: Path, family: str, recorded_as: str = "") -> None:
        """`recorded_as` is the digest of the file in its record, where it may be scrubbed."""
        self._save(str(path), {"by": family, "left": _state(path), "recorded": recorded_as})

    def writer(self, path: Path) -> str:
        """The proof that last wrote this file, or made this folder."""
        return str(self._load(str(path)).get("by", ""))

    def is_as_left(self, path: Path, recorded_as: str = "") -> bool:
        """Whether the file holds just what a run wrote, and so nothing of the author's."""
        entry = self._load(str(path))
        return entry.get("left") == _state(path) and recorded_as in ("", entry.get("recorded"))

    def note_manners(self, script: Script, tidy: bool) -> None:
        self._save(f"proof {script.family}", {"tidy": tidy and self._version(script)})

    def is_tidy(self, script: Script) -> bool:
        """Whether its last run, in any variant, was seen to write nothing but its outputs."""
        return self._load(f"proof {script.family}").get("tidy") == self._version(script)

    def _version(self, script: Script) -> str:
        tables = [table.keys for table in self._project.tables if table.name == script.family]
        return digest_of(repr([tables, list(map(digest_of, script.own_files.values()))]))

    def _load(self, subject: str) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self._folder / digest_of(subject)).read_bytes()))
        return {}

    def _save(self, subject: str, entry: dict[str, Any]) -> None:
        write_atomically(self._folder / digest_of(subject), json.dumps(entry).encode())


def _state(path: Path) -> list[int]:
    try:
        size, modified, *_ = stamp(path)
    except OSError:
        return []
    return [size, modified]
