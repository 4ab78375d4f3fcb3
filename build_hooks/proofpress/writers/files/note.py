"""The closing note: when, where and with what a file's numbers were measured."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from proofpress.document.document import Document
from proofpress.document.nodes import CitedValue, Claim
from proofpress.document.words import words
from proofpress.records.machine import Machine
from proofpress.records.result import Result, Results
from proofpress.values.evidence import mixed_machines


@dataclass(frozen=True)
class Note:
    """Its sentences, set by the functions of one format."""

    document: Document
    results: Results
    text: Callable[[str], str]
    proof: Callable[[Result], str]  # its name, linked

    def circumstances(self) -> list[str]:
        """A sentence for each machine."""
        groups: dict[tuple[str, str], list[Result]] = {}
        for result in self.measured():
            assert result.record
            machine = self._described(result.record.machine)
            groups.setdefault((result.origin, machine), []).append(result)
        said = [self._sentence(group, *key) for key, group in groups.items()]
        shown: tuple[Claim | CitedValue, ...] = (*self.document.claims, *self.document.values)
        if any(mixed_machines(node.expression, self.results) for node in shown):
            said.append(words(self.document.language)["note_mixed"])
        return said

    def cautions(self) -> list[str]:
        """A sentence for each earlier version that numbers are from."""
        groups: dict[tuple[str, str], list[Result]] = {}
        for result in self.measured():
            if earlier := result.earlier:
                groups.setdefault((earlier.revision, earlier.date[:10]), []).append(result)
        t = words(self.document.language)
        return [
            t["note_earlier_at" if revision else "note_earlier"].format(
                proofs=self._names(group), revision=self.text(revision), date=self.text(date)
            )
            for (revision, date), group in groups.items()
        ]

    def quotes(self) -> list[str]:
        """A sentence for each figure that is somebody else's."""
        sentence = words(self.document.language)["note_quoted"]
        said = (
            sentence.format(value=self.text(quote.text), source=self.text(quote.source))
            for quote in self.document.quotes
        )
        return list(dict.fromkeys(said))

    def command(self, code: str) -> str:
        return words(self.document.language)["note_command"].format(command=code)

    def measured(self) -> list[Result]:
        return [self.results[name] for name in self.document.proofs if self.results[name].record]

    def _sentence(self, group: list[Result], origin: str, machine: str) -> str:
        records = [result.record for result in group if result.record]
        days = sorted(record.date[:10] for record in records)
        versions = dict.fromkeys(it for record in records for it in record.versions.split(", "))
        key = "note_recorded" if origin else "note_measured"
        return words(self.document.language)[key].format(
            proofs=self._names(group),
            date=self.text(" – ".join(dict.fromkeys((days[0], days[-1])))),
            name=self.text(origin),
            machine=self.text(
                "; ".join(filter(None, (machine, ", ".join(filter(None, versions)))))
            ),
        )

    def _described(self, machine: Machine) -> str:
        t = words(self.document.language)
        cores = t["one_core"] if machine.cores == 1 else t["cores"].format(machine.cores)
        return f"{', '.join(filter(None, (machine.gpu, machine.cpu, cores)))}; {machine.os}"

    def _names(self, results: Iterable[Result]) -> str:
        by_name: dict[str, Result] = {}
        for result in sorted(results, key=lambda result: result.is_dated):  # those have no link
            by_name.setdefault(result.script.shown, result)
        return ", ".join(map(self.proof, by_name.values()))
