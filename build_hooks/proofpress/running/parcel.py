"""A job as it travels to a cluster's worker. It carries its files, so no file system is shared."""

import getpass
import io
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.inputs import files_read
from proofpress.records.listings import our_folders, path_of, shared_files
from proofpress.records.packages import Packages
from proofpress.records.record import Record
from proofpress.running.executor import Executor
from proofpress.running.isolation.local_sources import files_of
from proofpress.running.isolation.wanted import wanted_by
from proofpress.running.job import Environment, Job
from proofpress.running.languages import read_own_code
from proofpress.running.locks import Locks
from proofpress.running.nanny import variables_of_the_nanny
from proofpress.running.plan import Plan

MOST_SENT_MB = 256


def run_on_worker(
    project: Project, archive: bytes, script: Script, upstream: list[Record]
) -> Record:
    """Unpacks the files, runs the script among them, and gives its record."""
    shared = Path(tempfile.gettempdir(), f"proofpress-worker-{digest_of(getpass.getuser())[:8]}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve() / "site"
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            for entry in files.infolist():
                os.chmod(files.extract(entry, root), entry.external_attr >> 16 | 0o600)
        proofs = root / project.proofs_dir.relative_to(project.root)
        here = replace(project, root=root, proofs_dir=proofs, cache_dir=shared)
        here = replace(here, tree_cache=root.with_name("cache"))
        if script.entry and project.docs_dir and project.docs_dir.is_relative_to(project.root):
            here = replace(here, docs_dir=root / project.docs_dir.relative_to(project.root))
        records = {record.proof: record for record in upstream}
        environment = Environment(unset=frozenset(variables_of_the_nanny()))
        job = Job(script, read_own_code(here, script), records, environment=environment)
        # The locks are the host's, so a timing proof has the worker to itself.
        with closing(Executor(here, Locks(shared))) as executor:
            return executor.execute(job, Packages(shared))


def pack(plan: Plan) -> bytes:
    """The proofs folder, and the project's other files that its proofs are known to read, or may."""
    project = plan.project
    if not project.proofs_dir.is_relative_to(project.root):
        raise ProofpressError(
            f"{project.file_of('proofs_dir')}: for a cluster, `proofs_dir` must lie beside or "
            "below it."
        )
    names = set()
    for script in plan.scripts.values():
        for pattern in script.settings.inputs:
            names.update(plan.probe.matches(script.anchored(pattern)))
        if script.settings.isolated:
            names.update(str(project.root / name) for name in ("uv.toml", "pyproject.toml"))
            with suppress(ProofpressError):  # its job reports this
                for local in wanted_by(project, script).local:
                    names.update(map(str, files_of(project, local)))
        if cached := plan.cache.load(script.name):
            names.update(files_read(cached))
    outside = [path_of(project, name) for name in names]
    paths = {*_walk(project, project.proofs_dir)} if project.proofs_dir.is_dir() else set()
    if listed := [script for script in plan.scripts.values() if script.entry]:
        outside += _as_in_a_clone(project)
        outside += [path_of(project, name) for script in listed for name in script.own_files]
    paths |= {path for path in outside if path.is_relative_to(project.root) and path.is_file()}
    if sum(path.stat().st_size for path in paths) > MOST_SENT_MB * 1e6:
        whole = "the project" if listed else project.shown("")
        raise ProofpressError(
            f"{whole} holds more than the {MOST_SENT_MB} MB that is sent to a cluster. "
            "Keep large data on the workers, and read it by absolute path."
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(project.root))
    return buffer.getvalue()


def _as_in_a_clone(project: Project) -> list[Path]:
    """What a listed proof may read: all that git does not ignore, but what a build makes."""
    ours = our_folders(project)
    return [path for path in shared_files(project) if not any(map(path.is_relative_to, ours))]


def _walk(project: Project, folder: Path) -> Iterator[Path]:
    yield folder
    for entry in project.entries(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(project, Path(entry.path))
        elif entry.is_file():
            yield Path(entry.path)
