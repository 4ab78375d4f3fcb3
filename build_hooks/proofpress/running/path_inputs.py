"""Gives each path that a proof used the state in which the proof saw it."""

import os
from contextlib import suppress
from pathlib import Path

from proofpress.project.files import digest_of_file
from proofpress.records.inputs import Probe
from proofpress.records.kinds import ABSENT, DIGEST_KINDS, LISTED_KINDS, UNSETTLED, Kind, split
from proofpress.records.listings import link_state, path_of
from proofpress.records.rewrites import Rewrites
from proofpress.running.job import Job
from proofpress.running.keeper.notes import FOLDER, SPECIAL, Seen, look
from proofpress.running.trace import CHANGES, Action
from proofpress.running.workspace import Workspace
from proofpress.system import CTIME_IS_CHANGE

_LARGEST_KEPT_SOURCE = 1_000_000


class PathInputs:
    """The files and folders among one job's inputs.

    One in the workspace has the state in which it was copied. A real one is stamped just before
    the proof uses it, and looked at again after the last run: if the two differ, it is either the
    proof's own doing or `UNSETTLED`.
    """

    def __init__(self, job: Job, workspace: Workspace, probe: Probe) -> None:
        self._proof, self._workspace, self._probe = job.script.name, workspace, probe
        self._project = probe.project
        self._rewrites = Rewrites(probe.project)
        self._copied: dict[str, str] = {}
        self._links: dict[str, set[str]] = {}
        self._stamps: dict[tuple[Kind, str], Seen] = {}
        self._changed: dict[Action, set[Path]] = {action: set() for action in CHANGES}
        self._began = workspace.clock()
        self.all_late = False
        self.sources: dict[str, bytes] = {}
        # What changed under the last run too, with its state before this one.
        last = job.replaces.inputs if job.replaces else {}
        self._unsettled_before = {
            key: probe.state(key, self._proof) for key, state in last.items() if state == UNSETTLED
        }

    def note_change(self, action: Action, path: Path, seen: Seen) -> None:
        """The proof wrote to a path, or could have."""
        real = Path(os.path.realpath(path))
        if action is Action.WRITE and seen is None:
            action = Action.CREATE
        self._changed[action].add(real)

    def is_own_work(self, path: Path) -> bool:
        """Whether the proof made it, so that reading it back depends on nothing."""
        real, created = Path(os.path.realpath(path)), self._changed[Action.CREATE]
        return real in created or not created.isdisjoint(real.parents)

    def is_older_than_job(self, file: Path) -> bool:
        stamp = look(file)
        return isinstance(stamp, list) and _last_change(stamp) < self._began

    def wrote_below(self, folder: Path) -> bool:
        real = folder.resolve()
        return any(p.is_relative_to(real) for paths in self._changed.values() for p in paths)

    def add(self, kind: Kind, name: str, seen: Seen, late: bool = False) -> None:
        """A `late` stamp was taken after the use, so it holds only if it is older than the job."""
        is_stamp = isinstance(seen, list) and kind not in LISTED_KINDS
        if (late or self.all_late) and is_stamp and _last_change(seen) >= self._began:
            seen = UNSETTLED
        if seen == SPECIAL or self._workspace.hides(name):
            return
        if not self._workspace.stands_in_for(name):
            self._stamps.setdefault((kind, name), seen)
        elif (state := self._state_as_copied(kind, name)) is not None:
            key = kind.of(name)
            if self._copied.setdefault(key, state) != state:
                self._copied[key] = UNSETTLED  # it was saved between two repeats

    def used(self) -> list[tuple[Kind, str]]:
        """The paths that have been added, each with its kind."""
        return [*self._stamps, *((Kind(kind), name) for kind, name in map(split, self._copied))]

    def differs_now(self, kind: Kind, name: str, by_time: bool) -> bool:
        """Whether a used path is no longer as the proof saw it, whoever changed it."""
        if (key := kind.of(name)) in self._copied:
            return self._probe.renewed().state(key, self._proof) != self._copied[key]
        seen = self._stamps[kind, name]
        now = look(path_of(self._project, name), listing=kind in LISTED_KINDS)
        if kind in DIGEST_KINDS and isinstance(seen, list) and isinstance(now, list):
            (size, modified, _, inode), (new_size, new_time, _, new_inode) = seen, now
            return (size, inode) != (new_size, new_inode) or (by_time and modified != new_time)
        return self._summary(kind, name, seen) != self._summary(kind, name, now)

    def may_have_written(self, name: str) -> bool:
        """Whether the proof changed this path or something in it, or opened it so that it could."""
        path = path_of(self._project, name)
        moved_away = not self._changed[Action.WRITE].isdisjoint(path.resolve().parents)
        return moved_away or self.is_own_work(path) or self.wrote_below(path)

    def add_link(self, name: str, path: Path, seen: Seen) -> None:
        assert isinstance(seen, list)
        target = path.parent / str(seen[0])
        leads_to_its_original = target == path_of(self._project, name)
        if not (leads_to_its_original or self._workspace.stands_in_for(name)):
            self._links.setdefault(name, set()).add(link_state(self._project, target.resolve()))

    def settle(self, unwatched_writers: bool) -> dict[str, str]:
        """All states. `unwatched_writers` tells that the proof may have written unseen."""
        probe = self._probe.renewed()
        states = dict(self._copied)
        for (kind, name), seen in self._stamps.items():
            key, path = kind.of(name), path_of(self._project, name)
            state = probe.state(key, self._proof)
            now = look(path, listing=kind in LISTED_KINDS)  # after the digest, which takes time
            if self._summary(kind, name, seen) == self._summary(kind, name, now):
                states[key] = state
            elif self._is_own_doing(kind, name, unwatched_writers):
                if kind in (*DIGEST_KINDS, *LISTED_KINDS):
                    token = self._rewrites.note(name, seen, now, probe.content(name))
                    states[Kind.REWRITTEN.of(name)] = token
            elif kind in DIGEST_KINDS and self._unsettled_before.get(key) == state:
                states[key] = state  # each run only touches it, as `chmod` does
            else:
                states[key] = UNSETTLED
        for name, seen_states in self._links.items():
            key, folder = Kind.LINK.of(name), path_of(self._project, name).parent
            state = probe.state(key, self._proof)
            is_own = key in self._unsettled_before and (
                unwatched_writers or self.wrote_below(folder)
            )
            states[key] = state if seen_states == {state} or is_own else UNSETTLED
        return _without_repeats(states)

    def _is_own_doing(self, kind: Kind, name: str, unwatched_writers: bool) -> bool:
        real = path_of(self._project, name).resolve()
        surely = self._changed[Action.CREATE] | self._changed[Action.WRITE]
        if real in surely or not surely.isdisjoint(real.parents):
            return True
        if kind in LISTED_KINDS and any(path.parent == real for path in surely):
            return True
        # Where it may have been either, a change under two runs in a row is taken for the proof's.
        again = bool(self._unsettled_before)
        if real in self._changed[Action.UPDATE]:
            return again or self._rewrites.knows(name)
        return unwatched_writers and again

    def _summary(self, kind: Kind, name: str, seen: Seen) -> object:
        """As much of a stamp as an input of this kind depends on."""
        if kind is Kind.SCAN and seen is None:
            seen = []
        if not isinstance(seen, list):
            return seen
        if kind in LISTED_KINDS:
            return self._probe.state_of_listing(kind, name, list(map(str, seen)))
        size, modified, *_ = seen
        return {Kind.EXISTS: "file", Kind.STAT: size, Kind.TIME: modified}.get(kind, seen)

    def _state_as_copied(self, kind: Kind, name: str) -> str | None:
        workspace = self._workspace
        if (names := workspace.listings.get(name)) is not None:
            if kind in LISTED_KINDS:
                return self._probe.state_of_listing(kind, name, names)
            if kind is Kind.TIME:
                return None  # the copy of a folder has a time of its own
            return ABSENT if kind in DIGEST_KINDS else FOLDER
        if kind is Kind.SCAN:
            return self._probe.state_of_listing(kind, name, [])
        original = workspace.original_stamp(name)
        if original is None or kind in LISTED_KINDS:
            return ABSENT
        if kind in DIGEST_KINDS:
            return self._digest_as_copied(kind, name)
        size, modified, *_ = original
        return {Kind.STAT: f"{size} bytes", Kind.TIME: str(modified)}.get(kind, "file")

    def _digest_as_copied(self, kind: Kind, name: str) -> str:
        with suppress(OSError):
            if copy := self._workspace.content_as_copied(name):
                if kind is not Kind.CONTENT and copy.stat().st_size <= _LARGEST_KEPT_SOURCE:
                    self.sources[name] = copy.read_bytes()
                return digest_of_file(copy)
        return UNSETTLED


def _last_change(stamp: Seen) -> int:
    assert isinstance(stamp, list)
    _, modified, changed, _ = map(int, stamp)
    return changed if CTIME_IS_CHANGE else max(changed, modified)


def _without_repeats(states: dict[str, str]) -> dict[str, str]:
    """A file's digest says all that its size, its presence or a weaker digest could."""
    weaker = (Kind.DECLARED, Kind.CONTENT, Kind.STAT, Kind.EXISTS)
    kept = {}
    for key, state in states.items():
        kind, name = split(key)
        read = states.get(Kind.FILE.of(name), ABSENT)
        if kind not in weaker or read == ABSENT or state == UNSETTLED:
            kept[key] = state
    return kept
