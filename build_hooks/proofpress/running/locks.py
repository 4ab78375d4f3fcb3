"""File locks that hold across every build of one site."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from proofpress.project.files import digest_of
from proofpress.running.job import CancelledError


class Locks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def proof(self, name: str, cancelled: threading.Event) -> Iterator[None]:
        """Only one build runs a given proof."""
        with self._hold(f"proof-{digest_of(name)}", cancelled):
            yield

    @contextmanager
    def machine(self, alone: bool, cancelled: threading.Event) -> Iterator[None]:
        """Proofs pass a gate and take a seat. One that runs alone keeps the gate shut."""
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
