"""The result of a frozen proof: a committed record, however much has changed since."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.kinds import Kind
from proofpress.records.past.earlier_source import as_it_was, of_the_same_version
from proofpress.records.past.repository import OldFiles
from proofpress.records.record import Record
from proofpress.records.result import Earlier, Result, State
from proofpress.running.committed import Committed


class Frozen:
    """Makes the results of one plan's frozen proofs, and of those that come after them."""

    def __init__(
        self, project: Project, scripts: Mapping[str, Script], committed: Committed
    ) -> None:
        self._project, self._scripts, self._committed = project, scripts, committed
        self._old_files = OldFiles(project)
        self._earlier: dict[str, Earlier | None] = {}

    def result(self, script: Script, changes: list[str]) -> Result:
        """`changes` is what differs now from the time of its standing record, which it has."""
        committed, name = self._committed, script.name
        machine = committed.standing(name)
        record = committed.records(name)[machine]
        others = {m: why for m, why in committed.outdated[name].items() if m != machine}
        machines = {**committed.current[name], machine: record}
        result = Result(script, State.CURRENT, record, machine, machines=machines, outdated=others)
        if not changes:
            self._earlier[name] = self.inherited(script)
            return replace(result, earlier=self._earlier[name])
        then, shown = as_it_was(self._project, record, self._old_files)
        earlier = Earlier(record.date[:10], changes[0], source_is_newer=then is None)
        self._earlier[name] = earlier
        alike = of_the_same_version(record, committed.records(name))
        return replace(
            result,
            script=_in_place_of(script, then, record) if then else script,
            record=shown,
            machines=alike,
            outdated={m: why for m, why in others.items() if m not in alike},
            earlier=earlier,
        )

    def inherited(self, script: Script) -> Earlier | None:
        """Notes that a proof's numbers are from an earlier version if those that it reads are."""
        found = [(it, name) for name in script.settings.after if (it := self._earlier.get(name))]
        self._earlier[script.name] = None
        if found:
            oldest, name = min(found, key=lambda item: item[0].date)
            through = oldest.through or self._scripts[name].family
            self._earlier[script.name] = Earlier(oldest.date, oldest.change, through=through)
        return self._earlier[script.name]

    def without_a_record(self, script: Script) -> Result:
        kin = self._committed.machines_of_family(script.family)
        machine = self._project.machine or (kin[0] if len(kin) == 1 else "")
        command = shlex.join(["proofpress", "record", script.name, "--machine", machine or "NAME"])
        reason = (
            f"{self._project.label(script)} is frozen, so no build runs it, and it has no "
            f"committed record. Run `{command}`"
            + ("" if machine else ", with any name for the machine,")
            + f" and commit {self._project.shown(self._project.recorded_dir)}."
        )
        if script.variant:
            reason += " With no proof named, `record` measures every variant that has none."
        return Result(script, State.FAILED, reason=reason)


def _in_place_of(today: Script, then: Script, record: Record) -> Script:
    """The old script, in today's place among the proofs."""
    after = tuple(name for name in today.settings.after if Kind.AFTER.of(name) in record.inputs)
    settings = replace(then.settings, after=after, matrix=today.settings.matrix, frozen=True)
    return replace(then, name=today.name, variant=today.variant, settings=settings)
