"""The page of each proof, and the list of them all."""

from collections.abc import Mapping
from typing import NamedTuple

from proofpress.document.document import Document
from proofpress.document.nodes import Picture
from proofpress.document.pictures import fault, is_picture
from proofpress.records.record import Line, Record
from proofpress.records.result import Result, Results
from proofpress.values.data import written
from proofpress.values.evidence import attempt
from proofpress.values.expressions import Citation, Expression
from proofpress.values.guessing import guess_labels
from proofpress.writers.addresses import relative
from proofpress.writers.excerpts import MOST_LINES_ON_OWN_PAGE, excerpt
from proofpress.writers.html import figures
from proofpress.writers.html.page import Page

_MOST_COMPARED = 40
_MOST_ECHOED, _LONGEST_ECHO = 12, 90


class Compared(NamedTuple):
    """A row of the table of machines."""

    title: str
    cells: list[str]


def index(page: Page) -> str:
    folders: dict[str, list[Result]] = {}
    for _, result in sorted(page.results.items()):
        folders.setdefault(result.script.folder, []).append(result)
    return page.render("index", folders=dict(sorted(folders.items())))


def proof(page: Page, result: Result, titles: Mapping[Document, str]) -> str:
    """`titles` has the site's pages in this language."""
    citing = [document for document in titles if result.script.name in document.proofs]
    shown = {}
    for file, saved in result.record.files.items() if result.record else ():
        # A broken picture is still offered as a download.
        if is_picture(file) and not fault(file, saved, page.site.renderer.memo):
            picture = Picture(file, f"{result.script.title} ({file})")
            shown[file] = figures.picture(page, result, picture)
    lines = result.record.run.lines if result.record else ()
    machines: dict[str, Record] = {result.origin: result.record} if result.record else {}
    machines |= result.other_machines
    values, claims = _comparison(page, result, citing, list(machines))
    return page.render(
        "proof",
        result=result,
        citing=[(titles[it] or it.url, relative(page.document.url, it.url)) for it in citing],
        pictures=shown,
        excerpt=excerpt(lines, MOST_LINES_ON_OWN_PAGE),
        echoes=_echoes(lines),
        machines=machines,
        values=values,
        claims=claims,
    )


def _echoes(lines: tuple[Line, ...]) -> dict[int, str]:
    """The start of what each line of the script printed, shown where a link lands on it."""
    echoes: dict[int, list[str]] = {}
    for text, printed_by in lines:
        echo = echoes.setdefault(printed_by, [])
        if len(echo) < _MOST_ECHOED:
            echo.append(text if len(text) <= _LONGEST_ECHO else f"{text[:_LONGEST_ECHO]}…")
        elif len(echo) == _MOST_ECHOED:
            echo.append("…")
    return {printed_by: "\n".join(echo) for printed_by, echo in echoes.items()}


def _comparison(
    page: Page, result: Result, citing: list[Document], machines: list[str]
) -> tuple[list[Compared], list[Compared]]:
    """The cited values, if there are several machines to compare, and the claims."""
    name = result.script.name
    claims = [c for document in citing for c in document.claims if name in c.expression.proofs()]

    def across(expression: Expression) -> list[str]:
        return [_on_machine(page.results, expression, m, result.origin) for m in machines]

    citations = []
    if len(machines) > 1:
        used = [value.expression for document in citing for value in document.values]
        used += [claim.expression for claim in claims]
        citations = list(dict.fromkeys(c for e in used for c in e.readings() if c.proof == name))
        if not citations and result.record:
            citations = [Citation(name, label) for label in guess_labels(result.record.run)]
        citations.sort(key=lambda read: isinstance(read, Citation) and bool(read.path))
    values = [Compared(str(citation), across(citation)) for citation in citations[:_MOST_COMPARED]]
    verdicts = {"True": page.words["holds"], "False": page.words["fails"]}
    return values, [
        Compared(claim.words, [verdicts.get(cell, cell) for cell in across(claim.expression)])
        for claim in claims
    ]


def _on_machine(results: Results, expression: Expression, machine: str, own: str) -> str:
    used = [results[name] for name in expression.proofs()]
    records = {r.script.name: r.record if machine == own else r.machines.get(machine) for r in used}
    runs = {name: record.run for name, record in records.items() if record}
    data = attempt(expression, runs) if len(runs) == len(records) else []
    return next((written(datum)[:80] for datum in data), "–")
