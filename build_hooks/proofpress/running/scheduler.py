"""Takes proofs in `after` order, and hands those that must run to workers, here or on a cluster."""

import heapq
import itertools
import logging
import threading
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future
from graphlib import TopologicalSorter
from queue import SimpleQueue
from typing import Protocol

from proofpress.project.project import Project
from proofpress.project.script import Script, with_upstream
from proofpress.records.record import Record
from proofpress.records.result import Result, Results, State
from proofpress.running.failures import as_failure
from proofpress.running.job import Job


class Workers(Protocol):
    """A place where jobs run."""

    def has_room(self, job: Job, running: Collection[Job]) -> bool:
        """Whether this job may start beside those. If not, it holds back the less urgent."""

    def submit(self, job: Job) -> Future[Record]: ...


class Policy(Protocol):
    """What a scheduler's owner decides. Each method is called with the scheduler's lock held."""

    def decide(self, script: Script, known: Results) -> Result | Job:
        """A proof's result, or the job that makes it. `known` has those that it is `after`."""

    def conclude(self, job: Job, ended: Future[Record]) -> Result | None:
        """The result of a job that has ended, or None to have its proof decided again."""


class Scheduler:
    """Brings each proof to a result, in time linear in the number of proofs and `after` links.

    It works in passes. A job outlives its pass, and its proof is then decided again.
    An exception in a policy or in the workers is the failure of one proof, and strands none.
    """

    def __init__(self, project: Project, workers: Workers, policy: Policy) -> None:
        self._project, self._workers, self._policy = project, workers, policy
        self.on_result: Callable[[], None] = lambda: None  # after each job, without the lock
        self.on_idle: Callable[[], None] = lambda: None  # after the last; may begin a new pass
        self.lock = threading.Condition()  # guards all that follows, and may be taken twice
        self.results: dict[str, Result] = {}
        self.running: dict[str, Job] = {}
        self.waiting_since: dict[str, float] = {}  # by `time.monotonic`; it outlives a pass
        self._scripts: Mapping[str, Script] = {}
        self._graph: TopologicalSorter[str] = TopologicalSorter()
        self._queue: list[tuple[tuple[object, ...], int, Job]] = []  # a heap, by urgency
        self._arrivals = itertools.count()
        self._hurried: set[str] = set()
        self._cited: set[str] = set()
        self._from_earlier_pass: set[Job] = set()
        self._held_back: set[str] = set()  # ready, but an earlier pass's job for it still runs
        self._ended: SimpleQueue[tuple[Job, Future[Record]]] = SimpleQueue()
        self._collecting = False
        self._stopped = False

    def begin(self, scripts: Mapping[str, Script], known: Results | None = None) -> None:
        """Starts a pass over these proofs. Those in `known` keep that result."""
        with self.lock:
            self._scripts, self.results = scripts, dict(known or {})
            self._queue, self._held_back = [], set()
            self._from_earlier_pass = set(self.running.values())
            self._graph = TopologicalSorter({n: s.settings.after for n, s in scripts.items()})
            self._graph.prepare()
            now, since = time.monotonic(), self.waiting_since
            self.waiting_since = {n: since.get(n, now) for n in scripts if n not in self.results}
            self._advance()

    def hurry(self, names: Collection[str]) -> None:
        """These proofs, and those that they are `after`, go first."""
        with self.lock:
            self._hurried = with_upstream(names, self._scripts)
            self._reorder()

    def prefer(self, cited: Collection[str]) -> None:
        """These proofs, and those that they are `after`, go next after the hurried."""
        with self.lock:
            self._cited = with_upstream(cited, self._scripts)
            self._reorder()

    def queued(self) -> list[Job]:
        """The jobs that wait for room, in the order in which they will start."""
        with self.lock:
            return [job for _, _, job in sorted(self._queue)]

    def in_the_way(self, patience: float) -> list[Job]:
        """The running jobs that no page needs, if without them one that a page needs could start.

        That one must have waited for `patience` seconds.
        """
        with self.lock:
            needed = self._hurried | self._cited
            if not self._queue or (first := self._queue[0][-1]).script.name not in needed:
                return []
            if time.monotonic() - self.waiting_since[first.script.name] < patience:
                return []
            staying = list(self.running.values())
            leaving = []
            for job in reversed(staying.copy()):  # the youngest has the least to lose
                is_long = (job.script.settings.timeout or 0) > self._project.timeout
                if job.cancelled.is_set():
                    return []  # room is being made
                if job.script.name not in needed and not is_long:
                    staying.remove(job)
                    leaving.append(job)
                    if not staying or self._workers.has_room(first, staying):
                        return leaving
            return []

    def settle(self, seconds: float) -> bool:
        """Waits that long at most for the last job to end, and says whether it did."""
        with self.lock:
            return self.lock.wait_for(lambda: not self.running, seconds)

    def stop(self) -> None:
        """Calls off the running jobs, and starts no more."""
        with self.lock:
            self._stopped = True
            for job in self.running.values():
                job.cancelled.set()

    def _reorder(self) -> None:
        self._queue = [(self._urgency(job), arrival, job) for _, arrival, job in self._queue]
        heapq.heapify(self._queue)

    def _advance(self) -> None:
        """Decides every proof whose upstream is known, and starts as many jobs as have room."""
        while True:
            if ready := self._graph.get_ready():
                for name in ready:
                    self._decide(name)
            elif self._may_start():
                self._start(heapq.heappop(self._queue)[-1])
            else:
                return

    def _decide(self, name: str) -> None:
        if name in self.results:
            self._graph.done(name)
            return
        if name in self.running:
            self._held_back.add(name)
            return
        script = self._scripts[name]
        try:
            decision = self._policy.decide(script, self.results)
        except Exception as error:
            decision = self._failed(script, error)
        if isinstance(decision, Job):
            heapq.heappush(self._queue, (self._urgency(decision), next(self._arrivals), decision))
        else:
            self._accept(decision)

    def _may_start(self) -> bool:
        if self._stopped or not self._queue:
            return False
        return not self.running or self._workers.has_room(self._queue[0][-1], self.running.values())

    def _start(self, job: Job) -> None:
        try:
            future = self._workers.submit(job)
            if not self._collecting:
                threading.Thread(target=self._collect, daemon=True).start()
                self._collecting = True
        except Exception as error:
            job.cancelled.set()
            self._accept(self._failed(job.script, error))
        else:
            self.running[job.script.name] = job
            future.add_done_callback(lambda ended: self._ended.put((job, ended)))

    def _collect(self) -> None:
        """The scheduler's own thread, which lives while any job runs."""
        more = True
        while more:
            job, future = self._ended.get()
            with self.lock:
                self._finish(job, future)
                if not self.running:
                    _call_listener(self.on_idle)
                more = self._collecting = bool(self.running)
                self.lock.notify_all()
            _call_listener(self.on_result)

    def _finish(self, job: Job, future: Future[Record]) -> None:
        name = job.script.name
        del self.running[name]
        self.waiting_since[name] = time.monotonic()  # if it must run again, that is a new wait
        try:
            result = self._policy.conclude(job, future)
        except Exception as error:
            result = self._failed(job.script, error)
        if job in self._from_earlier_pass:
            if name in self._held_back:
                self._decide(name)
        elif result:
            self._accept(result)
        else:
            self._decide(name)
        self._advance()

    def _accept(self, result: Result) -> None:
        self.results[result.script.name] = result
        self.waiting_since.pop(result.script.name, None)
        self._graph.done(result.script.name)

    def _failed(self, script: Script, error: Exception) -> Result:
        return Result(script, State.FAILED, reason=str(as_failure(self._project, script, error)))

    def _urgency(self, job: Job) -> tuple[object, ...]:
        """Sorts the hurried first, then the cited, and last those that may run alone."""
        name, settings = job.script.name, job.script.settings
        # Long proofs first keeps the cores evenly filled; a raised timeout hints at one.
        expected = job.replaces.run.seconds if job.replaces else 0
        long = expected > 5 or settings.timeout is not None
        unwanted = name not in self._hurried, name not in self._cited
        return *unwanted, settings.timing, bool(job.script.entry), not long, job.code.preload


def _call_listener(listener: Callable[[], None]) -> None:
    try:
        listener()
    except Exception:  # its fault must not end the thread that the other proofs wait for
        logging.getLogger(__name__).exception("A proof's result could not be passed on.")
