"""`proofpress run`: runs proofs, and shows what can be cited."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing, suppress

import click

from proofpress.cli import terminal
from proofpress.document.pictures import pictures
from proofpress.document.text import cut
from proofpress.errors import ProofpressError
from proofpress.project.config import Location, load_project
from proofpress.records.record import Run
from proofpress.records.result import Result, State
from proofpress.running.runner import Runner
from proofpress.values.data import NotFinite, Text, written
from proofpress.values.guessing import MOST_LINES_GUESSED, guess_labels
from proofpress.values.labels import Match, find_all

_NEXT_KEY = re.compile(r"(?<=[)\]])[,;]?\s+[^\W\d][\w.]*[=:]")  # after a shape or a list


def run_proofs(location: Location, names: Collection[str], force: bool) -> bool:
    with closing(Runner(load_project(location), terminal.note)) as runner:
        runner.start(names, force)
        results = runner.wait()
    for name in runner.plan.asked_for if names else []:
        _show_labels(results[name])
    if not names:
        counts = Counter(result.state.value for result in results.values())
        click.echo(
            ", ".join(f"{n} {state}" for state, n in counts.items()) or "There are no proofs."
        )
    return terminal.report_failures(results, runner.plan.problems)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _show_labels(result: Result) -> None:
    if result.state is State.UNMEASURED:
        click.echo(f"{result.script.name} was not measured: it needs {result.reason}.")
    if result.record is None:
        return
    rows = list(_citable(result))
    if not rows and result.record.stderr:
        terminal.note(f"{result.script.name} wrote to standard error, which cannot be cited.")
    click.echo(f"\n{{% set p = proof({_quoted(result.script.name)}) %}}\n")
    terminal.columns([*rows, ("(all that it printed)", "", "{{ p.output() }}")])
    if (count := len(result.record.run.lines)) > MOST_LINES_GUESSED:
        click.echo(
            f"\nThese labels are from the first {MOST_LINES_GUESSED:,} of its {count:,} lines. "
            "Those on later lines can be cited in the same way."
        )


def _citable(result: Result) -> Iterator[tuple[str, str, str]]:
    assert result.record
    run = result.record.run
    for guess in guess_labels(run):
        with suppress(ProofpressError):
            label, found = _narrowed(run, guess)
            datum, snippet = found[-1].value, f"p[{_quoted(label)}]"
            shown = cut(written(datum), 40)
            if len(found) > 1:
                snippet, shown = f"p.all({_quoted(label)})[-1]", f"{shown} (last of {len(found)})"
            elif isinstance(datum, list | dict) and datum:
                snippet = f"p.table({_quoted(label)})"
            if isinstance(datum, NotFinite):
                snippet += ".text"
            yield guess, shown, f"{{{{ {snippet} }}}}"
    for name in pictures(result):
        yield name, "(a figure)", f'{{{{ p.figure({_quoted(name)}, caption="…") }}}}'


def _narrowed(run: Run, label: str) -> tuple[str, list[Match]]:
    """The label with its matches, or a pattern for it where its text runs on into the next key."""
    found = find_all(run, label)
    last = found[-1]
    if isinstance(last.value, Text) and (following := _NEXT_KEY.search(last.rest)):
        separator = last.text[: last.start].rpartition(label.split()[-1])[2]
        pattern = f"{label}{separator}{{}}{following[0]}"
        with suppress(ProofpressError):
            if len(narrowed := find_all(run, pattern)) == len(found):
                return pattern, narrowed
    return label, found
