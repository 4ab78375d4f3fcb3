"""File locks that hold across every build of one site."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from proofpress.project.files import digest_of
from proofpress.running.job import CancelledError, Job


class Locks:
    """The locks in one folder, which every build that shares a cache respects."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def proof(self, job: Job) -> Iterator[None]:
        """Holds a proof, so that only one build runs it."""
        name = job.script.name
        with self._hold(f"proof-{digest_of(name)}", job, holder=name):
            yield

    @contextmanager
    def environment(self, key: str, job: Job) -> Iterator[None]:
        """Holds a set of dependencies, so that only one job makes their environment."""
        with self._hold(f"environment-{key}", job):
            yield

    @contextmanager
    def share(self, job: Job) -> Iterator[None]:
        """Holds a share of the machine, for work that must not disturb a timing proof."""
        with ExitStack() as held:
            name = f"seat-{uuid.uuid4().hex}"
            held.callback(self._discard, name)
            with self._hold("gate", job):
                held.enter_context(self._hold(name, job))
                held.enter_context(self._signed(name, job))
            yield

    @contextmanager
    def tree(self, job: Job) -> Iterator[None]:
        """Holds the real tree, so that only one build has listed proofs in it."""
        with self._hold("tree", job), self._signed("tree", job):
            yield

    @contextmanager
    def machine(self, job: Job) -> Iterator[None]:
        """Holds a share of the machine, or all of it for a timing proof, which runs alone.

        This is a readers-writer lock. A sharing job holds a seat of its own, which it can take
        only while it holds the gate. A lone job keeps the gate, and waits for each seat to empty.
        """
        with ExitStack() as held:
            if job.script.settings.timing:
                held.enter_context(self._hold("gate", job))
                held.enter_context(self._signed("gate", job))
                for seat in self._folder.glob("seat-*"):
                    with self._hold(seat.name, job):
                        pass
                    self._discard(seat.name)
                    self._discard(f"holder-{seat.name}")  # left by a build that was killed
            else:
                held.enter_context(self.share(job))
            job.activity.began = time.monotonic()
            yield

    @contextmanager
    def _signed(self, name: str, job: Job) -> Iterator[None]:
        """Tells other builds which proof holds a lock."""
        with suppress(OSError):
            (self._folder / f"holder-{name}").write_bytes(os.fsencode(job.script.name))
        try:
            yield
        finally:
            self._discard(f"holder-{name}")

    def _holder(self, name: str) -> str:
        try:
            return os.fsdecode((self._folder / f"holder-{name}").read_bytes())
        except OSError:
            return ""

    def _discard(self, name: str) -> None:
        with suppress(OSError):
            (self._folder / name).unlink()

    @contextmanager
    def _hold(self, name: str, job: Job, holder: str = "") -> Iterator[None]:
        from filelock import FileLock, Timeout

        self._folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._folder / name, thread_local=False)
        while not lock.is_locked:
            if job.cancelled.is_set():
                raise CancelledError
            try:
                lock.acquire(timeout=0.2, poll_interval=0.02)
            except Timeout:
                job.activity.held_up_by = holder or self._holder(name)
        job.activity.held_up_by = None
        try:
            yield
        finally:
            lock.release()
