"""Stops a run in the preview once something that it has read is changed by anything but itself."""

import re
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from proofpress.project.files import digest_of_file
from proofpress.records.kinds import DIGEST_KINDS, LISTED_KINDS, Kind
from proofpress.records.listings import path_of
from proofpress.running.collector import SOURCE_ENDINGS, InputCollector
from proofpress.running.keeper.notes import Seen, look
from proofpress.running.launch import Launch
from proofpress.running.trace import Action, Actor, Trace, parse_trace

_SHORTEST_PAUSE = 0.2  # seconds between looks
_PAUSE_PER_LOOK = 30  # so that looking takes little from a proof that is being timed
_LARGEST_COMPARED = 1_000_000  # bytes: in a larger file, a new time counts as new content
_SETS_TIMES = re.compile(r"\b(?:touch|utime)\b")  # which no trace shows

Input = tuple[Kind, str]


@contextmanager
def stopping_when_outdated(
    launch: Launch, earlier: Trace, placed: Collection[str]
) -> Iterator[None]:
    """Watches one run, if its job asks for that. `earlier` is the trace of the job's other runs."""
    job, ended = launch.job, threading.Event()
    if (quiet := job.activity.stops_after) is None:
        yield
        return

    def watch() -> None:
        reads, pause = _Reads(launch, earlier, placed), _SHORTEST_PAUSE
        while not ended.wait(pause):
            began = time.thread_time()
            with suppress(OSError):  # a file went away between two looks at it
                if changed := reads.changed(quiet):
                    job.call_off(launch.probe.project.shown(changed))
                    return
            pause = max(_SHORTEST_PAUSE, _PAUSE_PER_LOOK * (time.thread_time() - began))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()


class _Reads:
    """The paths that a run has used so far, by the rules that will make its record."""

    def __init__(self, launch: Launch, earlier: Trace, placed: Collection[str]) -> None:
        self._launch, self._placed = launch, placed
        self._collector = InputCollector(launch.job, launch.workspace, launch.probe.renewed())
        self._add(earlier)
        self._bytes_read = 0
        self._has_whole_project = False
        self._sets_times = bool(_SETS_TIMES.search(launch.job.code.text))
        self._stamps: dict[Input, Seen] = {}  # at the last look
        self._digests: dict[Input, str] = {}  # of small files, as the run saw them
        self._changed: dict[Input, float] = {}  # with the time of the latest change

    def changed(self, quiet: float) -> str | None:
        """A path that something else has changed, and then left alone for `quiet` seconds."""
        paths = self._collector.paths
        for used in paths.used():
            self._look_at(used)
        self._read_trace()  # after the looks, since a write is noted before it is made
        for used, when in list(self._changed.items()):
            if self._may_be_own_write(*used):
                del self._changed[used]
            elif time.monotonic() - when >= quiet:
                return used[1]
        return None

    def _look_at(self, used: Input) -> None:
        kind, name = used
        path = path_of(self._launch.probe.project, name)
        stamp = look(path, listing=kind in LISTED_KINDS)
        if used in self._stamps and self._stamps[used] == stamp:
            return
        self._stamps[used] = stamp
        is_file = kind in DIGEST_KINDS and isinstance(stamp, list)
        digest = digest_of_file(path) if is_file and _size(stamp) <= _LARGEST_COMPARED else ""
        self._changed.pop(used, None)
        if used in self._digests:
            differs = digest != self._digests[used]
        else:
            differs = self._collector.paths.differs_now(kind, name, by_time=not self._sets_times)
            if digest and not differs:
                self._digests[used] = digest
        if differs:
            self._changed[used] = time.monotonic()

    def _may_be_own_write(self, kind: Kind, name: str) -> bool:
        launch, collector = self._launch, self._collector
        if collector.paths.may_have_written(name):
            return True
        if collector.watched or launch.workspace.stands_in_for(name):
            return False
        # Nothing sees what C code or a program writes here, but that is seldom source code.
        if name.endswith(SOURCE_ENDINGS):
            return False
        return kind is not Kind.FILE or collector.started_unwatched

    def _read_trace(self) -> None:
        with self._launch.workspace.trace.open("rb") as file:
            file.seek(self._bytes_read)
            content = file.read()
        if whole_lines := content[: content.rfind(b"\n") + 1]:
            self._bytes_read += len(whole_lines)
            self._add(self._launch.workspace.surroundings.as_if_linked(parse_trace(whole_lines)))
        collector = self._collector
        falls_back = collector.started_unwatched and not collector.declares_inputs
        if falls_back and not self._has_whole_project:
            self._has_whole_project = True
            collector.add_whole_project()

    def _add(self, trace: Trace) -> None:
        # Only at a run's end is it known which of the interpreter's listings were for `import`.
        accesses = [a for a in trace.accesses if (a.action, a.by) != (Action.LIST, Actor.NATIVE)]
        self._collector.add_run(Trace(accesses, trace.facts), (), self._placed)


def _size(stamp: Seen) -> int:
    return int(stamp[0]) if isinstance(stamp, list) else 0
