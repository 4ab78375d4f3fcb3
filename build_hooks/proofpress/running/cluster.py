"""Records proofs on a Dask cluster."""

import time
from collections.abc import Callable, Collection
from concurrent.futures import Future
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.script import Script
from proofpress.records.record import Record
from proofpress.records.result import Result, Results, State, upstream_records
from proofpress.records.store import Recorded
from proofpress.running.job import Job
from proofpress.running.languages import read_own_code
from proofpress.running.needs import unmet
from proofpress.running.parcel import pack, run_on_worker
from proofpress.running.plan import Plan
from proofpress.running.recording import keep_frozen, save
from proofpress.running.scheduler import Scheduler

_PATIENCE = 60  # seconds to wait when no worker is left that can take a job


class Cluster:
    """A connection to Dask, which is both the workers and the policy of a scheduler."""

    def __init__(self, address: str, plan: Plan, store: Recorded, say: Callable[[str], None]):
        try:
            from distributed import Client
        except ImportError:
            raise ProofpressError(
                "--scheduler needs Dask. Install proofpress with its `cluster` extra, "
                "or run `pip install 'dask[distributed]'`."
            ) from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ProofpressError(
                f"no Dask scheduler answers at {address!r} ({error}). "
                "Start one with `dask scheduler`, or mend the address."
            ) from None
        self._plan, self._store, self._say = plan, store, say
        self._scheduler = Scheduler(plan.project, self, self)
        self._placements: dict[str, dict[str, Any]] = {}
        self._archive: Any = None

    def close(self) -> None:
        self._scheduler.stop()
        self._client.close()

    def record(self) -> Results:
        """Runs what has no current record. Each is saved as it arrives, so none is ever lost."""
        self._archive = self._client.submit(bytes, pack(self._plan))  # a task outlives a worker
        self._scheduler.begin(self._plan.scripts)
        last_hope = time.monotonic()
        while not self._scheduler.settle(0.2):
            if any(self._client.processing().values()):
                last_hope = time.monotonic()
            elif time.monotonic() - last_hope > _PATIENCE:
                raise ProofpressError(
                    f"no worker is left that can run {', '.join(list(self._scheduler.running))}. "
                    "Start one and record again; what has finished is saved, and will not run twice."
                )
        return self._scheduler.results

    def decide(self, script: Script, known: Results) -> Result | Job:
        name, plan = script.name, self._plan
        if script.error:
            return Result(script, State.FAILED, reason=script.error)
        if plan.is_frozen(name):
            kept = plan.decide(script, known)
            assert isinstance(kept, Result)
            keep_frozen(plan, self._store, kept, self._say)
            return kept
        upstream = upstream_records(script, known)
        if len(upstream) < len(script.settings.after):
            return self._skipped(script, "a proof that it is after has no record")
        saved = plan.committed.records(name).get(self._store.machine)
        if saved and name not in plan.forced and not plan.changes(script, saved.inputs, upstream):
            self._say(f"kept {name}: its record is current")
            return Result(script, State.CURRENT, saved)
        job = Job(script, read_own_code(plan.project, script), upstream, replaces=saved)
        if (placement := self._placement(job)) is None:
            return self._skipped(script, f"no worker has {', '.join(script.settings.needs)}")
        self._placements[name] = placement
        return job

    def has_room(self, job: Job, running: Collection[Job]) -> bool:
        return True  # Dask has a queue of its own

    def submit(self, job: Job) -> Future[Record]:
        self._say(f"sending {job.script.name}")
        executor = self._client.get_executor(pure=False, **self._placements[job.script.name])
        given = list(job.upstream.values())
        future: Future[Record] = executor.submit(
            run_on_worker, self._plan.project, self._archive, job.script, given
        )
        return future

    def conclude(self, job: Job, ended: Future[Record]) -> Result:
        try:
            record = ended.result()
        except ProofpressError:
            raise
        except BaseException as error:  # whatever a worker raised, even SystemExit
            raise ProofpressError(
                f"{self._plan.project.label(job.script)} could not run on the cluster "
                f"({error!r}). Check that each worker has this release of proofpress, "
                "then record again."
            ) from None
        save(self._plan, self._store, job.script, record, self._say)
        self._say(f"finished {record.proof} on {record.machine.cpu}")
        return Result(job.script, State.CURRENT, record)

    def _skipped(self, script: Script, reason: str) -> Result:
        self._say(f"skipped {script.name}: {reason}")
        return Result(script, State.UNMEASURED, reason=reason)

    def _placement(self, job: Job) -> dict[str, Any] | None:
        """Dask's options for where a job may run, or None if no worker can take it.

        A need that some worker declares is a resource. Workers are asked about the others.
        """
        needs = job.script.settings.needs
        if not needs:
            return {}
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            return None
        declared = self._client.run(lambda dask_worker: dict(dask_worker.state.total_resources))
        resources = {n: 1 for n in needs if any(n in has for has in declared.values())}
        asked = [need for need in needs if need not in resources]
        lacking = self._client.run(unmet, asked, job.code.imports)
        able = [
            w for w, has in declared.items() if not lacking.get(w) and set(resources) <= set(has)
        ]
        if not able:
            return None
        return {"resources": resources, "workers": able if len(resources) < len(needs) else None}
