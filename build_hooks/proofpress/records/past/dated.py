"""The results that `proof(name, at=…)` gives: records as a git revision has them. Nothing runs."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from proofpress.errors import ProofpressError, suggest
from proofpress.project.headers import read_settings
from proofpress.project.matrix import spelled, variant_name
from proofpress.project.project import Project
from proofpress.project.script import Script, Setting, Variant, decode_source
from proofpress.project.settings import make_settings
from proofpress.records.definitions import defined_by, source_digests
from proofpress.records.kinds import Kind, split
from proofpress.records.past.earlier_source import as_it_was, of_the_same_version, with_source
from proofpress.records.past.repository import OldFiles
from proofpress.records.past.revisions import Revision
from proofpress.records.record import Record
from proofpress.records.result import Earlier, Result, State

Matrix = tuple[tuple[str, tuple[Setting, ...]], ...]


class Dated:
    """One revision's proofs. Their names tell them from today's, as in `train~v1.2@seed=0`."""

    def __init__(self, project: Project, given: str) -> None:
        self._project, self._revision = project, Revision(project, given)
        self._old_files = OldFiles(project)
        self._matrices: dict[str, Matrix] = {}
        self.results: dict[str, Result] = {}  # all that have been made, upstream ones too

    def family(self, name: str, machine: str = "") -> list[Result]:
        """A proof's result, or its variants' in matrix order. One that has no record has failed."""
        revision = self._revision
        variants = [it for it in revision.blobs if it.startswith(f"{name}@")]
        matrix = self._matrix(name) if variants else ()
        if not matrix:
            if name not in revision.blobs:
                raise ProofpressError(self._lacks(name))
            return [self._result(name, machine)]
        revision.records(*variants)  # all at once
        found = []
        for combination in product(*(values for _, values in matrix)):
            values = dict(zip(dict(matrix), combination, strict=True))
            stem = variant_name(name, values)
            recorded = (it for it in variants if it.startswith(stem) and self._is_for(it, values))
            try:
                if (variant := next(recorded, None)) is None:
                    raise ProofpressError(self._lacks(stem))
                found.append(self._result(variant, machine))
            except ProofpressError as error:  # a page may ask only for others
                script = Script(stem, b"", variant=Variant(name, tuple(values.items())))
                found.append(Result(script, State.FAILED, reason=str(error)))
        return found

    def _result(self, name: str, machine: str) -> Result:
        family, sign, tag = name.rpartition("@") if self._is_variant(name) else (name, "", "")
        dated = "~".join(filter(None, (family, self._revision.label, machine)))
        if (key := dated + sign + tag) in self.results:
            return self.results[key]
        records = self._revision.records(name)[name]
        if machine and machine not in records:
            raise ProofpressError(
                f"at {self._revision.given!r}, {name!r} has no record from {machine!r}. "
                + suggest(machine, records, "machines that recorded it")
            )
        origin = machine or self._usual_machine(records)
        then, record = as_it_was(self._project, records[origin], self._old_files)
        script = then or self._nearest_source(record)
        matrix = self._matrix(family) if script.variant else ()
        after = self._upstream(script, record)
        script = replace(
            script,
            name=key,
            variant=script.variant and replace(script.variant, family=dated),
            settings=replace(script.settings, after=after, matrix=matrix, frozen=False),
        )
        revision = self._revision
        self.results[key] = Result(
            script,
            State.CURRENT,
            record,
            origin,
            machines={origin: record} if machine else of_the_same_version(record, records),
            earlier=Earlier(record.date[:10], "", revision.given, revision.commit, "", not then),
        )
        return self.results[key]

    def _usual_machine(self, records: dict[str, Record]) -> str:
        preferred = self._project.machine or ""
        return preferred if preferred in records else max(records, key=lambda it: records[it].date)

    def _upstream(self, script: Script, record: Record) -> tuple[str, ...]:
        """The results of the records that it was given, where the revision has them."""
        inputs = ((*split(key), state) for key, state in record.inputs.items())
        given = {name: digest for kind, name, digest in inputs if kind == Kind.AFTER}
        wanted = [it for name in script.settings.after for it in (name, script.beside(name))]
        found = []
        for name in filter(given.__contains__, dict.fromkeys(wanted)):
            records = self._revision.records(name)[name] if name in self._revision.blobs else {}
            if machines := [machine for machine, it in records.items() if it.digest == given[name]]:
                machine = "" if self._usual_machine(records) in machines else machines[0]
                found.append(self._result(name, machine).script.name)
        return tuple(found)

    def _nearest_source(self, record: Record) -> Script:
        """For a record whose own source is lost: the one that was committed beside it."""
        names = source_digests(record)
        blank, files = defined_by(record), self._revision.files(*names)
        with suppress(ProofpressError):
            return with_source(blank, {name: files.get(name, b"") for name in names})
        return replace(blank, file=next(iter(names), ""), title=blank.title or blank.family)

    def _is_variant(self, name: str) -> bool:
        return any("variant" in it.definition for it in self._revision.records(name)[name].values())

    def _values(self, name: str) -> dict[str, Setting]:
        variant = defined_by(next(iter(self._revision.records(name)[name].values()))).variant
        return dict(variant.values) if variant else {}

    def _is_for(self, name: str, values: dict[str, Setting]) -> bool:
        own = {key: spelled(value) for key, value in self._values(name).items()}
        return own == {key: spelled(value) for key, value in values.items()}

    def _matrix(self, family: str) -> Matrix:
        if family not in self._matrices:
            try:
                self._matrices[family] = self._matrix_as_written(family)
            except (ProofpressError, KeyError):
                self._matrices[family] = self._matrix_of_the_records(family)
        return self._matrices[family]

    def _matrix_as_written(self, family: str) -> Matrix:
        """Records outlast their variants, so only the config or the header tells which there were."""
        revision, path = self._revision, f"{family}.py"
        if table := revision.table(family):
            if isinstance(table.keys, dict) and "matrix" in table.keys:
                return make_settings({"matrix": table.keys["matrix"]}, "its table").matrix
            if not table.texts("script"):
                return ()
            to_root = "../" * len(revision.proofs_folder.strip("/").split("/"))
            path = to_root + table.texts("script")[0]
        return read_settings(decode_source(revision.files(path)[path])).matrix

    def _matrix_of_the_records(self, family: str) -> Matrix:
        axes: dict[str, dict[str, Setting]] = {}
        for name in sorted(it for it in self._revision.blobs if it.startswith(f"{family}@")):
            for key, value in self._values(name).items():
                axes.setdefault(key, {})[spelled(value)] = value
        return tuple((key, tuple(values.values())) for key, values in axes.items())

    def _lacks(self, name: str) -> str:
        given, known = self._revision.given, [it.partition("@")[0] for it in self._revision.blobs]
        near = "" if "@" in name else f"{suggest(name, known, 'proofs recorded there')} "
        return (
            f"no record of {name!r} was committed at {given!r}. {near}Give the name that it had "
            "then, or a revision that was made after `proofpress record`."
        )
