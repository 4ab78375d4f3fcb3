"""The table of where a proof ran, with its cited values and its claims on each machine."""

from dataclasses import dataclass
from typing import NamedTuple

from proofpress.document.document import Document
from proofpress.records.record import Record
from proofpress.records.result import Result, Results
from proofpress.values.data import written
from proofpress.values.evidence import attempt
from proofpress.values.expressions import Citation, Expression, Reading
from proofpress.values.guessing import guess_labels
from proofpress.writers.families import Family
from proofpress.writers.html.page import Page
from proofpress.writers.naming import variant_label

_MOST_COMPARED = 40


class Compared(NamedTuple):
    """A row of the table."""

    title: str
    cells: list[str]


@dataclass(frozen=True)
class MachineTable:
    """A column for each machine, with its records of the proof's variants."""

    machines: dict[str, list[Record]]
    values: list[Compared]  # only if there are several machines to compare
    claims: list[Compared]


def machine_table(page: Page, family: Family, citing: list[Document]) -> MachineTable:
    machines: dict[str, list[Record]] = {}
    for result in family.results:
        own = {result.origin: result.record} if result.record else {}
        for machine, record in (own | result.other_machines).items():
            machines.setdefault(machine, []).append(record)
    names, origin = {result.script.name for result in family.results}, family.results[0].origin
    claims = [c for it in citing for c in it.claims if not names.isdisjoint(c.expression.proofs())]

    def across(expression: Expression) -> list[str]:
        return [_on_machine(page.results, expression, it, origin) for it in machines]

    readings = []
    if len(machines) > 1:
        used = [value.expression for document in citing for value in document.values]
        readings = _readings(family, used + [claim.expression for claim in claims])
    verdicts = {"True": page.words["holds"], "False": page.words["fails"]}
    return MachineTable(
        machines,
        [Compared(_title(page.results, it), across(it)) for it in readings[:_MOST_COMPARED]],
        [
            Compared(claim.words, [verdicts.get(cell, cell) for cell in across(claim.expression)])
            for claim in claims
        ],
    )


def _readings(family: Family, used: list[Expression]) -> list[Reading]:
    names, first = {result.script.name for result in family.results}, family.results[0]
    readings = list(dict.fromkeys(it for e in used for it in e.readings() if it.proof in names))
    if not readings and first.record:
        readings = [Citation(first.script.name, label) for label in guess_labels(first.record.run)]
    return sorted(readings, key=lambda read: isinstance(read, Citation) and bool(read.path))


def _title(results: Results, reading: Reading) -> str:
    label = variant_label(results[reading.proof].script)
    return f"{reading} ({label})" if label else str(reading)


def _on_machine(results: Results, expression: Expression, machine: str, own: str) -> str:
    used = [results[name] for name in expression.proofs()]
    records = {r.script.name: _record(r, machine, own) for r in used}
    runs = {name: record.run for name, record in records.items() if record}
    data = attempt(expression, runs) if len(runs) == len(used) else []
    return next((written(datum)[:80] for datum in data), "–")


def _record(result: Result, machine: str, own: str) -> Record | None:
    """The page's own column has what the site shows, but for variants, which may be from several."""
    is_shown = machine == (result.origin if result.script.variant else own)
    return result.record if is_shown else result.machines.get(machine)
