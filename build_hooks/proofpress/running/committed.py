"""The named machines' committed records, and which of them are current."""

from collections.abc import Callable, Mapping

from proofpress.errors import ProofpressError, suggest
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.freezing import despite_freezing
from proofpress.records.record import Record
from proofpress.records.store import recorded_machines

# Says what differs from a run's inputs, given the records of the proofs that it is `after`.
Changes = Callable[[Script, dict[str, str], Mapping[str, Record]], list[str]]


class Committed:
    """Records by proof and then by machine. They are read once, and may be judged many times."""

    def __init__(
        self, project: Project, scripts: Mapping[str, Script], preferred: str | None = None
    ) -> None:
        """A frozen proof shows the `preferred` machine's record, if it has one."""
        self._scripts, self._preferred = scripts, preferred or project.machine
        self.problems: list[str] = []  # records that cannot be read
        self.current: dict[str, dict[str, Record]] = {}
        self.outdated: dict[str, dict[str, str]] = {}  # with the reason
        self._all: dict[str, dict[str, Record]] = {name: {} for name in scripts}
        stores = recorded_machines(project)
        machines = [store.machine for store in stores]
        if project.machine and project.machine not in machines:
            self.problems.append(
                f"{project.file_of('machine')}: `machine` is {project.machine!r}, which has no "
                f"folder in {project.shown(project.recorded_dir)}. "
                + suggest(project.machine, machines, "recorded machines")
            )
        for store in stores:
            for name, records in self._all.items():
                try:
                    if record := store.load(name):
                        records[store.machine] = despite_freezing(project, scripts[name], record)
                except ProofpressError as error:
                    self.problems.append(str(error))

    def records(self, name: str) -> dict[str, Record]:
        """A proof's records by machine, current or not."""
        return self._all[name]

    def standing(self, name: str) -> str:
        """The machine whose record stands for a frozen proof; empty if there is none."""
        records, current = self._all[name], self.current[name]
        if self._preferred and self._preferred in records:
            return self._preferred
        return max(records, key=lambda it: (records[it].date, it in current), default="")

    def machines_of_family(self, family: str) -> list[str]:
        variants = (name for name, script in self._scripts.items() if script.family == family)
        return sorted({machine for name in variants for machine in self._all[name]})

    def inputs(self) -> set[str]:
        """The keys of the inputs of all records, current or not."""
        records = (record for of_proof in self._all.values() for record in of_proof.values())
        return {key for record in records for key in record.inputs}

    def judge(self, script: Script, changes: Changes) -> None:
        """Sorts a proof's records anew. Those that it is `after` must have been judged."""
        current, outdated = {}, {}
        for machine, record in self._all[script.name].items():
            if reasons := changes(script, record.inputs, self.upstream(script, machine)):
                outdated[machine] = reasons[0]
            else:
                current[machine] = record
        self.current[script.name], self.outdated[script.name] = current, outdated

    def upstream(self, script: Script, machine: str) -> dict[str, Record]:
        """The records that a run on that machine would now be given, where they are committed."""
        found = {}
        for name in script.settings.after:
            if machine in self.current[name]:
                found[name] = self.current[name][machine]
            elif self._scripts[name].settings.frozen and (standing := self.standing(name)):
                found[name] = self._all[name][standing]
        return found
