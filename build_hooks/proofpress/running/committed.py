"""The named machines' committed records, and which of them are current."""

from collections.abc import Callable, Iterable, Mapping

from proofpress.errors import ProofpressError, suggest
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.record import Record
from proofpress.records.store import recorded_machines

# Says what differs from a run's inputs, given the records of the proofs that it is `after`.
Changes = Callable[[Script, dict[str, str], Mapping[str, Record]], list[str]]


class Committed:
    """Records by proof and then by machine. They are read once, and may be judged many times."""

    def __init__(self, project: Project, names: Iterable[str]) -> None:
        self.problems: list[str] = []  # records that cannot be read
        self.current: dict[str, dict[str, Record]] = {}
        self.outdated: dict[str, dict[str, str]] = {}  # with the reason
        self._all: dict[str, dict[str, Record]] = {name: {} for name in names}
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
                        records[store.machine] = record
                except ProofpressError as error:
                    self.problems.append(str(error))

    def inputs(self) -> set[str]:
        """The keys of the inputs of all records, current or not."""
        records = (record for of_proof in self._all.values() for record in of_proof.values())
        return {key for record in records for key in record.inputs}

    def judge(self, script: Script, changes: Changes) -> None:
        """Sorts a proof's records anew. Those that it is `after` must have been judged."""
        current, outdated = {}, {}
        for machine, record in self._all[script.name].items():
            upstream = {
                name: self.current[name][machine]
                for name in script.settings.after
                if machine in self.current[name]
            }
            if reasons := changes(script, record.inputs, upstream):
                outdated[machine] = reasons[0]
            else:
                current[machine] = record
        self.current[script.name], self.outdated[script.name] = current, outdated
