"""The preview's rules for calling off a run whose result could no longer be shown."""

from collections import Counter
from collections.abc import Mapping

from proofpress.records.packages import Index, Packages
from proofpress.records.result import Results
from proofpress.running.job import Job

_QUIET = 0.15  # seconds: an editor saves in several steps
_PROMPT_STOPS = 4


class Restarts:
    """How often in a row each proof's run was stopped, and why it last was.

    After the first few stops, a changed file must stay unchanged twice as long each time. So a
    proof that reads a growing log gets to its end, and an endless one can still be stopped.
    """

    def __init__(self) -> None:
        self._stops: Counter[str] = Counter()
        self._causes: dict[str, str] = {}
        self._installed: Index = {}  # as the latest plan found it

    def prepare(self, job: Job) -> None:
        """Has a job watch what it reads."""
        name = job.script.name
        job.activity.stops_after = _QUIET * 2 ** max(0, self._stops[name] - _PROMPT_STOPS)
        job.activity.restarted_for = self._causes.get(name, "")

    def ended(self, job: Job, was_cancelled: bool) -> None:
        name = job.script.name
        if was_cancelled and job.activity.outdated_by:
            self._stops[name] += 1
            self._causes[name] = job.activity.outdated_by
            return
        self._causes.pop(name, None)
        if was_cancelled:
            del self._stops[name]

    def forget(self) -> None:
        """Call it when every proof has its result."""
        self._stops.clear()

    def stop_overtaken(self, running: Mapping[str, Job], known: Results, now: Packages) -> None:
        """Calls off the jobs whose packages have changed, or a proof that they are `after`."""
        before, self._installed = self._installed, now.index
        for job in running.values():
            for name, given in job.upstream.items():
                record = known[name].record if name in known else None
                if record is None or record.digest != given.digest:
                    job.call_off(name)
            for module in sorted(job.code.imports):
                if before.get(module) != now.index.get(module):
                    job.call_off(module)
