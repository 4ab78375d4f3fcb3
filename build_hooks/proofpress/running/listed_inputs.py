"""What listed proofs add to the rules for inputs, for themselves and for proofs that meet their files."""

from collections.abc import Collection, Mapping

from proofpress.project.config import PYPROJECT
from proofpress.project.listed import has_new_source
from proofpress.records import listings
from proofpress.records.inputs import Probe
from proofpress.records.kinds import ABSENT, DIGEST_KINDS, UNSETTLED, Kind
from proofpress.records.listings import name_of, path_of
from proofpress.records.outputs import is_made_by_proofs
from proofpress.running.job import Job
from proofpress.running.keeper.notes import Seen
from proofpress.running.trace import Access, Action, Actor


class OutputsMet:
    """Other proofs' outputs, which are inputs of a job only where it came for them."""

    def __init__(self, job: Job, probe: Probe) -> None:
        self._job, self._probe, self._project = job, probe, probe.project
        self._family = job.script.family if job.script.entry else ""
        self._listed: dict[str, list[str]] = {}

    def is_in_passing(self, access: Access) -> bool:
        """Whether a tool only asked about one, as it does about all that it finds in a folder."""
        if access.action is not Action.ASK or access.by is Actor.OWN or access.seen is None:
            return False
        is_named = access.path.name in self._job.code.text
        return not is_named and is_made_by_proofs(self._project, access.path)

    def note_listing(self, name: str, seen: Seen) -> None:
        if self._project.outputs and self._project.outputs.touches(path_of(self._project, name)):
            self._listed.setdefault(name, list(map(str, seen)) if isinstance(seen, list) else [])

    def fallback_files(self) -> list[str]:
        """What a program may have read unseen: of the outputs, those that the proof names."""
        project, code = self._project, self._job.code.text
        files = listings.shared_files(project) if project.outputs else []
        named = [path for path in files if path.name in code and project.outputs.holds(path)]
        # A table is an input of its own proof alone.
        lists = {
            name_of(project, project.root / t.config)
            for t in project.tables
            if t.config != PYPROJECT
        }
        others = [name for name in self._probe.fallback_files if name not in lists]
        return others + [name_of(project, path) for path in named]

    def states(self, read: Collection[str]) -> dict[str, str]:
        """For each folder that it listed for the outputs there. `read` names the files it read."""
        paths = [path_of(self._project, name) for name in read] if self._listed else []
        used = [path for path in paths if listings.is_output(self._project, path)]
        states = {}
        for name, seen in self._listed.items():
            folder = path_of(self._project, name)
            holds_nothing_else = not self._probe.counted(name, seen)
            if holds_nothing_else or any(path.is_relative_to(folder) for path in used):
                subject = f"{self._family}:{name}"
                states[Kind.OUTPUTS.of(subject)] = self._probe.state_of_outputs(subject, seen)
        return states


def listed_states(job: Job, probe: Probe, paths: Mapping[str, str]) -> dict[str, str]:
    """`paths` has the states of the files that the job used."""
    project, states = probe.project, {}
    name = name_of(project, project.root / PYPROJECT)
    is_read = any(paths.get(kind.of(name), ABSENT) != ABSENT for kind in DIGEST_KINDS)
    if is_read and any(table.config == PYPROJECT for table in project.tables):
        states[Kind.SETTINGS.of(name)] = probe.renewed().state(Kind.SETTINGS.of(name), "")
    # It ran from the real files, which an edit may have reached after the plan read them.
    if job.script.entry and has_new_source(project, job.script):
        states[Kind.DEFINITION.of()] = UNSETTLED
    return states
