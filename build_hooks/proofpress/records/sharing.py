"""Makes a record's inputs fit to commit, so that they mean the same in a fresh clone."""

from collections.abc import Mapping
from pathlib import Path

from proofpress.project import git
from proofpress.project.project import Project
from proofpress.records.inputs import Probe
from proofpress.records.kinds import ABSENT, Kind, portable, split
from proofpress.records.listings import path_of

_SHARED = {Kind.LISTING.value: Kind.SHARED_LISTING, Kind.PATTERN.value: Kind.SHARED_PATTERN}


def shareable(project: Project, proof: str, inputs: Mapping[str, str]) -> dict[str, str]:
    """Of what git ignores, only files that were read are kept, and those may be absent."""
    inputs = {
        key: state
        for key, state in portable(inputs).items()
        if ".git" not in Path(split(key)[1]).parts
    }
    paths = {key: path_of(project, split(key)[1]) for key in inputs}
    ignored = git.ignored(project.root, paths.values())
    probe = Probe(project, revision="")
    home = git.home_of(project.root)
    shared = {}
    for key, state in inputs.items():
        kind, subject = split(key)
        if key == Kind.FILE.of(f"{proof}.py") or kind in (Kind.AFTER, Kind.PROJECT, Kind.IGNORED):
            shared[key] = state
        elif kind in _SHARED and probe.state(key, proof) == state:
            if kind == Kind.PATTERN or paths[key] not in ignored:
                shared[_SHARED[kind].of(subject)] = probe.state(_SHARED[kind].of(subject), proof)
        elif kind == Kind.LINK and not paths[key].resolve().is_relative_to(home):
            pass  # each machine keeps its large data somewhere else
        elif kind == Kind.EXISTS and _is_empty_folder(paths[key]):
            pass  # git keeps none
        elif paths[key] not in ignored:
            shared[key] = state
        elif kind == Kind.FILE and state != ABSENT:
            shared[Kind.IGNORED.of(subject)] = state
    return shared


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())
