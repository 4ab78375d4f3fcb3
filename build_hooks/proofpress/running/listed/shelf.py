"""Keeps the author's files safe while a job needs their places, even if the build is killed."""

import json
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from proofpress.project.files import digest_of, digest_of_file, write_atomically
from proofpress.project.project import Project
from proofpress.system import remove

_PROGRAMS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")


class Shelf:
    """The files that one job has set aside, and those that it has put in the tree for a while.

    Each step is written down before it is taken, so that `recover` can undo it.
    """

    def __init__(self, project: Project, folder: Path | None = None) -> None:
        self._project = project
        self.folder = folder or project.tree_dir / "set-aside" / uuid.uuid4().hex

    def put_aside(self, path: Path) -> None:
        self._write_down("old", path)
        shutil.move(path, self._slot("old", path))

    def old(self, path: Path) -> Path | None:
        """Where the file that was at this path now lies."""
        slot = self._slot("old", path)
        return slot if slot.exists() else None

    def has_lent(self, path: Path) -> bool:
        return self._note("lent", path).exists()

    def lend(self, path: Path, content: bytes) -> None:
        """Puts a file in the tree until the shelf is cleared."""
        if path.is_file() and not self.old(path) and not self.has_lent(path):
            self.put_aside(path)
        for folder in reversed([folder for folder in path.parents if not folder.exists()]):
            self._write_down("folder", folder)
            folder.mkdir(exist_ok=True)
        self._write_down("lent", path, digest_of(content))
        path.write_bytes(content)
        if content.startswith(_PROGRAMS):
            path.chmod(0o755)

    def give_up(self, path: Path, keep_a_copy: bool) -> Path | None:
        """Lets a new file stay at this path. Gives the place of the old one, if that is kept."""
        remove(self._note("lent", path))
        old, kept = self.old(path), None
        if old and keep_a_copy:
            kept = self._project.tree_dir / "replaced" / digest_of_file(old)[:8] / path.name
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(old, kept)
        elif old:
            remove(old)
        return kept

    def clear(self, interrupted: bool = False) -> None:
        """Takes back what was lent, and puts back what was set aside and not given up.

        After a build was `interrupted`, a file in such a place may be newer work, and is kept too.
        """
        for path, digest in self._notes("lent"):
            if path.is_file() and (not interrupted or digest_of_file(path) == digest):
                remove(path)
        for path, _ in self._notes("old"):
            if (old := self.old(path)) is None:
                continue
            if path.is_dir() or (interrupted and path.exists()):
                self.give_up(path, keep_a_copy=True)
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            remove(path)
            shutil.move(old, path)
        for folder, _ in sorted(self._notes("folder"), reverse=True):
            with suppress(OSError):
                folder.rmdir()
        remove(self.folder)

    def _write_down(self, step: str, path: Path, digest: str = "") -> None:
        name = os.path.relpath(path, self._project.root) if self._is_inside(path) else str(path)
        write_atomically(self._note(step, path), json.dumps([name, digest]).encode())

    def _notes(self, step: str) -> list[tuple[Path, str]]:
        notes = (json.loads(file.read_bytes()) for file in self.folder.glob(f"{step}-*.json"))
        return [(Path(os.path.normpath(self._project.root / n)), digest) for n, digest in notes]

    def _note(self, step: str, path: Path) -> Path:
        return self._slot(step, path).with_suffix(".json")

    def _slot(self, step: str, path: Path) -> Path:
        name = path.relative_to(self._project.root) if self._is_inside(path) else path
        return self.folder / f"{step}-{digest_of(str(name))}"

    def _is_inside(self, path: Path) -> bool:
        return path.is_relative_to(self._project.root)


def _shelves(project: Project) -> list[Path]:
    return sorted((project.tree_dir / "set-aside").glob("*"))


def recover(project: Project) -> None:
    """Clears the shelves of builds that were killed. Call it while no listed proof runs."""
    for folder in _shelves(project):
        Shelf(project, folder).clear(interrupted=True)


def recover_if_idle(project: Project) -> None:
    if _shelves(project):
        from filelock import FileLock, Timeout  # slow to import

        with suppress(Timeout, OSError), FileLock(project.tree_dir / "locks/tree", timeout=0):
            recover(project)
