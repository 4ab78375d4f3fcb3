"""`proofpress run`: runs proofs, and shows what can be cited."""

import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing

import click

from proofpress.cli import terminal
from proofpress.cli.offers.offer import Offer, quoted
from proofpress.cli.offers.printed import Printed
from proofpress.cli.offers.saved import criterion_folder, offers_of_files
from proofpress.cli.offers.variants import call_of, matrix_in_words, offers_of_variants
from proofpress.document.pictures import pictures
from proofpress.document.words import words
from proofpress.project.config import Location, load_project
from proofpress.records.result import Result, State
from proofpress.running.runner import Runner
from proofpress.values.guessing import MOST_LINES_GUESSED
from proofpress.writers import earlier


def run_proofs(location: Location, names: Collection[str], force: bool) -> bool:
    with closing(Runner(load_project(location), terminal.note)) as runner:
        runner.start(names, force)
        results = runner.wait()
    families: dict[str, list[Result]] = {}
    for name in runner.plan.asked_for if names else []:
        families.setdefault(results[name].script.family, []).append(results[name])
    sizes = Counter(script.family for script in runner.plan.all_scripts.values())
    for family, members in families.items():
        show_offers(members, is_whole=len(members) == sizes[family])
    if not names:
        counts = Counter(result.state.value for result in results.values())
        click.echo(
            ", ".join(f"{n} {state}" for state, n in counts.items()) or "There are no proofs."
        )
    return terminal.report_failures(results, runner.plan.problems)


def show_offers(results: Sequence[Result], is_whole: bool = True) -> None:
    """For one proof, or for variants of one. `is_whole` if they are all its variants."""
    scripts = [result.script for result in results]
    for reason in dict.fromkeys(r.reason for r in results if r.state is State.UNMEASURED):
        click.echo(f"{scripts[0].family} was not measured: it needs {reason}.")
    for note in _why_not_run(results):
        click.echo(note)
    runs = [result.record.run for result in results if result.record]
    if scripts[0].variant and is_whole and runs:
        click.echo(f"\n{matrix_in_words(scripts)}\n")
        if len(runs) == len(results):
            _show(list(offers_of_variants(scripts, runs)))
    if result := next((result for result in results if result.record), None):
        click.echo(f"\n{{% set p = {call_of(result.script)} %}}\n")
        _show(list(_offers(result)))


def _why_not_run(results: Sequence[Result]) -> Iterator[str]:
    first = results[0]
    if first.script.settings.frozen and first.origin:
        command = shlex.join(
            ["proofpress", "record", first.script.family, "--machine", first.origin]
        )
        yield f"{first.script.family} is frozen, so this is its record. `{command}` measures it anew."
    yield from earlier.sentences(results, words("en"))


def _offers(result: Result) -> Iterator[Offer]:
    assert result.record
    run = result.record.run
    yield from Printed(run).offers()
    yield from offers_of_files(run)
    reports = criterion_folder(run)  # which has dozens of plots for each benchmark
    for name in pictures(result):
        if not (reports and name.startswith(reports)):
            yield Offer(name, "(a figure)", f'p.figure({quoted(name)}, caption="…")')
    yield Offer("(all that it printed)", "", "p.output()")
    if (count := len(run.lines)) > MOST_LINES_GUESSED:
        yield Offer(
            "",
            f"These labels are from the first {MOST_LINES_GUESSED:,} of its {count:,} lines. "
            "Those on later lines can be cited in the same way.",
        )


def _show(offers: list[Offer]) -> None:
    terminal.columns([(*it[:2], f"{{{{ {it.expression} }}}}") for it in offers if it.expression])
    for remark in (it.glimpse for it in offers if not it.expression):
        click.echo(f"\n{remark}")
