"""Brings one named machine's committed records up to date, from runs on this machine."""

import os
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import replace

from proofpress.errors import ProofpressError
from proofpress.project.script import with_upstream
from proofpress.records.inputs import files_read
from proofpress.records.machine import Machine, gpu_name, this_machine
from proofpress.records.record import Record
from proofpress.records.result import Result, Results
from proofpress.records.store import Recorded
from proofpress.running.plan import Plan
from proofpress.running.runner import Runner
from proofpress.running.unshared import UnsharedInputs


class Recording:
    """One `proofpress record` on this machine. It rewrites only what is a new measurement."""

    def __init__(self, plan: Plan, store: Recorded, say: Callable[[str], None]) -> None:
        self._plan, self._store, self._say = plan, store, say
        self._unshared = UnsharedInputs(plan.project, store)
        # A CI job exists to measure, on whichever runner it is given, and then commits the result.
        self._in_ci = os.environ.get("CI", "").lower() not in ("", "0", "false")

    def record(self) -> Results:
        plan = self._plan
        names = self._possible()
        if not names:
            return {}
        existing = {n: r for n in with_upstream(names, plan.scripts) if (r := self._store.load(n))}
        if not plan.forced and not self._in_ci:
            self._refuse_other_hardware(existing.values())
        standing = {name: record for name, record in existing.items() if self._stands(record)}
        results = self._run(names, standing)
        for name, result in results.items():
            if result.record is None:
                continue
            if name in standing and _says_the_same(standing[name], result.record):
                self._say(f"kept {name}: its record is current; --force measures anew")
            else:
                save(self._store, result.record, self._say)
                self._unshared.save(result.record)
        return results

    def _possible(self) -> list[str]:
        plan, runnable = self._plan, self._plan.runnable()
        for name in plan.asked_for:
            if name not in runnable:
                self._say(f"skipped {name}: it needs {', '.join(plan.needs(plan.scripts[name]))}")
        return [name for name in plan.asked_for if name in runnable]

    def _refuse_other_hardware(self, records: Collection[Record]) -> None:
        for record in sorted(records, key=lambda record: record.proof):
            theirs, ours = record.machine, _here_for(record)
            if theirs.cpu != ours.cpu or (ours.gpu and theirs.gpu != ours.gpu):
                raise ProofpressError(
                    f"{self._plan.project.shown(self._store.file(record.proof))} was measured on "
                    f"other hardware ({theirs.hardware}), and this is {ours.hardware}. Give this "
                    "machine a name of its own with --machine, or add --force to replace the "
                    "records. Nothing was changed."
                )

    def _stands(self, record: Record) -> bool:
        """Whether a committed record may be kept in place of a run.

        Its machine, packages and unshared inputs must be those here. The plan checks its files.
        """
        here, isolated = _here_for(record), self._plan.scripts[record.proof].settings.isolated
        if isolated:  # its dependencies choose its Python and its packages
            here = replace(here, python=record.machine.python)
        if self._in_ci or record.proof in self._plan.forced or record.machine != here:
            return False
        probe = self._plan.probe
        installed = {(entry[0], entry[1]) for of in probe.packages.index.values() for entry in of}
        same_packages = isolated or installed.issuperset(record.packages.items())
        return same_packages and not probe.changes(record.proof, self._unshared.load(record), {})

    def _run(self, names: list[str], standing: dict[str, Record]) -> Results:
        with closing(Runner(self._plan.project, self._say)) as runner:
            runner.start(names, bool(self._plan.forced), standing)
            results = runner.wait()
            # A record gives what comes after it its output, but not what it wrote elsewhere.
            doubtful = [
                before
                for name, result in results.items()
                if self._may_need_real_files(result, standing.get(name))
                for before in result.script.settings.after
            ]
            to_run = with_upstream(doubtful, runner.plan.scripts)
            if to_run.isdisjoint(standing):
                return results
            runner.start(names, keep={n: r for n, r in standing.items() if n not in to_run})
            return runner.wait()

    def _may_need_real_files(self, result: Result, standing: Record | None) -> bool:
        if result.record is None:
            return True
        if result.record is standing:
            return False
        folder = self._plan.project.proofs_dir
        paths = ((folder / name).resolve() for name in files_read(result.record))
        return any(not path.is_relative_to(folder) and path.suffix != ".py" for path in paths)


def save(store: Recorded, record: Record, say: Callable[[str], None]) -> None:
    """Saves a record for committing, and says so if it takes the place of other hardware's."""
    old = store.load(record.proof)
    store.save(record)
    if old and old.machine.hardware != record.machine.hardware:
        say(
            f"replaced the record of {record.proof}: it was measured on {old.machine.hardware}, "
            f"and now on {record.machine.hardware}"
        )


def _here_for(record: Record) -> Machine:
    """This machine, as a record of the same proof would name it."""
    return replace(this_machine(), gpu=gpu_name() if record.machine.gpu else "")


def _says_the_same(committed: Record, made: Record) -> bool:
    return committed.digest == made.digest and committed.inputs.items() <= made.inputs.items()
