"""Makes sure that the files in a listed proof's record were written by its run, and no other.

Some tools refuse a file that exists, some add to it, and `make` leaves it alone. So an old output
is set aside before each run, and comes back unless a run that ends well has written a new one.
"""

import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from filecmp import cmp
from pathlib import Path

from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.running.keeper.notes import Seen, look
from proofpress.running.listed import matching
from proofpress.running.listed.ledger import Ledger
from proofpress.running.listed.matching import Match
from proofpress.running.listed.shelf import Shelf
from proofpress.system import remove

_REFUSAL = re.compile(r"exists|overwrit", re.IGNORECASE)
_SAMPLE = 4096  # bytes at each end of a file, which tell that it was only added to


class OutputFiles:
    """The outputs of one job, from before its first run until after its last."""

    def __init__(self, project: Project, script: Script, shelf: Shelf) -> None:
        self._project, self._script, self._shelf = project, script, shelf
        self._ledger = Ledger(project)
        self._in_the_way: set[Path] = set()
        self._authors: set[Path] = set()  # set aside, and not just what an earlier run wrote
        self._before: dict[Path, Seen] = {}  # what was left in place for the latest run
        self._ends: dict[Path, tuple[int, bytes]] = {}
        self._absent_folders: set[Path] = set()
        self._runs: list[list[Match]] = []  # what each run wrote
        self.set_aside: list[Path] = []
        self.hidden: set[Path] = set()  # the paths that no run's result can depend on

    def make_room(self) -> None:
        """Call it before each run."""
        for real in {match.real for match in self._runs[-1]} if self._runs else ():
            keep = shutil.move if self._must_go(real, is_ours=True) else shutil.copy2
            self._shelf.folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                keep(real, self._kept(len(self._runs) - 1, real))
        for match in self._matches():
            is_ours = match.is_named or self._ledger.writer(match.real) == self._script.family
            if match.real.exists() and self._must_go(match.real, is_ours):
                self.hidden |= {match.path, match.real}
                self._set_aside(match.real)
        for place in matching.places(self._project, self._script):
            self._remove_if_ours(place)
            if not place.exists():
                self._absent_folders.add(place)

    def note_what_stays(self) -> None:
        """Call it last before each run."""
        self._before = {match.real: look(match.real) for match in self._matches()}
        self._ends = {path: _ends(path, path.stat().st_size) for path in self._before}

    def gather(self) -> list[Match]:
        """What the run wrote. Call it once after each, however it ended."""
        written = [m for m in self._matches() if look(m.real) != self._before.get(m.real)]
        self._runs.append(written)
        self.hidden.update(path for match in written for path in (match.path, match.real))
        return written

    @property
    def run_number(self) -> int:
        return len(self._runs) - 1

    def unwritten(self) -> list[str]:
        assert self._script.entry
        written = {match.output for match in self._runs[-1]}
        return [output for output in self._script.entry.outputs if output not in written]

    def untouched(self) -> list[Match]:
        """The files that `outputs` reaches, and that the run left as they were."""
        written = set(self._runs[-1] if self._runs else ())
        return [match for match in self._matches() if match not in written]

    def was_hindered(self, failure: str | None, read: Collection[Path]) -> bool:
        """Whether a file that was left in place spoilt the run. For the next, it is set aside.

        A folder or a pattern may also reach the author's own files, which a run may need.
        `failure` is what a run that failed has printed.
        """
        if failure is None:
            lacking = self.unwritten()
            skipped = [m for m in self.untouched() if m.output in lacking and m.real not in read]
            found = {match.real for match in skipped} | set(self._added_to())
        else:
            refusals = "\n".join(filter(_REFUSAL.search, failure.splitlines()))
            found = {path for path in self._before if path.name in refusals}
        new = (found & self._before.keys()) - self._in_the_way
        if new:
            # What it added to is the author's, and is set aside as that.
            self._runs[-1] = [match for match in self._runs[-1] if match.real not in self._before]
        self._in_the_way |= new
        return bool(new)

    def keep(self, run: int, recorded: Mapping[str, bytes], appended: set[Path]) -> list[str]:
        """Leaves this run's files in the tree. Gives remarks, to follow the proof's name."""
        chosen, remarks = {match.real: match for match in self._runs[run]}, []
        for real, match in chosen.items():
            if (kept := self._kept(run, real)).exists():
                real.parent.mkdir(parents=True, exist_ok=True)
                remove(real)
                shutil.move(kept, real)
            old = self._shelf.old(real) if real in self._authors else None
            if old and not appended.isdisjoint({real, match.path}):
                _join(old, real)
                self._shelf.give_up(real, keep_a_copy=False)
                continue
            if copy := self._shelf.give_up(
                real, keep_a_copy=bool(old and not cmp(old, real, False))
            ):
                shown = self._project.shown
                remarks.append(f"wrote {shown(real)} anew. The old file is kept as {shown(copy)}.")
            digest = digest_of(recorded[match.key]) if match.key in recorded else ""
            self._ledger.note_output(real, self._script.family, digest)
        self._note_folders()
        return remarks[:3]

    def abandon(self) -> None:
        """Notes what a run that failed has left, so that it is not in the way of the next."""
        for match in self._matches():
            if match.real not in self._before and not self._shelf.old(match.real):
                self._ledger.note_output(match.real, self._script.family)
        self._note_folders()

    def _matches(self) -> list[Match]:
        return matching.matches(self._project, self._script)

    def _must_go(self, real: Path, is_ours: bool) -> bool:
        # A file that vanishes from the docs would break a preview's build.
        docs = self._project.docs_dir
        return real in self._in_the_way or (is_ours and not (docs and real.is_relative_to(docs)))

    def _set_aside(self, real: Path) -> None:
        if self._shelf.old(real) or self._shelf.has_lent(real):
            remove(real)
            return
        if not self._ledger.is_as_left(real):
            self._authors.add(real)
        self._shelf.put_aside(real)
        self.set_aside.append(real)

    def _remove_if_ours(self, folder: Path) -> None:
        """An empty folder that a run made: the next may make it again, and fail if it is there."""
        made = folder in self._absent_folders or self._ledger.writer(folder) == self._script.family
        if made and folder.is_dir() and self._is_an_output(folder):
            for path in sorted([folder, *folder.rglob("*")], reverse=True):
                with suppress(OSError):
                    path.rmdir()

    def _is_an_output(self, folder: Path) -> bool:
        assert self._script.entry
        starts = matching.starts(self._project, self._script)
        return any((s / o).resolve() == folder for s in starts for o in self._script.entry.outputs)

    def _note_folders(self) -> None:
        for folder in filter(Path.is_dir, self._absent_folders):
            self._ledger.note_output(folder, self._script.family)

    def _added_to(self) -> Iterator[Path]:
        for match in self._runs[-1]:
            size, ends = self._ends.get(match.real, (0, b""))
            if 0 < size < match.real.stat().st_size and _ends(match.real, size) == (size, ends):
                yield match.real

    def _kept(self, run: int, real: Path) -> Path:
        return self._shelf.folder / f"run-{run}-{digest_of(str(real))}"


def _ends(path: Path, size: int) -> tuple[int, bytes]:
    """Both ends of a file's first `size` bytes."""
    with path.open("rb") as file:
        start = file.read(min(size, _SAMPLE))
        file.seek(max(0, size - _SAMPLE))
        return size, start + file.read(min(size, _SAMPLE))


def _join(old: Path, new: Path) -> None:
    """Leaves at `new` what a run by hand would have: the old file, and then what was added."""
    with old.open("r+b") as joined, new.open("rb") as added:
        has_header = new.suffix in (".csv", ".tsv") and joined.readline() == added.readline()
        if not (has_header and added.peek(1)):
            added.seek(0)
        joined.seek(0, 2)
        shutil.copyfileobj(added, joined)
    remove(new)
    shutil.move(old, new)
