"""The files that each proof needs to run, gathered once, so that no download reads the disk."""

import posixpath
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.records.inputs import files_read, portable
from proofpress.records.result import Result, Results

LARGEST_ZIPPED_MB = 20

# By path from the proofs folder. None stands for a file that is left out.
Sources = Mapping[str, bytes | None]


def gather_sources(project: Project, results: Results) -> dict[str, Sources]:
    return {name: _sources(project, result) for name, result in results.items()}


def _sources(project: Project, result: Result) -> Sources:
    found: dict[str, bytes | None] = {}
    if record := result.record:
        for key in portable(record.inputs):
            kind, _, path = key.partition(":")
            place = project.proofs_dir / path
            if (
                kind in ("listing", "shared-listing", "folder", "stat")
                and not path.startswith("..")
                and place.exists()
            ):
                listed = sorted(place.iterdir()) if kind != "stat" else [place]
                for file in filter(lambda file: file.is_file(), listed):
                    inside = file.relative_to(project.proofs_dir).as_posix()
                    found[inside] = _read(project, inside)
        for path, digest in files_read(record).items():
            content = record.sources.get(path) or _read(project, path)
            found[path] = content if content is not None and digest_of(content) == digest else None
    found[result.script.path] = result.script.content
    return {path: None if _is_private(project, path) else it for path, it in found.items()}


def _is_private(project: Project, path: str) -> bool:
    """Such as `.env`, or anything outside the project."""
    hidden = any(part.startswith(".") and part != ".." for part in PurePosixPath(path).parts)
    return hidden or (path.startswith("..") and posixpath.isabs(project.shown(path)))


def _read(project: Project, path: str) -> bytes | None:
    file = project.proofs_dir / path
    with suppress(OSError):
        return file.read_bytes() if file.stat().st_size <= LARGEST_ZIPPED_MB * 1e6 else None
    return None
