"""Decides where each proof's result comes from: the cache, a committed record, or a run."""

from collections.abc import Collection
from dataclasses import replace

from proofpress.errors import ProofpressError, suggest
from proofpress.project.discovery import discover, find_name
from proofpress.project.project import Project
from proofpress.project.script import Script, with_upstream
from proofpress.records.inputs import Probe
from proofpress.records.record import Record
from proofpress.records.result import Result, Results, State
from proofpress.records.store import Cache, recorded_machines
from proofpress.running.job import Job
from proofpress.running.needs import unmet
from proofpress.running.python.imports import read_own_code
from proofpress.running.revision import revision


class Plan:
    """One look at the project. Make a new one after any change."""

    def __init__(self, project: Project, only: Collection[str] = (), force: bool = False) -> None:
        self.project = project
        self.probe = Probe(project, revision())
        self.cache = Cache(project)
        self.all_scripts = discover(project)
        self.asked_for = [self._named(name) for name in only] or list(self.all_scripts)
        self.forced = set(self.asked_for) if force else set()
        self.scripts = self._with_upstream(self.asked_for)
        self.problems: list[str] = []  # records that cannot be read
        self._machines: dict[str, dict[str, Record]] = {name: {} for name in self.scripts}
        self._outdated: dict[str, dict[str, str]] = {name: {} for name in self.scripts}
        self._needs: dict[str, list[str]] = {}
        for name, script in self.scripts.items():
            inherited = (need for before in script.settings.after for need in self._needs[before])
            self._needs[name] = list(dict.fromkeys([*inherited, *script.settings.needs]))
        self._read_recorded()

    def look_again(self) -> None:
        """Forgets the states of inputs, so that later decisions see the files as they are now."""
        self.probe = Probe(self.project, revision(), self.probe.packages)

    def result(
        self, script: Script, state: State, record: Record | None = None, reason: str = ""
    ) -> Result:
        name = script.name
        return Result(script, state, record, "", reason, self._machines[name], self._outdated[name])

    def decide(self, script: Script, known: Results) -> Result | Job:
        """`known` must hold the proofs that this one is `after`."""
        if script.error:
            return self.result(script, State.FAILED, reason=script.error)
        before = [known[name] for name in script.settings.after]
        if failed := [r.script.name for r in before if r.state is State.FAILED]:
            reason = f"{self.project.shown(script.path)} did not run, as {failed[0]!r} failed."
            return self.result(script, State.FAILED, reason=reason)
        if missing := [r for r in before if r.record is None]:
            return self.result(script, State.UNMEASURED, reason=missing[0].reason)
        upstream = {r.script.name: r.record for r in before if r.record}
        if self.project.machine:
            return self._from_records(script, upstream, self.needs(script))
        if lacking := self._lacking(script):
            return self._from_records(script, upstream, lacking)
        cached = self.cache.load(script.name)
        if script.name in self.forced:
            reasons = ["forced"]
        elif cached is None:
            reasons = ["no record yet"]
        elif not (reasons := self.changes(script, cached.inputs, upstream)):
            return self.result(script, State.CURRENT, cached)
        reason = "; ".join(reasons[:3]) + (f"; and {len(reasons) - 3} more" * (len(reasons) > 3))
        code = read_own_code(self.project, script)
        return Job(script, code, upstream, reason, cached, forced=script.name in self.forced)

    def changes(
        self, script: Script, inputs: dict[str, str], upstream: dict[str, Record]
    ) -> list[str]:
        # The script as this plan read it is the one that pages will list.
        own = f"file:{script.path}"
        rest = {key: state for key, state in inputs.items() if key != own}
        edited = inputs.get(own) != script.digest
        reasons = [f"{self.project.shown(script.path)} changed"] if edited else []
        return reasons + self.probe.changes(script.name, rest, upstream)

    def survey(self) -> dict[str, Result]:
        """Every proof's state, without running any."""
        known: dict[str, Result] = {}
        for name, script in self.scripts.items():
            waiting = [n for n in script.settings.after if known[n].state is State.WAITING]
            if waiting:
                reason = f"it is after {waiting[0]}, whose output may change"
                known[name] = self.result(script, State.WAITING, reason=reason)
            elif isinstance(decision := self.decide(script, known), Job):
                known[name] = self.result(script, State.WAITING, reason=decision.reason)
            else:
                known[name] = decision
        return known

    def runs_here(self, script: Script) -> bool:
        return not any(map(self._lacking, self._with_upstream([script.name]).values()))

    def _named(self, typed: str) -> str:
        name = typed.removesuffix(".py")
        if name not in self.all_scripts:
            name = name.removeprefix(self.project.shown("") + "/")
        return find_name(name, list(self.all_scripts))

    def _with_upstream(self, names: Collection[str]) -> dict[str, Script]:
        wanted = with_upstream(names, self.all_scripts)
        return {name: script for name, script in self.all_scripts.items() if name in wanted}

    def needs(self, script: Script) -> list[str]:
        """Its own, and those of the proofs that it is `after`."""
        return self._needs[script.name]

    def _lacking(self, script: Script) -> list[str]:
        lacking = unmet(script.settings.needs)
        if "cuda" in script.settings.needs and not lacking:
            # A GPU is no use to a build of torch that cannot reach it.
            cpu_only = self.probe.packages.versions("torch").get("torch", "").endswith("+cpu")
            if cpu_only and "torch" in read_own_code(self.project, script).imports:
                return ["cuda"]
        return lacking

    def _read_recorded(self) -> None:
        stores = recorded_machines(self.project)
        names = [store.machine for store in stores]
        if self.project.machine and self.project.machine not in names:
            self.problems.append(
                f"{self.project.file_of('machine')}: `machine` is {self.project.machine!r}, which has no folder in "
                f"{self.project.shown(self.project.recorded_dir)}. "
                + suggest(self.project.machine, names, "recorded machines")
            )
        for store in stores:
            current: dict[str, Record] = {}
            for name, script in self.scripts.items():
                try:
                    record = store.load(name)
                except ProofpressError as error:
                    self.problems.append(str(error))
                    continue
                if record is None:
                    continue
                if reasons := self.changes(script, record.inputs, current):
                    self._outdated[name][store.machine] = reasons[0]
                else:
                    self._machines[name][store.machine] = current[name] = record

    def _from_records(
        self, script: Script, upstream: dict[str, Record], needs: list[str]
    ) -> Result:
        preferred = self.project.machine
        records, outdated = self._machines[script.name], self._outdated[script.name]
        newest_first = sorted(records, key=lambda name: records[name].date, reverse=True)
        for machine in [preferred] * (preferred in records) + newest_first * bool(needs):
            assert machine
            # With `machine`, a drawing must show the very run whose numbers stand beside it.
            if not preferred or not self.changes(script, records[machine].inputs, upstream):
                return replace(self.result(script, State.CURRENT, records[machine]), origin=machine)
        shown = self.project.shown(script.path)
        if stale := [name for name in outdated if needs or name == preferred]:
            reason = (
                f"{shown}: its only source is the record of {stale[0]!r}, which is out of date "
                f"({outdated[stale[0]]}). Run `proofpress record --machine {stale[0]}` there, "
                "or delete the record."
            )
        elif needs:
            return self.result(script, State.UNMEASURED, reason=", ".join(needs))
        else:
            reason = (
                f"{shown}: the site is built from the records of {preferred!r}, which has none "
                f"for this proof. Run `proofpress record --machine {preferred}` there."
            )
        return self.result(script, State.FAILED, reason=reason)
