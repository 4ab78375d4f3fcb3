"""Works through a plan in the background, on as many cores as it may use."""

import threading
from collections.abc import Callable, Collection

from proofpress.errors import ProofpressError
from proofpress.project.project import Project
from proofpress.project.script import with_upstream
from proofpress.records.inputs import Probe
from proofpress.records.record import Record
from proofpress.records.result import Result, State
from proofpress.running.executor import Executor
from proofpress.running.job import CancelledError, Job, ProofFailedError
from proofpress.running.locks import Locks
from proofpress.running.plan import Plan
from proofpress.running.progress import Progress
from proofpress.running.python.imports import read_own_code
from proofpress.running.python.warm import MOST_WAITING, Preload, shared_preload
from proofpress.running.revision import revision


class Runner:
    """Outlives its plans, so that a preview keeps its waiting interpreters and running jobs."""

    def __init__(self, project: Project, log: Callable[[str], None]) -> None:
        self.project = project
        self.on_result: Callable[[], None] = lambda: None
        self._progress = Progress(log)
        self._locks = Locks(project.cache_dir / "locks")
        self._executor: Executor | None = None
        self._changed = threading.Condition()
        self._results: dict[str, Result] = {}
        self._queued: dict[str, Job] = {}
        self._running: dict[str, Job] = {}
        self._failures: dict[str, ProofFailedError] = {}
        self._to_remeasure: set[str] = set()
        self._wanted: set[str] = set()
        self._preloads: dict[str, Preload] = {}
        self._closed = False
        self.plan: Plan

    def start(self, only: Collection[str] = (), force: bool = False) -> None:
        """Looks at the project afresh, and starts whatever is out of date."""
        plan = Plan(self.project, only, force)
        if not self.project.machine:
            plan.cache.keep_only(plan.all_scripts)
        with self._changed:
            self.plan = plan
            self._results, self._queued = {}, {}
            for name, job in self._running.items():
                script = plan.scripts.get(name)
                if script is None or read_own_code(self.project, script) != job.code:
                    job.cancelled.set()
            self._advance()

    def results(self) -> dict[str, Result]:
        with self._changed:
            return {
                name: self._results.get(name) or self.plan.result(script, State.WAITING)
                for name, script in self.plan.scripts.items()
            }

    def inputs(self) -> set[str]:
        """Everything that the known records and failures depend on."""
        with self._changed:
            used = [result.record.inputs for result in self._results.values() if result.record]
            return set().union(*used, *(failure.inputs for failure in self._failures.values()))

    def wait(self) -> dict[str, Result]:
        if not self.settle(0):
            with self._progress.bar(len(self.plan.scripts)) as show:
                while not self.settle(0.2):
                    show(len(self._results), ", ".join(list(self._running)))
        return self.results()

    def settle(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._running, seconds)

    def hurry(self, names: Collection[str]) -> None:
        """These proofs, and those that they are `after`, go first."""
        with self._changed:
            self._wanted = with_upstream(names, self.plan.scripts)

    def remeasure(self, names: Collection[str]) -> None:
        with self._changed:
            self._to_remeasure.update(names)
            undone = set(names)
            for name, script in self.plan.scripts.items():
                if name in undone or undone.intersection(script.settings.after):
                    undone.add(name)
                    self._results.pop(name, None)
            self._advance()

    def warm_up(self) -> None:
        """Gets interpreters ready for the first edit."""
        with self._changed:
            if self.project.machine or self._closed:
                return
            for name, script in self.plan.scripts.items():
                self._preloads[name] = read_own_code(self.project, script).preload
            chosen = [self._preload(name) for name in self._preloads]
            commonest = sorted(set(filter(None, chosen)), key=chosen.count, reverse=True)
            for preload in commonest[: min(MOST_WAITING, self.project.jobs)]:
                self._ready().warm_up(preload, self.plan.probe.packages)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for job in self._running.values():
                job.cancelled.set()
        self.settle(10)
        executor, self._executor = self._executor, None
        if executor:
            executor.close()

    def _ready(self) -> Executor:
        self._executor = self._executor or Executor(self.project, self._locks)
        return self._executor

    def _preload(self, name: str) -> Preload:
        return shared_preload(self._preloads[name], list(self._preloads.values()))

    def _advance(self) -> None:
        """Decides every proof whose upstream is known, and fills the free cores."""
        for name, script in self.plan.scripts.items():
            if name in self._results or name in self._queued or name in self._running:
                continue
            if all(before in self._results for before in script.settings.after):
                decision = self._reconsider(self.plan.decide(script, self._results))
                if isinstance(decision, Job):
                    self._queued[name] = decision
                    self._preloads[name] = decision.code.preload
                else:
                    self._results[name] = decision
        while self._queued and len(self._running) < self.project.jobs and not self._closed:
            job = min(self._queued.values(), key=self._urgency)
            if self._running and any(
                j.script.settings.timing for j in (job, *self._running.values())
            ):
                break  # it would only wait at the gate, ahead of something more urgent
            name = job.script.name
            self._running[name] = self._queued.pop(name)
            arguments = (job, self.plan, self._preload(name))
            threading.Thread(target=self._work, args=arguments, daemon=True).start()

    def _reconsider(self, decision: Result | Job) -> Result | Job:
        script = decision.script
        if isinstance(decision, Job):
            failure = self._failures.get(script.name)
            if failure and not self.plan.changes(script, failure.inputs, decision.upstream):
                return self.plan.result(script, State.FAILED, reason=str(failure))
        elif script.name in self._to_remeasure and decision.record:
            self._to_remeasure.remove(script.name)
            before = {name: self._results[name].record for name in script.settings.after}
            upstream = {name: record for name, record in before.items() if record}
            code = read_own_code(self.project, script)
            reason = "a claim failed, so it is measured once more"
            return Job(script, code, upstream, reason, decision.record, forced=True, remeasure=True)
        return decision

    def _urgency(self, job: Job) -> tuple[object, ...]:
        settings = job.script.settings
        # Long proofs first keeps the cores evenly filled; a raised timeout hints at one.
        expected = job.replaces.run.seconds if job.replaces else 0
        long = expected > 5 or settings.timeout is not None
        return job.script.name not in self._wanted, settings.timing, not long, job.code.preload

    def _work(self, job: Job, plan: Plan, preload: Preload) -> None:
        script, result, failure = job.script, None, None
        try:
            result = plan.result(script, State.CURRENT, self._run(job, plan, preload))
        except CancelledError:
            pass
        except Exception as error:  # or the build would wait for ever
            failure = self._as_failure(job, error)
            result = plan.result(script, State.FAILED, reason=str(failure))
            self._progress.say(f"{script.name} failed")
        with self._changed:
            del self._running[script.name]
            self._failures.pop(script.name, None)
            if failure:
                self._failures[script.name] = failure
            if result and plan is self.plan:
                self._results[script.name] = result
            else:
                self.plan.probe = Probe(self.project, revision())  # the files as they are now
            self._advance()
            self._changed.notify_all()
        self.on_result()

    def _run(self, job: Job, plan: Plan, preload: Preload) -> Record:
        name = job.script.name
        with self._changed:
            executor = self._ready()
        if preload:  # its imports overlap with ours
            executor.warm_up(preload, plan.probe.packages)
        with self._locks.proof(name, job.cancelled):
            if record := self._made_meanwhile(job, plan):
                return record
            self._progress.say(f"running {name}: {job.reason}")
            try:
                record = executor.execute(job, plan.probe.packages, preload)
            except ProofFailedError:
                plan.cache.drop(name)
                raise
            plan.cache.save(record)
        seconds = sum(run.seconds for run in record.runs)
        self._progress.say(f"finished {name} in {seconds:.1f} s")
        return record

    def _made_meanwhile(self, job: Job, plan: Plan) -> Record | None:
        """The record, if another build made it while this one waited for the lock."""
        record = plan.cache.load(job.script.name)
        if record is None or (job.forced and not (job.remeasure and record.remeasured)):
            return None
        same_script = record.inputs.get(f"file:{job.script.path}") == job.script.digest
        probe = Probe(self.project, revision(), plan.probe.packages)
        fresh = same_script and not probe.changes(record.proof, record.inputs, job.upstream)
        return record if fresh else None

    def _as_failure(self, job: Job, error: Exception) -> ProofFailedError:
        if isinstance(error, ProofFailedError):
            return error
        message = str(error)
        if not isinstance(error, ProofpressError):
            fix = " Free some space or mend the permissions." if isinstance(error, OSError) else ""
            message = f"{self.project.shown(job.script.path)} could not be run: {error!s}.{fix}"
        return ProofFailedError(message, {f"file:{job.script.path}": job.script.digest})
