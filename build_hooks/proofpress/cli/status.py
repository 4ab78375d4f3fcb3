"""`proofpress status`: where each proof's result would come from."""

import json

import click

from proofpress.cli import terminal
from proofpress.project.config import Location, load_project
from proofpress.records.result import Result, State
from proofpress.running.plan import Plan


def show_status(location: Location, as_json: bool) -> bool:
    plan = Plan(load_project(location))
    results = dict(sorted(plan.survey().items()))
    rows = [(name, *_described(result)) for name, result in results.items()]
    if as_json:
        proofs = [
            {
                "name": name,
                "state": state,
                "reason": reason,
                "recorded": sorted(results[name].machines),
                "outdated": results[name].outdated,
                "frozen": plan.is_frozen(name),
                "earlier": earlier.date if (earlier := results[name].earlier) else None,
            }
            for name, state, reason in rows
        ]
        click.echo(json.dumps({"proofs": proofs, "problems": plan.problems}, indent=2))
    else:
        terminal.columns(
            [(name, state, "" if state == "error" else reason) for name, state, reason in rows]
        )
        for name, result in results.items():
            for machine, reason in result.outdated.items():
                click.echo(f"The record of {name} from {machine} is out of date: {reason}.")
        if not results:
            click.echo(f"There are no scripts in {plan.project.shown('')}, and none is listed.")
    return terminal.report_failures(results, plan.problems)


def _described(result: Result) -> tuple[str, str]:
    notes = [f"from {result.origin}"] if result.origin else []
    if earlier := result.earlier:
        cause = f"it is after {earlier.through}" if earlier.through else earlier.change
        notes.append(f"an earlier version, of {earlier.date}: {cause}")
    if result.origin:
        return "frozen" if result.script.settings.frozen else "recorded", ", ".join(notes)
    return {
        State.CURRENT: ("current", ", ".join(notes)),
        State.WAITING: ("stale", result.reason),
        State.UNMEASURED: ("unmeasured", f"needs {result.reason}"),
        State.FAILED: ("error", result.reason),
    }[result.state]
