"""Brings a project's proofs up to date in the background, on this machine."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future

from proofpress.project.project import Project
from proofpress.project.script import Script, with_downstream
from proofpress.records.kinds import Kind
from proofpress.records.record import Record
from proofpress.records.result import Result, Results, State, Wait, upstream_records
from proofpress.running.failures import as_failure, never_settles
from proofpress.running.job import CancelledError, Job, ProofFailedError
from proofpress.running.languages import read_own_code
from proofpress.running.listed.shelf import recover_if_idle
from proofpress.running.local import LocalWorkers
from proofpress.running.pins import unmet_pins
from proofpress.running.plan import Plan
from proofpress.running.progress import Progress
from proofpress.running.restarts import Restarts
from proofpress.running.scheduler import Scheduler
from proofpress.running.thaw import Thaw
from proofpress.running.waits import waits

MOST_TRIES = 5  # results that may go stale during one build, for each proof


class Runner:
    """Gives every proof's result, running those that are out of date.

    When the last job ends it checks all results once more, and begins again if any went stale.
    It outlives its plans, so that a preview keeps its waiting interpreters and running jobs.
    """

    def __init__(self, project: Project, log: Callable[[str], None]) -> None:
        self.project = project
        self.on_result: Callable[[], None] = lambda: None
        self._progress = Progress(log)
        self._workers = LocalWorkers(project, self._progress)
        self._scheduler = Scheduler(project, self._workers, self)
        self._scheduler.on_result = lambda: self.on_result()
        self._scheduler.on_idle = self._check
        self._lock = self._scheduler.lock
        self._failures: dict[str, ProofFailedError] = {}
        self._to_remeasure: set[str] = set()
        self._times_stale: Counter[str] = Counter()
        self._given_up: dict[str, str] = {}  # until the next start, with the message
        self._restarts: Restarts | None = None
        self._remarked: set[str] = set()
        self._closed = False
        self.plan: Plan

    def restart_on_changes(self) -> None:
        """From now on, a change to what a running proof has read starts it anew."""
        self._restarts = self._restarts or Restarts()

    def start(
        self,
        only: Collection[str] = (),
        force: bool = False,
        keep: Mapping[str, Record] | None = None,
        thaw: Thaw | None = None,
    ) -> None:
        """Makes a new `Plan` of these, and starts whatever is out of date."""
        recover_if_idle(self.project)
        plan = Plan(self.project, only, force, keep, thaw)
        if not self.project.machine:
            # A mistake in a matrix hides its variants, whose records must outlast it.
            broken = tuple(f"{name}@" for name, s in plan.all_scripts.items() if s.error)
            hidden = (
                [name for name in plan.cache.names() if name.startswith(broken)] if broken else []
            )
            plan.cache.keep_only({*plan.all_scripts, *hidden})
        with self._lock:
            self._times_stale, self._given_up = Counter(), {}
            self._follow(plan)

    def results(self) -> dict[str, Result]:
        """Each proof's result as it stands, which may be that it is waiting."""
        with self._lock:
            return {
                name: self._scheduler.results.get(name) or self.plan.result(script, State.WAITING)
                for name, script in self.plan.scripts.items()
            }

    def waiting(self) -> set[str]:
        """The proofs that have no result yet."""
        with self._lock:
            return self.plan.scripts.keys() - self._scheduler.results.keys()

    def waits(self) -> dict[str, Wait]:
        """What each waiting proof is waiting for."""
        with self._lock:
            return waits(self.project, self.plan.scripts, self._scheduler)

    def inputs(self) -> dict[str, str | None]:
        """All that the known results depend on, each with the state that they rest on.

        It is None for what only a committed record lists, since that may be out of date.
        """
        with self._lock:
            states: dict[str, str | None] = dict.fromkeys(self.plan.committed.inputs())
            for name, result in self._scheduler.results.items():
                if result.record and not result.origin:
                    states |= result.record.inputs
                elif name in self._failures:
                    states |= self._failures[name].inputs
            return states

    def wait(self) -> dict[str, Result]:
        """Each proof's result, once none is waiting and all have been checked once more."""
        with self._lock:
            self._check()  # if jobs still run, the check follows the last of them
        if not self.settle(0):
            with self._progress.bar(len(self.plan.scripts)) as show:
                while not self.settle(0.2):
                    show(len(self._scheduler.results), ", ".join(list(self._scheduler.running)))
        results = self.results()
        for name, result in results.items():
            if result.state is State.WAITING:
                reason = f"{self.project.label(result.script)} was stopped with the build."
                results[name] = self.plan.result(result.script, State.FAILED, reason=reason)
        return results

    def settle(self, seconds: float) -> bool:
        """Waits that long at most for the last job to end, and says whether it did."""
        return self._scheduler.settle(seconds)

    def hurry(self, names: Collection[str]) -> None:
        """These proofs, and those that they are `after`, go first."""
        self._scheduler.hurry(names)

    def prefer(self, cited: Collection[str]) -> None:
        """These proofs, and those that they are `after`, go before those that no page cites."""
        self._scheduler.prefer(cited)

    def make_way(self, patience: float) -> None:
        """Puts off the runs that no page needs, once they have held up one for that many seconds."""
        with self._lock:
            for job in self._scheduler.in_the_way(patience):
                job.cancelled.set()
                first = self._scheduler.queued()[0].script.name
                self._progress.say(
                    f"putting off {job.script.name}, which no page cites, for {first}"
                )

    def remeasure(self, names: Collection[str]) -> None:
        """Runs these once more, though they are current, and decides anew what comes after."""
        with self._lock:
            self._to_remeasure.update(names)
            undone = with_downstream(names, self.plan.scripts)
            kept = {n: result for n, result in self._scheduler.results.items() if n not in undone}
            self._scheduler.begin(self.plan.scripts, kept)

    def warm_up(self) -> None:
        """Gets interpreters ready for the first edit."""
        with self._lock:
            if not self.project.machine and not self._closed:
                scripts = self.plan.scripts.values()
                self._workers.warm_up(it for it in scripts if not it.settings.frozen)

    def close(self) -> None:
        self._closed = True
        self._scheduler.stop()
        self.settle(10)
        self._workers.close()

    def decide(self, script: Script, known: Results) -> Result | Job:
        """For the scheduler: the plan's decision, given what has failed or must be remeasured."""
        if script.name in self._given_up:
            return self.plan.result(script, State.FAILED, reason=self._given_up[script.name])
        failure = self._failures.pop(script.name, None)
        decision = self.plan.decide(script, known)
        if isinstance(decision, Job):
            if failure and not self.plan.changes(script, failure.inputs, decision.upstream):
                self._failures[script.name] = failure
                return self.plan.result(script, State.FAILED, reason=str(failure))
        elif script.name in self._to_remeasure and decision.record:
            decision = self._second_measurement(script, decision.record, known)
        if isinstance(decision, Job):
            self._workers.expect(decision)
            if self._restarts:
                self._restarts.prepare(decision)
        if isinstance(decision, Job) or (decision.record and not decision.origin):
            self._remark_on_pins(script)
        return decision

    def conclude(self, job: Job, ended: Future[Record]) -> Result | None:
        """For the scheduler: notes how a job ended."""
        script, error = job.script, ended.exception()
        self._to_remeasure.discard(script.name)
        self.plan.forced.discard(script.name)
        self.plan.look_again()  # it may have written what others read
        was_cancelled = isinstance(error, CancelledError)
        if self._restarts:
            self._restarts.ended(job, was_cancelled)
        if was_cancelled and job.activity.outdated_by:
            self._progress.say(f"stopped {script.name}: {job.activity.outdated_by} changed")
        if error and not was_cancelled:
            self._failures[script.name] = as_failure(self.project, script, error)
            self._progress.say(f"{script.name} failed")
        if was_cancelled or self.plan.scripts.get(script.name) is not script:
            return None
        if error:
            return self.plan.result(script, State.FAILED, reason=str(self._failures[script.name]))
        result = self.plan.result(script, State.CURRENT, ended.result())
        if script.settings.frozen:
            self.plan.thaw.measured[script.name] = result
        return result

    def _remark_on_pins(self, script: Script) -> None:
        for words in unmet_pins(script, self.plan.probe.packages):
            if (remark := f"{self.project.label(script)} {words}") not in self._remarked:
                self._remarked.add(remark)
                self._progress.say(remark)

    def _check(self) -> None:
        """Begins a new pass for as long as results turn out stale, and no job has to run."""
        while not self._closed and not self._scheduler.running:
            results = self._scheduler.results
            try:
                failed = {name: failure.inputs for name, failure in self._failures.items()}
                stale = self.plan.stale(results, failed)
                stale = {name: why for name, why in stale.items() if name not in self._given_up}
                if not stale:
                    if self._restarts:
                        self._restarts.forget()
                    return
                for name, change in stale.items():
                    self._times_stale[name] += 1
                    if self._times_stale[name] >= MOST_TRIES:
                        self._give_up(name, change)
                    elif name in results and results[name].state is State.FAILED:
                        self._progress.say(f"trying {name} again: it failed, but {change}")
                self._follow(self.plan.renewed())
            except Exception as error:  # what cannot be checked is not current
                for name, script in self.plan.scripts.items():
                    self._given_up[name] = str(as_failure(self.project, script, error))
                self._scheduler.begin(self.plan.scripts)
                return

    def _give_up(self, name: str, change: str) -> None:
        result = self._scheduler.results.get(name)
        if result and result.state is State.FAILED:
            self._given_up[name] = result.reason
            return
        script = result.script if result else Script(name, b"")
        self._given_up[name] = never_settles(self.project, script, change, MOST_TRIES)
        if result and result.record:
            # As a failure with its inputs as they are now, a preview leaves it until they change.
            inputs = {
                key: then if key.startswith(Kind.AFTER.of()) else self.plan.probe.state(key, name)
                for key, then in result.record.inputs.items()
            }
            self._failures[name] = ProofFailedError(self._given_up[name], inputs)

    def _follow(self, plan: Plan) -> None:
        self.plan, self._workers.packages = plan, plan.probe.packages
        for name, job in self._scheduler.running.items():
            if name not in plan.scripts or not self._has_the_code_of(job, plan.scripts[name]):
                job.cancelled.set()
        older = dict(self._scheduler.running)
        self._scheduler.begin(plan.scripts)
        if self._restarts:
            self._restarts.stop_overtaken(older, self._scheduler.results, plan.probe.packages)

    def _has_the_code_of(self, job: Job, script: Script) -> bool:
        try:
            return read_own_code(self.project, script) == job.code
        except OSError:  # deciding the proof again reports this
            return False

    def _second_measurement(self, script: Script, first: Record, known: Results) -> Job:
        upstream = upstream_records(script, known)
        code = read_own_code(self.project, script)
        reason = "a claim failed, so it is measured once more"
        return Job(script, code, upstream, reason, first, forced=True, remeasure=True)
