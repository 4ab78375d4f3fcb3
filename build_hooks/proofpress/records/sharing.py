"""Makes a record's inputs fit to commit, so that they mean the same in a fresh clone."""

from collections.abc import Mapping
from pathlib import Path

from proofpress.project import git
from proofpress.project.project import Project
from proofpress.records import listings
from proofpress.records.inputs import Probe
from proofpress.records.kinds import ABSENT, MAY_BE_ABSENT, Kind, portable, split
from proofpress.records.listings import path_of

_KEPT_AS_THEY_ARE = (Kind.AFTER, Kind.PROJECT, Kind.DEFINITION, *MAY_BE_ABSENT)
_SHARED = {
    Kind.LISTING.value: Kind.SHARED_LISTING,
    Kind.SCAN.value: Kind.SHARED_SCAN,
    Kind.PATTERN.value: Kind.SHARED_PATTERN,
}


def shareable(project: Project, proof: str, inputs: Mapping[str, str]) -> dict[str, str]:
    """Of what git ignores, only what was read or listed is kept, and that may be absent."""
    inputs = {
        key: state
        for key, state in portable(inputs).items()
        if ".git" not in Path(split(key)[1]).parts
    }
    paths = {key: path_of(project, split(key)[1]) for key in inputs}
    ignored = git.ignored(project.root, paths.values())
    probe = Probe(project, revision="")
    home = git.home_of(project.root)
    read = {
        paths[key].parent
        for key in inputs
        if split(key)[0] == Kind.FILE and inputs[key] != ABSENT and paths[key] in ignored
    }
    own = _own_files(project, proof)
    shared = {}
    for key, state in inputs.items():
        kind, subject = split(key)
        if key in own or kind in _KEPT_AS_THEY_ARE:
            shared[key] = state
        elif kind in _SHARED and probe.state(key, proof) == state:
            if kind == Kind.PATTERN or paths[key] not in ignored:
                shared[_SHARED[kind].of(subject)] = probe.state(_SHARED[kind].of(subject), proof)
            if kind == Kind.LISTING and _holds_ignored_data(project, paths[key], read):
                of_ignored = Kind.IGNORED_LISTING.of(subject)
                shared[of_ignored] = probe.state(of_ignored, proof)
        elif kind in _SHARED and probe.state(_SHARED[kind].of(subject), proof) == state:
            shared[_SHARED[kind].of(subject)] = state  # a cluster's worker had only what is shared
        elif kind == Kind.LINK and not paths[key].resolve().is_relative_to(home):
            pass  # each machine keeps its large data somewhere else
        elif kind == Kind.EXISTS and _is_empty_folder(paths[key]):
            pass  # git keeps none
        elif paths[key] not in ignored:
            shared[key] = state
        elif kind == Kind.FILE and state != ABSENT:
            shared[Kind.IGNORED.of(subject)] = state
    return shared


def _own_files(project: Project, proof: str) -> set[str]:
    """The keys that a proof's script and sources may have. They count even if git ignores them."""
    names = {f"{proof}.py"}
    for table in project.tables:
        if table.name == proof.partition("@")[0]:
            names |= {
                listings.name_of(project, project.root / start / path)
                for start in ("", *table.texts("cwd"))
                for path in table.texts("script") + table.texts("source")
            }
    return set(map(Kind.FILE.of, names))


def _holds_ignored_data(project: Project, folder: Path, read: set[Path]) -> bool:
    """Whether the proof came for what git ignores there, which beside sources is only litter.

    `read` has the folders in which it read such a file.
    """
    if not folder.is_dir() or project.proofs_dir.is_relative_to(folder):
        return False
    names = [path.name for path in folder.iterdir() if not path.name.startswith((".", "README"))]
    if not names:
        return bool(git.ignored(project.root, [folder]))
    return folder in read or len(listings.ignored(project, folder, names)) == len(names)


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())
