"""`proofpress record`: results for committing, from this machine or from a cluster."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace

import click

from proofpress.cli import terminal
from proofpress.errors import ProofpressError
from proofpress.project.config import Location, load_project
from proofpress.records.store import Recorded
from proofpress.running.plan import Plan
from proofpress.running.runner import Runner


def record_machine(
    location: Location, machine: str, names: Collection[str], scheduler: str | None, force: bool
) -> bool:
    project = replace(load_project(location), machine=None)
    store = Recorded(project, machine)
    plan = Plan(project, names, force)
    if plan.problems:
        raise ProofpressError("\n".join(plan.problems))
    if scheduler:
        from proofpress.running.cluster import Cluster

        with closing(Cluster(scheduler, plan, store, terminal.note)) as cluster:
            results = cluster.record()
        count = sum(result.record is not None for result in results.values())
        succeeded = terminal.report_failures(results, [])
    else:
        count, succeeded = _record_here(plan, store, force)
    for name in store.names():
        if name not in plan.all_scripts:
            terminal.note(
                f"{project.shown(store.file(name))} has no script now, and can be deleted."
            )
    click.echo(f"Proofs recorded in {project.shown(store.path)}: {count}.")
    return succeeded


def _record_here(plan: Plan, store: Recorded, force: bool) -> tuple[int, bool]:
    possible, runnable = [], plan.runnable()
    for name in plan.asked_for:
        if name in runnable:
            possible.append(name)
        else:
            terminal.note(f"skipped {name}: it needs {', '.join(plan.needs(plan.scripts[name]))}")
    if not possible:
        return 0, True
    with closing(Runner(plan.project, terminal.note)) as runner:
        runner.start(possible, force)
        results = runner.wait()
    records = [result.record for result in results.values() if result.record]
    for record in records:
        store.save(record)
    return len(records), terminal.report_failures(results, [])
