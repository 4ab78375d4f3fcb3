"""`proofpress diff`: the site's numbers against a recorded machine's."""

import re
from collections.abc import Sequence

import click

from proofpress.cli import terminal
from proofpress.cli.pages import read_edition
from proofpress.errors import ProofpressError, suggest
from proofpress.project.config import Location, load_project
from proofpress.records.store import Recorded, recorded_machines
from proofpress.reports.changes import against


def show_diff(location: Location, machine: str, markdown: bool) -> bool:
    project = load_project(location)
    known = [store.machine for store in recorded_machines(project)]
    if machine not in known:
        raise ProofpressError(
            f"{project.shown(project.recorded_dir / machine)} does not exist. "
            f"{suggest(machine, known, 'recorded machines')} "
            f"`proofpress record --machine {machine}` makes it."
        )
    edition = read_edition(location)
    # An outdated record counts here: how an edit moved the numbers is the question.
    store = Recorded(project, machine)
    changes = against(edition, {name: r for name in edition.results if (r := store.load(name))})
    text = _escaped if markdown else str
    click.echo(
        f"Against {text(machine)}: {len(changes.values)} moved, {changes.unchanged} unchanged, "
        f"{len(changes.claims)} claims flipped."
    )
    for titles, found in (
        (("Value", machine, "Now", "Change", "Pages"), changes.values),
        (("Claim", machine, "Now", "Condition now", "Pages"), changes.claims),
    ):
        if found:
            click.echo()
            rows = [(c.what, c.before, c.after, c.by, ", ".join(c.places)) for c in found]
            (_markdown_table if markdown else terminal.columns)([titles, *rows])
    if changes.unrecorded:
        click.echo(f"\nNot recorded there: {text(', '.join(changes.unrecorded))}.")
    return True


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$#@]", r"\\\g<0>", text).replace("&", "&amp;").replace("<", "&lt;")


def _markdown_table(rows: Sequence[Sequence[str]]) -> None:
    titles, *body = ([_escaped(cell) for cell in row] for row in rows)
    for row in (titles, ["---"] * len(titles), *body):
        click.echo(f"| {' | '.join(row)} |")
