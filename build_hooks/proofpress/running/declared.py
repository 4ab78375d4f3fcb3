"""The files that a proof's `inputs` name."""

from proofpress.records.inputs import Probe
from proofpress.records.kinds import UNSETTLED, Kind
from proofpress.records.listings import path_of
from proofpress.running.job import Job
from proofpress.running.keeper.notes import Seen, look
from proofpress.running.path_inputs import PathInputs


class Declared:
    """A job's patterns, and what they matched before its first run."""

    def __init__(self, job: Job, probe: Probe) -> None:
        self._job, self._probe = job, probe
        self._before: dict[str, str] = {}  # by pattern
        self.files: dict[str, Seen] = {}
        self.unmatched: list[str] = []
        for given in dict.fromkeys(job.script.settings.inputs):
            pattern = job.script.anchored(given)
            self._before[pattern] = probe.state(Kind.PATTERN.of(pattern), "")
            matches = probe.matches(pattern)
            self.files |= {name: look(path_of(probe.project, name)) for name in matches}
            if not matches:
                self.unmatched.append(given)

    def states(self, paths: PathInputs, unwatched: bool) -> dict[str, str]:
        """Those of the patterns, which may now match the proof's own new files."""
        probe, states = self._probe.renewed(), {}
        last = self._job.replaces.inputs if self._job.replaces else {}
        for pattern, before in self._before.items():
            key = Kind.PATTERN.of(pattern)
            states[key] = probe.state(key, "")
            if states[key] == before:
                continue
            names = set(probe.matches(pattern)) - self.files.keys()
            new = [path_of(probe.project, name) for name in names]
            is_own = bool(new) and all(paths.wrote_below(path.parent) for path in new)
            is_surely_own = is_own and all(map(paths.is_own_work, new))
            again = last.get(key) == UNSETTLED
            if not (is_surely_own or (again and (is_own or unwatched))):
                states[key] = UNSETTLED
        return states
