"""One expression against the records of every commit that changed them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.records.memo import Memo
from proofpress.records.past.commits import Commit
from proofpress.records.past.history import History, Version, measurement
from proofpress.records.record import Record
from proofpress.records.result import Results
from proofpress.records.store import recorded_machines
from proofpress.values.data import Number
from proofpress.values.evidence import attempt
from proofpress.values.expressions import Expression, Runs
from proofpress.values.serialising import to_json
from proofpress.values.units import Unit

_LARGEST = 1e300


class Moment(NamedTuple):
    """A value as one machine's records once had it."""

    commit: str  # empty for records that are not committed yet
    date: str
    time: int  # POSIX; it rises along a line, whatever the commits' clocks said
    amount: float
    figures: str


class _Reading(NamedTuple):
    measurements: str
    amount: float
    figures: str


class Timeline:
    """A value's moments, in one unit. What `at=` names stays as it is in all of them."""

    def __init__(self, expression: Expression, unit: Unit, results: Results, memo: Memo) -> None:
        self._expression, self._unit, self._memo = expression, unit, memo
        used = [results[name] for name in expression.proofs()]
        self._dated = [it for it in used if it.is_dated]
        self._names = [it.script.name for it in used if not it.is_dated]
        self._key = digest_of(json.dumps([to_json(expression), repr(unit)]))

    def by_machine(self, project: Project, history: History | None) -> dict[str, list[Moment]]:
        """Oldest first. Where the value cannot be read, there is no moment."""
        versions = history.versions(self._names) if history else {}
        times = _times(history.log.commits, versions) if history else {}
        lines: dict[str, dict[str, Moment]] = {}
        last: dict[str, str] = {}  # a record may be rewritten, and be the same measurement

        def add(machine: str, reading: _Reading | None, commit: str, date: str, time: int) -> None:
            if reading and last.get(machine) != reading.measurements:
                last[machine] = reading.measurements
                lines.setdefault(machine, {})[commit] = Moment(commit, date, time, *reading[1:])

        for machine, its in versions.items():
            assert history
            soon = [blob for version in its for blob in version.blobs]
            for commit, blobs in its:
                reading = self._committed(machine, history, blobs, soon)
                add(machine, reading, commit.id, commit.date, times[commit.id])
        for store in recorded_machines(project):
            with suppress(ProofpressError, ValueError):  # the build reports a damaged record
                records = [record for name in self._names if (record := store.load(name))]
                if len(records) == len(self._names):
                    date = max(record.date for record in records)
                    time = int(datetime.fromisoformat(date).timestamp())
                    time = max(time, max(times.values(), default=0) + 1)
                    add(store.machine, self._read(store.machine, records), "", date[:10], time)
        return {machine: list(moments.values()) for machine, moments in sorted(lines.items())}

    def _committed(
        self, machine: str, history: History, blobs: Sequence[str], soon: Sequence[str]
    ) -> _Reading | None:
        def read() -> tuple[str, float, str] | None:
            records = [record for blob in blobs if (record := history.record(blob, soon))]
            reading = self._read(machine, records) if len(records) == len(blobs) else None
            return reading and (*reading,)

        fixed = [measurement(it) for old in self._dated if (it := old.machines.get(machine))]
        kept = self._memo.get(f"history {self._key} {' '.join([*blobs, *fixed])}", read)
        return kept and _Reading(*kept)

    def _read(self, machine: str, records: Sequence[Record]) -> _Reading | None:
        if not all(machine in result.machines for result in self._dated):
            return None
        runs = {name: record.run for name, record in zip(self._names, records, strict=True)}
        runs |= {result.script.name: result.machines[machine].run for result in self._dated}
        if (number := self._number(runs)) is None:
            return None
        made = digest_of(repr(list(map(measurement, records))))
        return _Reading(made, float(number.amount), number.figures())

    def _number(self, runs: Runs) -> Number | None:
        number = next(attempt(self._expression, runs), None)
        if not isinstance(number, Number) or (factor := number.unit.factor_to(self._unit)) is None:
            return None
        if factor != 1:
            number = Number(number.amount * factor, self._unit, digits=number.digits)
        return number if not number.amount or 1 / _LARGEST < abs(number.amount) < _LARGEST else None


def _times(commits: Sequence[Commit], versions: dict[str, list[Version]]) -> dict[str, int]:
    used = {version.commit.id for its in versions.values() for version in its}
    times, time = {}, 0
    for commit in commits:
        if commit.id in used:
            times[commit.id] = time = max(commit.time, time + 1)
    return times
