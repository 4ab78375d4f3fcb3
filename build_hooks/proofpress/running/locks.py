"""File locks that hold across every build of one site."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from proofpress.project.files import digest_of
from proofpress.running.job import CancelledError


class Locks:
    """The locks in one folder, which every build that shares a cache respects."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def proof(self, name: str, cancelled: threading.Event) -> Iterator[None]:
        """Holds a proof, so that only one build runs it."""
        with self._hold(f"proof-{digest_of(name)}", cancelled):
            yield

    @contextmanager
    def machine(self, alone: bool, cancelled: threading.Event) -> Iterator[None]:
        """Holds a share of the machine, or all of it for a job that must run `alone`.

        This is a readers-writer lock. A sharing job holds a seat of its own, which it can take
        only while it holds the gate. A lone job keeps the gate, and waits for each seat to empty.
        """
        with ExitStack() as held:
            if alone:
                held.enter_context(self._hold("gate", cancelled))
                for seat in self._folder.glob("seat-*"):
                    with self._hold(seat.name, cancelled):
                        pass
                    self._discard(seat.name)
            else:
                name = f"seat-{uuid.uuid4().hex}"
                held.callback(self._discard, name)
                with self._hold("gate", cancelled):
                    held.enter_context(self._hold(name, cancelled))
            yield

    def _discard(self, name: str) -> None:
        with suppress(OSError):
            (self._folder / name).unlink()

    @contextmanager
    def _hold(self, name: str, cancelled: threading.Event) -> Iterator[None]:
        from filelock import FileLock, Timeout

        self._folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._folder / name)
        while not lock.is_locked:
            if cancelled.is_set():
                raise CancelledError
            with suppress(Timeout):
                lock.acquire(timeout=0.2, poll_interval=0.02)
        try:
            yield
        finally:
            lock.release()
