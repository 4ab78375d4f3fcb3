"""A page rendered from given output, with no build."""

from pathlib import Path

from jinja2 import Environment

from proofpress.authoring import templating
from proofpress.authoring.api import MACROS, Macros
from proofpress.authoring.draft import Draft
from proofpress.document.document import Edition
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.machine import Machine
from proofpress.records.memo import Memo
from proofpress.records.record import Line, Record, Run
from proofpress.records.result import Result, State


def run_of(output, stderr="", files=None):
    if isinstance(output, Run):
        return output
    lines, logged = (tuple(Line(it, 1) for it in text.split("\n")) for text in (output, stderr))
    saved = {
        name: it if isinstance(it, bytes) else it.encode() for name, it in (files or {}).items()
    }
    return Run(lines, 0, logged if stderr else (), saved)


def rendered(source, output, environment=None, **variables):
    """The page's document and plain text. `p` printed `output`, and "gpu" was not measured."""
    repeats = tuple(map(run_of, output if isinstance(output, list) else [output]))
    record = Record("p", "2026-01-01", Machine("cpu", 1, "os", "3"), {}, {}, repeats)
    results = {
        "p": Result(Script("p", b""), State.CURRENT, record),
        "gpu": Result(Script("gpu", b""), State.UNMEASURED, reason="cuda"),
    }
    edition = Edition(Project(Path("/s"), Path("/s/proofs"), Path("/s/cache")), results)
    draft = Draft(edition, Memo(), "page.md")
    variables |= {name: getattr(Macros(draft), name) for name in MACROS}
    source = '{% set p = proof("p") %}' + source
    markdown = templating.render(draft, source, environment or Environment(), variables)
    draft.number_figures(markdown)
    return draft.finish(markdown), edition.placeholders.plain(markdown)
