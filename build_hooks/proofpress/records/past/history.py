"""The versions that each machine's records of some proofs have gone through in git."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from proofpress.errors import ProofpressError
from proofpress.project.names import composed
from proofpress.project.project import Project
from proofpress.records import format
from proofpress.records.definitions import source_digests
from proofpress.records.past.commits import Commit, Log
from proofpress.records.past.repository import contents
from proofpress.records.record import Record

_BATCH = 128  # objects that one process reads
_MOST_HELD = 64_000_000  # bytes of records in memory

Paths = tuple[str, ...]  # of a record for each proof


class Version(NamedTuple):
    """One machine's records, as the commit that changed one of them has them."""

    commit: Commit
    blobs: tuple[str, ...]  # for each proof


class History:
    """Follows records back from HEAD, through merges and renames."""

    def __init__(self, project: Project, log: Log) -> None:
        self._root, self.log = project.root, log
        self._commits = {commit.id: commit for commit in log.commits}
        self._order = {commit.id: place for place, commit in enumerate(log.commits)}
        self._paths = {path for commit in log.commits for path in commit.changes}
        self._blobs: dict[str, dict[str, str]] = {}  # by path, and then by commit
        self._stored: dict[str, bytes] = {}
        self._records: dict[str, Record | None] = {}

    def versions(self, proofs: Sequence[str]) -> dict[str, list[Version]]:
        """By the machine's latest name, oldest first. A commit must have all the records."""
        if not self.log.commits:
            return {}
        found: dict[str, list[Version]] = {}
        seen: set[tuple[str, Paths]] = set()
        names = [tuple(map(composed, proofs))]
        for files in names:  # which grows by the names that they had before
            for machine, paths in self._starts(files):
                for commit, then in self._walk(paths, seen):
                    version = Version(commit, self._in(commit.id, then))
                    found.setdefault(machine, []).append(version)
                    if (before := tuple(self._parted(path)[1] for path in then)) not in names:
                        names.append(before)
        return {
            machine: sorted(versions, key=lambda version: self._order[version.commit.id])
            for machine, versions in sorted(found.items())
        }

    def record(self, blob: str, soon: Sequence[str] = ()) -> Record | None:
        """None for one that cannot be read. Those wanted `soon` are fetched with it."""
        if blob not in self._records:
            if blob not in self._stored:
                if sum(map(len, self._stored.values())) > _MOST_HELD:
                    self._stored, self._records = {}, {}
                following = soon[soon.index(blob) :][:_BATCH] if blob in soon else [blob]
                self._stored |= dict.fromkeys(following, b"") | contents(self._root, following)
            self._records[blob] = None
            with suppress(ProofpressError):
                self._records[blob] = format.load(self._stored[blob])
        return self._records[blob]

    def _starts(self, proofs: Sequence[str]) -> list[tuple[str, Paths]]:
        """Each machine that ever recorded them. Today's go first, to claim their earlier names."""
        machines = sorted({self._parted(path)[0] for path in self._paths})
        starts = [
            (machine, paths)
            for folder in self.log.folders
            for machine in machines
            for paths in [tuple(f"{folder}/{machine}/{name}.json" for name in proofs)]
            if self._paths.issuperset(paths)
        ]

        def last_seen(start: tuple[str, Paths]) -> int:
            return max(self._order[it] for it, blob in self._of(start[1][0]).items() if blob)

        return sorted(starts, key=last_seen, reverse=True)

    def _walk(self, paths: Paths, seen: set[tuple[str, Paths]]) -> Iterator[tuple[Commit, Paths]]:
        """A merge that kept one side's records leads only down that side, as in `git log`."""
        pending = [(self.log.commits[-1].id, paths)]
        while pending:
            if (place := pending.pop()) in seen:
                continue
            seen.add(place)
            commit, paths = self._commits[place[0]], place[1]
            blobs = self._in(commit.id, paths)
            parents = [
                (parent, tuple(self._before(commit, parent, path) for path in paths))
                for parent in commit.parents
            ]
            same = [parent for parent in parents if self._in(*parent) == blobs]
            pending += same[:1] or parents
            if all(blobs) and not same:
                yield commit, paths

    def _before(self, commit: Commit, parent: str, path: str) -> str:
        """Where a record lay in a parent. All records look alike to git, so it is not asked."""
        blob = commit.changes.get(path)
        if not blob or self._of(path)[parent]:
            return path
        gone = {it: self._of(it)[parent] for it, now in commit.changes.items() if not now}
        moved = [it for it, then in gone.items() if then == blob]
        if not moved:
            machine = self._parted(path)[0]
            beside = (it for it in gone if gone[it] and self._parted(it)[0] == machine)
            moved = [it for it in beside if self._is_renamed(gone[it], blob)]
        return moved[0] if len(moved) == 1 else path

    def _is_renamed(self, old: str, new: str) -> bool:
        """Whether two records are of one source, started in one way, or even of one run."""
        before, after = self.record(old), self.record(new)
        if not (before and after):
            return False
        with suppress(ProofpressError):
            return measurement(before) == measurement(after) or _kind(before) == _kind(after)
        return False

    def _in(self, commit: str, paths: Paths) -> tuple[str, ...]:
        return tuple(self._of(path)[commit] for path in paths)

    def _of(self, path: str) -> dict[str, str]:
        """The file's object in each commit; empty where there is none."""
        if path not in self._blobs:
            blobs = self._blobs[path] = {}
            for commit in self.log.commits:
                inherited = blobs[commit.parents[0]] if commit.parents else ""
                blobs[commit.id] = commit.changes.get(path, inherited)
        return self._blobs[path]

    def _parted(self, path: str) -> tuple[str, str]:
        """A record's machine and proof."""
        folders = (composed(folder) + "/" for folder in self.log.folders)
        inner = next((path.removeprefix(it) for it in folders if path.startswith(it)), "")
        machine, _, file = inner.partition("/")
        return machine, file.removesuffix(".json")


def measurement(record: Record) -> str:
    """Tells one run from another, whatever else is rewritten in its record."""
    return f"{record.date} {record.run.seconds} {record.digest}"


def _kind(record: Record) -> object:
    definition = record.definition
    started = [definition.get(key) for key in ("settings", "variant")]
    command = entry.get("command") if isinstance(entry := definition.get("entry"), dict) else None
    return list(source_digests(record).values()), started, command
