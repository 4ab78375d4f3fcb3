"""Lets listed proofs into the real tree: one at a time, unless they are known to keep apart."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from proofpress.project.project import Project
from proofpress.running.job import CancelledError, Job
from proofpress.running.listed import matching
from proofpress.running.listed.ledger import Ledger
from proofpress.running.listed.shelf import recover
from proofpress.running.listed.upstream import files_given
from proofpress.running.locks import Locks

Claim = list[Path] | None  # where a job writes; None for anywhere


class Turns:
    """The jobs of this build that are in the tree. While there is one, other builds keep out."""

    def __init__(self, project: Project) -> None:
        self._project, self._ledger = project, Ledger(project)
        self._changed = threading.Condition()
        self._inside: dict[Job, Claim] = {}
        self._entering = threading.Lock()
        self._held: ExitStack | None = None

    def has_room(self, job: Job, running: Iterable[Job]) -> bool:
        """Whether it could enter at once, beside those."""
        with self._changed:
            others = [
                self._inside[other] if other in self._inside else self._claim(other)
                for other in running
                if other.script.entry and job.script.entry
            ]
        return not others or _fits(self._claim(job), others)

    @contextmanager
    def taken(self, job: Job) -> Iterator[None]:
        with self._changed:
            # Asked anew each time: the first variant's run tells whether the rest may share.
            while not _fits(claim := self._claim(job), self._inside.values()):
                if job.cancelled.is_set():
                    raise CancelledError
                self._changed.wait(0.2)
            self._inside[job] = claim
        try:
            self._shut_out_other_builds(job)
            yield
        finally:
            with self._changed:
                del self._inside[job]
                if self._held and not self._inside:
                    self._held.close()
                    self._held = None
                self._changed.notify_all()

    def _claim(self, job: Job) -> Claim:
        if not self._ledger.is_tidy(job.script):
            return None
        return [*matching.places(self._project, job.script), *files_given(self._project, job)]

    def _shut_out_other_builds(self, job: Job) -> None:
        with self._entering:
            if self._held is None:
                with ExitStack() as held:
                    held.enter_context(Locks(self._project.tree_dir / "locks").tree(job))
                    recover(self._project)
                    self._held = held.pop_all()


def _fits(claim: Claim, others: Iterable[Claim]) -> bool:
    return all(claim is not None and it is not None and _keep_apart(claim, it) for it in others)


def _keep_apart(ours: list[Path], theirs: list[Path]) -> bool:
    return not any(a.is_relative_to(b) or b.is_relative_to(a) for a in ours for b in theirs)
