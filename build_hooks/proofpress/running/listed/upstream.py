"""The files that a listed proof gets from the proofs that it is `after`."""

import os
from pathlib import Path

from proofpress.project.project import Project
from proofpress.records.listings import path_of
from proofpress.running.job import Job


def files_given(project: Project, job: Job) -> dict[Path, bytes]:
    """A listed proof's lie where it wrote them, and any other's in this one's `cwd`."""
    cwd, given = path_of(project, job.script.from_cwd(".")), {}
    own = {path_of(project, name) for name in job.script.own_files}
    for record in job.upstream.values():
        twins = {alias: name for alias, name in record.aliases.items() if name.endswith(".svg")}
        for key, name in (twins | {name: name for name in record.files}).items():
            place = project.root / record.places[key] if key in record.places else cwd / key
            path = Path(os.path.normpath(place))
            is_inside = path.is_relative_to(project.root) and ".git" not in path.parts
            if is_inside and path not in own:
                given[path] = record.files[name]
    return given
