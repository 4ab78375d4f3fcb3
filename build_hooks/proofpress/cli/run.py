"""`proofpress run`: runs proofs, and shows what can be cited."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing, suppress

import click

from proofpress.cli import terminal
from proofpress.document.pictures import pictures
from proofpress.document.text import cut
from proofpress.errors import ProofpressError
from proofpress.project.config import Location, load_project
from proofpress.records.result import Result, State
from proofpress.running.runner import Runner
from proofpress.values.data import NotFinite, written
from proofpress.values.labels import find_all, guess_labels

_MOST_LABELS = 200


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


def _citable(result: Result) -> Iterator[tuple[str, str, str]]:
    assert result.record
    run = result.record.run
    for label in guess_labels(run)[:_MOST_LABELS]:
        with suppress(ProofpressError):
            found = find_all(run, label)
            datum, snippet = found[-1].value, f"p[{_quoted(label)}]"
            shown = cut(written(datum), 40)
            if len(found) > 1:
                snippet, shown = f"p.all({_quoted(label)})[-1]", f"{shown} (last of {len(found)})"
            elif isinstance(datum, list | dict) and datum:
                snippet = f"p.table({_quoted(label)})"
            if isinstance(datum, NotFinite):
                snippet += ".text"
            yield label, shown, f"{{{{ {snippet} }}}}"
    for name in pictures(result):
        yield name, "(a figure)", f'{{{{ p.figure({_quoted(name)}, caption="…") }}}}'
