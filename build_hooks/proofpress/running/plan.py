"""Decides where each proof's result comes from: the cache, a committed record, or a run."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from proofpress.project.discovery import discover, edited_since, find_name
from proofpress.project.project import Project
from proofpress.project.script import Script, with_upstream
from proofpress.records.freezing import despite_freezing
from proofpress.records.inputs import Probe
from proofpress.records.kinds import Kind, split
from proofpress.records.own_inputs import own_inputs
from proofpress.records.record import Record
from proofpress.records.result import Result, Results, State, upstream_records
from proofpress.records.store import Cache
from proofpress.running.committed import Committed
from proofpress.running.frozen import Frozen
from proofpress.running.job import Job
from proofpress.running.languages import read_own_code
from proofpress.running.needs import unmet
from proofpress.running.revision import revision
from proofpress.running.thaw import Thaw

_MOST_REASONS = 3


class Plan:
    """The scripts as they were at one moment, and the rules that give each its result."""

    def __init__(
        self,
        project: Project,
        only: Collection[str] = (),
        force: bool = False,
        keep: Mapping[str, Record] | None = None,
        thaw: Thaw | None = None,
    ) -> None:
        """`keep` has records to use in place of the cache and of a run, while they are current."""
        self.project, self._only, self._keep = project, only, keep or {}
        self.thaw = thaw or Thaw()
        self.probe = Probe(project, revision())
        self.cache = Cache(project)
        self.all_scripts = discover(project)
        named = (name for typed in only for name in self._named(typed))
        self.asked_for = list(dict.fromkeys(named)) or list(self.all_scripts)
        self.forced = {n for n in self.asked_for if force and not self.is_frozen(n)}
        self.forced |= self.thaw.anew
        wanted = with_upstream(self.asked_for, self.all_scripts)
        self.scripts = {name: s for name, s in self.all_scripts.items() if name in wanted}
        self.committed = Committed(project, self.scripts, self.thaw.machine)
        self._frozen = Frozen(project, self.scripts, self.committed)
        self.problems = self.committed.problems
        self._needs: dict[str, list[str]] = {}
        for name, script in self.scripts.items():
            inherited = (need for before in script.settings.after for need in self._needs[before])
            self._needs[name] = list(dict.fromkeys([*inherited, *script.settings.needs]))
            self.committed.judge(script, self.changes)

    def renewed(self) -> "Plan":
        """A plan for the same request, from the project as it is now."""
        plan = Plan(self.project, self._only, keep=self._keep, thaw=self.thaw)
        plan.forced = self.forced
        return plan

    def look_again(self) -> None:
        """Forgets the states of inputs, so that later decisions see the files as they are now."""
        self.probe = Probe(self.project, revision(), self.probe.packages)

    def is_frozen(self, name: str) -> bool:
        """Whether it must not run, whatever has changed."""
        return self.all_scripts[name].settings.frozen and name not in self.thaw.names

    def result(
        self, script: Script, state: State, record: Record | None = None, reason: str = ""
    ) -> Result:
        current, outdated = self.committed.current, self.committed.outdated
        result = Result(
            script, state, record, "", reason, current[script.name], outdated[script.name]
        )
        return replace(result, earlier=self._frozen.inherited(script)) if record else result

    def decide(self, script: Script, known: Results) -> Result | Job:
        """A proof's result, or the job that makes it. `known` has those that it is `after`."""
        self.committed.judge(script, self.changes)  # those proofs may have written what it reads
        if script.error:
            return self.result(script, State.FAILED, reason=script.error)
        if self.is_frozen(script.name):
            return self._as_frozen(script, known)
        if script.name in self.thaw.measured:
            return self.thaw.measured[script.name]
        before = [known[name] for name in script.settings.after]
        if failed := [r.script.name for r in before if r.state is State.FAILED]:
            reason = f"{self.project.label(script)} did not run, as {failed[0]!r} failed."
            return self.result(script, State.FAILED, reason=reason)
        if missing := [r for r in before if r.record is None]:
            return self.result(script, State.UNMEASURED, reason=missing[0].reason)
        upstream = upstream_records(script, known)
        if self.project.machine:
            return self._from_records(script, upstream, self.needs(script))
        if lacking := self._lacking(script):
            return self._from_records(script, upstream, lacking)
        kept = self._keep.get(script.name)
        if kept and not self.changes(script, kept.inputs, upstream):
            return self.result(script, State.CURRENT, kept)
        return self._from_cache(script, upstream)

    def changes(
        self, script: Script, inputs: dict[str, str], upstream: Mapping[str, Record]
    ) -> list[str]:
        """In words, what differs from the time of a run that had these inputs."""
        own = own_inputs(script)
        rest = {key: state for key, state in inputs.items() if key not in own}
        edited = [key for key, state in own.items() if inputs.get(key) != state]
        reasons = [f"{self._own_part(script, edited)} changed"] if edited else []
        return reasons + self.probe.changes(script.name, rest, upstream)

    def stale(self, results: Results, failed: Mapping[str, dict[str, str]]) -> dict[str, str]:
        """The proofs that a new plan would decide otherwise, each with what has changed.

        `failed` has the inputs of the runs that left no record.
        """
        self.probe = Probe(self.project, revision())
        edited = edited_since(self.project, self.all_scripts)
        found = {name: f"{self._own_file(name)} changed" for name in edited}
        for name, script in self.scripts.items():
            if script.settings.frozen and results[name].record:
                continue  # no change would run it
            result = results[name]
            inputs = result.record.inputs if result.record else failed.get(name)
            reasons = self._judged_otherwise(result)
            if inputs and not result.origin:
                reasons += self.changes(script, inputs, upstream_records(script, results))
            if reasons:
                found.setdefault(name, reasons[0])
        return found

    def survey(self) -> dict[str, Result]:
        """Every proof's state, without running any."""
        known: dict[str, Result] = {}
        for name, script in self.scripts.items():
            waiting = [n for n in script.settings.after if known[n].state is State.WAITING]
            if waiting and not self.is_frozen(name):
                reason = f"it is after {waiting[0]}, whose output may change"
                known[name] = self.result(script, State.WAITING, reason=reason)
            elif isinstance(decision := self.decide(script, known), Job):
                known[name] = self.result(script, State.WAITING, reason=decision.reason)
            else:
                known[name] = decision
        return known

    def needs(self, script: Script) -> list[str]:
        """What a proof needs, together with those that it is `after`."""
        return self._needs[script.name]

    def runnable(self) -> set[str]:
        """The proofs that can run on this machine, as can all that they are `after`."""
        found: set[str] = set()
        for name, script in self.scripts.items():
            if self.is_frozen(name):
                found |= {name} if self.committed.records(name) else set()
            elif found.issuperset(script.settings.after) and not self._lacking(script):
                found.add(name)
        return found

    def _own_part(self, script: Script, edited: list[str]) -> str:
        """The table or file behind these keys of a script's own inputs."""
        if script.entry and Kind.DEFINITION.of() not in edited:
            return self.project.shown(split(edited[0])[1])
        return self.project.label(script)

    def _own_file(self, family: str) -> str:
        is_listed = any(table.name == family for table in self.project.tables)
        return f"the source of {family}" if is_listed else f"{self.project.shown(family)}.py"

    def _named(self, typed: str) -> list[str]:
        """The proof that is meant, or all its variants."""
        if typed in self.all_scripts:
            return [typed]
        families = [script.family for script in self.all_scripts.values()]
        name = typed if typed in families else typed.removesuffix(".py")
        if name not in families:
            name = find_name(name.removeprefix(self.project.shown("") + "/"), families)
        return [it.name for it in self.all_scripts.values() if it.family == name]

    def _lacking(self, script: Script) -> list[str]:
        needs = script.settings.needs
        # Reading its imports is slow, and matters only where there is a GPU.
        if lacking := unmet(needs, imports=()):
            return lacking
        return unmet(needs, read_own_code(self.project, script).imports) if "cuda" in needs else []

    def _judged_otherwise(self, result: Result) -> list[str]:
        """Judges a proof's committed records again, and says what has changed sides."""
        self.committed.judge(result.script, self.changes)
        outdated = self.committed.outdated[result.script.name]
        lost = [outdated[machine] for machine in result.machines if machine in outdated]
        return lost + [why for machine, why in result.outdated.items() if machine not in outdated]

    def _as_frozen(self, script: Script, known: Results) -> Result:
        machine = self.committed.standing(script.name)
        if not machine:
            return self._frozen.without_a_record(script)
        if machine in self.committed.current[script.name]:
            return self._frozen.result(script, [])
        # What it is `after` may have changed, and still print what it did.
        upstream = upstream_records(script, known) | self.committed.upstream(script, machine)
        inputs = self.committed.records(script.name)[machine].inputs
        return self._frozen.result(script, self.changes(script, inputs, upstream))

    def _from_cache(self, script: Script, upstream: dict[str, Record]) -> Result | Job:
        cached, forced = self.cache.load(script.name), script.name in self.forced
        if cached and script.settings.frozen:
            cached = despite_freezing(self.project, script, cached)
        if forced:
            reasons = ["forced"]
        elif cached is None:
            reasons = ["no record yet"]
        elif not (reasons := self.changes(script, cached.inputs, upstream)):
            return self.result(script, State.CURRENT, cached)
        if len(reasons) > _MOST_REASONS:
            reasons[_MOST_REASONS:] = [f"and {len(reasons) - _MOST_REASONS} more"]
        code = read_own_code(self.project, script)
        return Job(script, code, upstream, "; ".join(reasons), cached, forced=forced)

    def _from_records(
        self, script: Script, upstream: dict[str, Record], needs: list[str]
    ) -> Result:
        """The result of a proof that does not run here. With `needs`, any machine's will do."""
        preferred = self.project.machine
        records = self.committed.current[script.name]
        outdated = self.committed.outdated[script.name]
        machines = [preferred] if preferred and preferred in records else []
        if needs:
            machines += sorted(records, key=lambda name: records[name].date, reverse=True)
        for machine in machines:
            # With `machine`, a drawing must show the very run whose numbers stand beside it.
            if not preferred or not self.changes(script, records[machine].inputs, upstream):
                return replace(self.result(script, State.CURRENT, records[machine]), origin=machine)
        shown = self.project.label(script)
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
