"""Says what stands between each waiting proof and its result."""

import time
from collections.abc import Mapping
from dataclasses import replace

from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.result import Stage, Wait
from proofpress.running.job import Job
from proofpress.running.scheduler import Scheduler


def waits(project: Project, scripts: Mapping[str, Script], scheduler: Scheduler) -> dict[str, Wait]:
    """`scripts` are in `after` order. Call it with the scheduler's lock held."""
    now, running = time.monotonic(), scheduler.running
    places = {job.script.name: place for place, job in enumerate(scheduler.queued())}
    found: dict[str, Wait] = {}
    for name, script in scripts.items():
        if name in scheduler.results:
            continue
        wait = Wait(script, Stage.QUEUED, now - scheduler.waiting_since.get(name, now))
        if job := running.get(name):
            found[name] = _of_job(project, job, wait, now)
        elif before := tuple(other for other in script.settings.after if other in found):
            found[name] = replace(wait, stage=Stage.AFTER, ahead=before)
        else:
            found[name] = replace(wait, ahead=tuple(running), queued_ahead=places.get(name, 0))
    return found


def _of_job(project: Project, job: Job, wait: Wait, now: float) -> Wait:
    activity, last = job.activity, job.replaces
    if (holder := activity.held_up_by) is not None:
        return replace(wait, stage=Stage.ELSEWHERE, ahead=(holder,) if holder else ())
    return replace(
        wait,
        stage=Stage.RUNNING,
        running_for=now - (activity.began or now),
        timeout=job.script.settings.timeout or project.timeout,
        last_took=sum(run.seconds for run in last.runs) if last else None,
        restarted_for=activity.restarted_for,
    )
