"""A private copy of the proofs folder, which one proof at a time may do anything to."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path, PurePosixPath

from proofpress.project.project import Project
from proofpress.records.listings import LITTER, name_of, path_of
from proofpress.running.git_shim import write_git_shim

_LEVELS_ABOVE = 3  # how far up `../` leads to real files
_MOST_LINKS = 500


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


@dataclass(frozen=True)
class _Copy:
    """The stamps of a file and of its copy, when it was made."""

    original: tuple[int, ...] | None  # None for a file that was placed, not copied
    stamp: tuple[int, ...]


@dataclass
class Footprints:
    """What a run left in the workspace, by paths from the proofs folder."""

    written: set[str] = field(default_factory=set)
    read: set[str] = field(default_factory=set)


class Workspace:
    """A copy of the proofs folder, below folders of links to what surrounds the real one.

    It is kept from one proof to the next, so that only what changed is copied again.
    """

    def __init__(self, project: Project, home: Path) -> None:
        self._project = project
        self.home = home
        self.temp = home / "tmp"
        parents = project.proofs_dir.parents
        self.real_top = parents[min(_LEVELS_ABOVE, len(parents)) - 1]
        self.top = home / "tree"
        self.proofs = self.top / project.proofs_dir.relative_to(self.real_top)
        self.levels = [level for level in self.proofs.parents if level.is_relative_to(self.top)]
        self.trace = home / "trace"
        self.programs: Path | None = None  # what goes first on a proof's PATH
        self.listings: dict[str, list[str]] = {}  # of the real folders, when they were copied
        self._unlinked: set[Path] = set()  # real folders with too much in them to link
        self._copies: dict[str, _Copy] = {}

    def reset(self, placed: dict[str, bytes]) -> None:
        """Makes the copy match the real folder, except for the files in `placed`."""
        _remove(str(self.temp))
        self.temp.mkdir(parents=True)
        self.proofs.mkdir(parents=True, exist_ok=True)
        self.trace.write_bytes(b"")
        programs = self.home / "bin"
        shimmed = write_git_shim(programs, self._project.root, self.top, self.real_top, self.trace)
        self.programs = programs if shimmed else None
        self.listings, self._unlinked = {}, set()
        self._link_surroundings()
        previous, self._copies = self._copies, {}
        self._mirror(str(self._project.proofs_dir), str(self.proofs), "", previous)
        for name, content in placed.items():
            path = self.proofs / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
            self._copies[name] = _Copy(None, _stamp(path.stat()))

    def footprints(self) -> Footprints:
        found = Footprints()
        self._survey(str(self.proofs), "", found)
        for height, level in enumerate(self.levels, 1):
            self._survey(str(level), "../" * height, found)
        return found

    def content_as_copied(self, name: str) -> Path | None:
        """A file that still holds what the proof was given under that name, if there is one."""
        copy = self._copies[name]
        for folder, stamp in ((self.proofs, copy.stamp), (self._project.proofs_dir, copy.original)):
            with suppress(OSError):
                if _stamp((folder / name).stat()) == stamp:
                    return folder / name
        return None

    def original_stamp(self, name: str) -> tuple[int, ...] | None:
        """The size, times and inode that a real file had when it was copied."""
        copy = self._copies.get(name)
        return copy.original if copy else None

    def stands_in_for(self, name: str) -> bool:
        """Whether a proof that uses this path meets the copy, and not the real thing by a link."""
        if os.path.isabs(name):
            return False
        if name in self._copies or name in self.listings:
            return True
        path = PurePosixPath(name)
        for inner, folder in pairwise((path, *path.parents)):
            if (names := self.listings.get(str(folder))) is not None:
                return inner.name != ".." and inner.name not in names
        return False

    def hides(self, name: str) -> bool:
        """Whether a real path is kept from every proof, so that it can change no result."""
        path, proofs = path_of(self._project, name), self._project.proofs_dir
        if path.is_relative_to(proofs):
            is_litter = ".git" in path.relative_to(proofs).parts
            return is_litter or path.is_relative_to(self._project.recorded_dir)
        nearest_shared = next((p for p in (path, *path.parents) if proofs.is_relative_to(p)), None)
        return not os.path.isabs(name) and nearest_shared in self._unlinked

    def clock(self) -> int:
        """Now, by the clock that stamps files, which lags behind the system's."""
        self.home.mkdir(parents=True, exist_ok=True)
        (mark := self.home / "clock").write_bytes(b".")
        return mark.stat().st_mtime_ns

    def _link_surroundings(self) -> None:
        real, shadow = self._project.proofs_dir, self.proofs
        while shadow != self.top:
            keep, real, shadow = real.name, real.parent, shadow.parent
            wanted: set[str] = set()
            with suppress(OSError):
                wanted = set(os.listdir(real)) - {keep}
            self.listings[name_of(self._project, real)] = [*wanted, keep]
            if len(wanted) > _MOST_LINKS and not real.is_relative_to(self._project.root):
                self._unlinked.add(real)
                wanted = set()
            for entry in list(os.scandir(shadow)):
                if entry.name in wanted and entry.is_symlink():
                    wanted.remove(entry.name)
                elif entry.name != keep:
                    _remove(entry.path)
            for name in wanted:
                with suppress(OSError):
                    os.symlink(real / name, shadow / name)

    def _mirror(self, real: str, shadow: str, prefix: str, previous: dict[str, _Copy]) -> None:
        entries = self._project.entries(real)
        self.listings[prefix.rstrip("/") or "."] = [entry.name for entry in entries]
        present = {entry.name: entry for entry in os.scandir(shadow)}
        for entry in entries:
            target, there = os.path.join(shadow, entry.name), present.pop(entry.name, None)
            name = prefix + entry.name
            with suppress(FileNotFoundError):  # editors' temporary files come and go
                if entry.is_dir(follow_symlinks=False):
                    if there is None or not there.is_dir(follow_symlinks=False):
                        _remove(target)
                        os.mkdir(target)
                    self._mirror(entry.path, target, f"{name}/", previous)
                elif entry.is_file():
                    self._copies[name] = _copy(entry, target, there, previous.get(name))
                else:
                    _remove(target)
                    os.symlink(os.path.realpath(entry.path), target)
        for stray in present.values():
            _remove(stray.path)

    def _survey(self, folder: str, prefix: str, found: Footprints) -> None:
        for entry in os.scandir(folder):
            name = prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                if not _is_litter(entry) and not self.proofs.is_relative_to(entry.path):
                    self._survey(entry.path, f"{name}/", found)
            elif entry.is_file(follow_symlinks=False):
                status, copy = entry.stat(), self._copies.get(name)
                if copy is None or copy.stamp != _stamp(status):
                    found.written.add(name)
                if copy and copy.original and status.st_atime_ns:
                    found.read.add(name)


def _copy(
    entry: os.DirEntry[str], target: str, there: os.DirEntry[str] | None, known: _Copy | None
) -> _Copy:
    status = entry.stat()
    original = _stamp(status)
    present = there.stat(follow_symlinks=False) if there else None
    if not (known and present and known == _Copy(original, _stamp(present))):
        if there:
            _remove(target)
        shutil.copy(entry.path, target)
    elif not present.st_atime_ns:
        return known
    # With its access time at zero, a copy shows even a read from C or from a child process.
    os.utime(target, ns=(0, status.st_mtime_ns))
    return _Copy(original, _stamp(os.stat(target)))


def _is_litter(folder: os.DirEntry[str]) -> bool:
    """Whether a tool left it. Many mark their caches with a CACHEDIR.TAG."""
    return folder.name in (*LITTER, ".git") or os.path.exists(f"{folder.path}/CACHEDIR.TAG")


def _remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(FileNotFoundError):
            os.unlink(path)
