"""`proofpress diff`: the cited numbers against a recorded machine's, and a gate on them."""

import re
from collections.abc import Sequence
from contextlib import closing
from fractions import Fraction
from pathlib import Path

from proofpress.cli import diff_output, terminal
from proofpress.cli.pages import read_edition
from proofpress.document.document import Edition
from proofpress.errors import ProofpressError, suggest
from proofpress.project.config import Location, load_project
from proofpress.project.project import Project
from proofpress.project.script import with_downstream, with_upstream
from proofpress.records.store import Recorded, recorded_machines
from proofpress.reports.changes import Changes, against
from proofpress.reports.moves import Records
from proofpress.running.runner import Runner

SECOND_CHANCES = 2  # further measurements of a timing proof before its move fails the gate


def show_diff(
    location: Location, machine: str, sources: Sequence[Path], form: str, fail_over: str | None
) -> bool:
    """False only where `fail_over` makes it a gate, and the gate is shut."""
    limit = None if fail_over is None else _share(fail_over)
    store = _store(load_project(location), machine)
    edition = _read(location, sources)
    # An outdated record counts here: how an edit moved the numbers is the question.
    records = {name: record for name in edition.results if (record := store.load(name))}
    changes = against(edition, records)
    further: list[Records] = []
    while limit is not None and len(further) < SECOND_CHANCES:
        if not (names := _worth_measuring_again(edition, changes, limit)):
            break
        further.append(_measured_again(edition.project, names))
        changes = against(edition, records, further)
    passed = limit is None or not (changes.claims or changes.past(limit))
    diff_output.show(diff_output.Report(machine, changes, limit, passed), form)
    return passed


def _read(location: Location, sources: Sequence[Path]) -> Edition:
    """The pages, and the sources of `render`: those given, and those like `README.md.in`."""
    site = read_edition(location)
    project, results, documents = site.project, dict(site.results), list(site.documents)
    for file in dict.fromkeys([*sorted(project.root.glob("*.md.in")), *map(Path.resolve, sources)]):
        from proofpress.hosts import single_file

        edition, reading = single_file.read(project, single_file.load(project, file), terminal.note)
        results |= {name: edition.results[name] for name in reading.document.proofs}
        documents.append(reading.document)
    return Edition(project, results, documents)


def _share(percent: str) -> Fraction:
    if not (match := re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) ?%", percent.strip())):
        raise ProofpressError(f"--fail-over is {percent!r}. Give a percentage, as in 10%.")
    return Fraction(match[1]) / 100


def _store(project: Project, machine: str) -> Recorded:
    known = [store.machine for store in recorded_machines(project)]
    if machine not in known:
        raise ProofpressError(
            f"{project.shown(project.recorded_dir / machine)} does not exist. "
            f"{suggest(machine, known, 'recorded machines')} "
            f"`proofpress record --machine {machine}` makes it."
        )
    return Recorded(project, machine)


def _worth_measuring_again(edition: Edition, changes: Changes, limit: Fraction) -> set[str]:
    """The timing proofs behind moves past the limit, and those that pass their numbers on."""
    results = edition.results
    scripts = {name: result.script for name, result in results.items()}
    behind = with_upstream((n for it in changes.past(limit) for n in it.proofs), scripts)
    timed = (n for n in behind if scripts[n].settings.timing and not results[n].origin)
    return with_downstream(timed, scripts) & behind


def _measured_again(project: Project, names: set[str]) -> Records:
    terminal.note(f"measuring {', '.join(sorted(names))} again, to tell a move from noise")
    with closing(Runner(project, terminal.note)) as runner:
        runner.start(sorted(names), force=True)
        results = runner.wait()
    return {name: record for name in names if (record := results[name].record)}
