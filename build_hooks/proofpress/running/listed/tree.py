"""The project's real folders, as the place where a listed proof runs."""

import os
from dataclasses import replace
from pathlib import Path

from proofpress.project.files import digest_of
from proofpress.project.outputs import Outputs
from proofpress.project.project import Project
from proofpress.records.inputs import Probe
from proofpress.records.kinds import LISTED_KINDS, Kind, split
from proofpress.records.listings import name_of, our_folders
from proofpress.running.job import Job
from proofpress.running.listed.byproducts import Byproducts
from proofpress.running.listed.ledger import Ledger
from proofpress.running.listed.matching import Match
from proofpress.running.listed.outputs import OutputFiles
from proofpress.running.listed.shelf import Shelf
from proofpress.running.listed.upstream import files_given
from proofpress.running.places import Places
from proofpress.running.saved import Saved, keep_smallest
from proofpress.running.scrubber import Scrubber
from proofpress.running.surroundings import Surroundings
from proofpress.running.trace import CHANGES, Access, Action, Actor, Fact, Trace
from proofpress.running.workspace import Workspace
from proofpress.system import HAS_KEEPER, remove

_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta/history")
_LISTS_OF_NAMES = (*LISTED_KINDS, Kind.OUTPUTS, Kind.SHADOWS, Kind.PATTERN, Kind.PROJECT)


class RealTree(Workspace):
    """One job's workspace, which copies and links nothing. Only its temporary folders are private."""

    figures: Path

    def __init__(self, project: Project, home: Path, job: Job) -> None:
        super().__init__(project, home)
        assert job.script.entry
        self.proofs, self.levels, self.figures = project.proofs_dir, [], home / "figures"
        self.surroundings = Surroundings(project, {})
        self._job, self._shelf, self._ledger = job, Shelf(project), Ledger(project)
        self._given = files_given(project, job)
        self._above_given = {folder for path in self._given for folder in path.parents}
        entry = job.script.entry
        self._declared = Outputs(project.root, ((entry.cwd, name) for name in entry.outputs))
        self.outputs = OutputFiles(project, job.script, self._shelf)
        self._written: list[Match] = []
        self._byproducts: Byproducts | None = None
        self._has_run = self._has_result = self._has_lent = False

    def prepare(self) -> None:
        """Call it before each run."""
        for folder in (self.temp, self.figures):
            remove(folder)
            folder.mkdir(parents=True, exist_ok=True)
        self.trace.write_bytes(b"")
        self._write_programs(copy=self.real_top)
        self.outputs.make_room()
        for path, content in self._given.items():
            if not self._holds(path, content):
                self._shelf.lend(path.resolve(), content)
                self._has_lent = True
        self.outputs.note_what_stays()
        if not (HAS_KEEPER and self._project.watch_processes):
            self._byproducts = Byproducts(self._project, self._job.script.family)
        self._has_run = True

    @property
    def placed(self) -> set[str]:
        """The names of the files that are no inputs, since it writes them or is given them."""
        return {name_of(self._project, path) for path in (*self.outputs.hidden, *self._given)}

    def after_run(self, trace: Trace) -> Trace:
        """The run's trace, with the outputs that it wrote unseen, and without idle looks."""
        self._written = self.outputs.gather()
        if self._byproducts:
            self.outputs.hidden.update(self._byproducts.written())
        paths = (path for path in self.outputs.hidden if path.exists())
        made = [Access(Action.CREATE, path, Actor.PROGRAM, None) for path in paths]
        ours = our_folders(self._project)
        accesses = [access for access in trace.accesses if not self._is_idle(access, ours)]
        return Trace(accesses + made, trace.facts)

    def saved(self, trace: Trace, scrub: Scrubber) -> Saved:
        paths = {match.key: match.path for match in reversed(self._written)}
        keys = {path: key for key, path in paths.items()}
        figures = {path.name: path for path in self.figures.iterdir()}
        aliases = {}
        for ours, theirs in (subject.split("/", 1) for subject in trace.subjects(Fact.ALIAS)):
            if key := keys.get(Path(os.path.normpath(self.figures / theirs))):
                aliases[ours] = key
                figures.pop(ours, None)
        saved = keep_smallest(figures | paths, scrub)
        return replace(
            saved,
            aliases={ours: key for ours, key in aliases.items() if key in saved.files},
            places={
                key: Path(os.path.relpath(path, self._project.root)).as_posix()
                for key, path in paths.items()
                if key in saved.files
            },
            run_number=self.outputs.run_number,
        )

    def keep(self, saved: Saved, trace: Trace) -> list[str]:
        """Leaves the files of this run in the tree. `trace` is of all runs. Gives remarks."""
        appended = set(map(Path, trace.subjects(Fact.APPENDED)))
        appended -= set(map(Path, trace.subjects(Fact.EMPTIED)))
        self._ledger.note_manners(self._job.script, self._is_tidy(trace))
        remarks = self.outputs.keep(saved.run_number, saved.files, appended)
        self._has_result = True
        return remarks

    def leave(self, inputs: dict[str, str], probe: Probe) -> dict[str, str]:
        """Closes it. Gives the inputs without the files that were only lent, as later builds look."""
        if not self._has_lent:
            return inputs
        name, with_them = self._job.script.name, probe.renewed()
        lists = (key for key in inputs if split(key)[0] in _LISTS_OF_NAMES)
        unchanged = [key for key in lists if with_them.state(key, name) == inputs[key]]
        self.close()
        without_them = probe.renewed()
        return inputs | {key: without_them.state(key, name) for key in unchanged}

    def close(self) -> None:
        try:
            if self._has_run and not self._has_result:
                self.outputs.abandon()
        finally:
            self._has_run = False
            self._shelf.clear()
            remove(self.home)

    def _holds(self, path: Path, content: bytes) -> bool:
        if not path.is_file():
            return False
        is_equal = path.stat().st_size == len(content) and path.read_bytes() == content
        return is_equal or self._ledger.is_as_left(path.resolve(), digest_of(content))

    def _is_idle(self, access: Access, ours: list[Path]) -> bool:
        """As when pytest goes through the built site, or a script checks for its results' folder."""
        if access.action in (Action.READ, Action.START, *CHANGES):
            return False
        if any(map(access.path.is_relative_to, ours)):
            return True
        if access.seen is None and any(map(access.path.match, _ENVIRONMENT_MARKS)):
            return True  # pytest asks of every name whether it is an environment
        if access.action is Action.ASK and access.path in self._above_given:
            return True  # every run finds that folder
        is_no_file = not isinstance(access.seen, list)
        return access.action is Action.ASK and is_no_file and self._declared.touches(access.path)

    def _is_tidy(self, trace: Trace) -> bool:
        places = Places(self._project, self)
        changed = (access for access in trace.accesses if access.action in CHANGES)
        strays = (a for a in changed if not self._declared.touches(a.path))
        is_watched = Fact.WATCHED in trace.facts and Fact.HIDDEN not in trace.facts
        return is_watched and not any(places.name(replace(a, by=Actor.PROGRAM)) for a in strays)
