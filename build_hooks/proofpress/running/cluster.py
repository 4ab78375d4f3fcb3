"""Sends proofs to a Dask cluster. Each job carries its files, so workers share no file system."""

import getpass
import io
import os
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records import format
from proofpress.records.inputs import files_read
from proofpress.records.packages import Packages
from proofpress.records.record import Record
from proofpress.records.store import Recorded
from proofpress.running.executor import Executor
from proofpress.running.job import Job
from proofpress.running.locks import Locks
from proofpress.running.needs import unmet
from proofpress.running.plan import Plan
from proofpress.running.python.imports import read_own_code

MOST_SENT_MB = 256
_PATIENCE = 60  # seconds to wait when no worker is left that can take a job


def run_on_worker(project: Project, archive: bytes, script: Script, upstream: list[bytes]) -> bytes:
    """Gives the dumped record."""
    shared = Path(tempfile.gettempdir(), f"proofpress-worker-{digest_of(getpass.getuser())[:8]}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve() / "site"
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            for entry in files.infolist():
                os.chmod(files.extract(entry, root), entry.external_attr >> 16 | 0o600)
        proofs = root / project.proofs_dir.relative_to(project.root)
        here = replace(project, root=root, proofs_dir=proofs, cache_dir=shared)
        records = {record.proof: record for record in map(format.load, upstream)}
        job = Job(script, read_own_code(here, script), records)
        # The locks are the host's, so a timing proof has the worker to itself.
        with closing(Executor(here, Locks(shared))) as executor:
            return format.dump(executor.execute(job, Packages(shared)))


class Cluster:
    def __init__(self, address: str, plan: Plan, store: Recorded, say: Callable[[str], None]):
        try:
            from distributed import Client
        except ImportError:
            raise ProofpressError(
                "--scheduler needs Dask. Install proofpress with its `cluster` extra, "
                "or run `pip install 'dask[distributed]'`."
            ) from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ProofpressError(
                f"no Dask scheduler answers at {address!r} ({error}). "
                "Start one with `dask scheduler`, or mend the address."
            ) from None
        self._plan, self._store, self._say = plan, store, say
        self._undecided = dict(plan.scripts)
        self._running: dict[str, Any] = {}
        self._done: dict[str, Record | None] = {}
        self.failures: list[str] = []

    def close(self) -> None:
        self._client.close()

    def record(self) -> int:
        """Saves each record as it arrives, so an interruption loses none. Gives their count."""
        archive = self._client.submit(bytes, _pack(self._plan))  # a task, so it outlives a worker
        last_hope = time.monotonic()
        while self._undecided or self._running:
            for name, script in list(self._undecided.items()):
                if all(before in self._done for before in script.settings.after):
                    del self._undecided[name]
                    self._start(script, archive)
            finished = [name for name, future in self._running.items() if future.done()]
            for name in finished:
                self._finish(name)
            if self._running and not finished:
                time.sleep(0.2)
                if any(self._client.processing().values()):
                    last_hope = time.monotonic()
                elif time.monotonic() - last_hope > _PATIENCE:
                    raise ProofpressError(
                        f"no worker is left that can run {', '.join(self._running)}. Start one and "
                        "record again; what has finished is saved, and will not run twice."
                    )
        return sum(record is not None for record in self._done.values())

    def _start(self, script: Script, archive: Any) -> None:
        name, plan = script.name, self._plan
        upstream = {n: record for n in script.settings.after if (record := self._done[n])}
        known = self._store.load(name)
        if script.error:
            self.failures.append(script.error)
        elif len(upstream) < len(script.settings.after):
            self._say(f"skipped {name}: a proof that it is after has no record")
        elif known and name not in plan.forced and not plan.changes(script, known.inputs, upstream):
            self._say(f"kept {name}: its record is current")
            self._done[name] = known
            return
        elif (placement := self._placement(script)) is None:
            self._say(f"skipped {name}: no worker has {', '.join(script.settings.needs)}")
        else:
            self._say(f"sending {name}")
            given = [format.dump(record) for record in upstream.values()]
            self._running[name] = self._client.submit(
                run_on_worker, plan.project, archive, script, given, pure=False, **placement
            )
            return
        self._done[name] = None

    def _placement(self, script: Script) -> dict[str, Any] | None:
        """A need that some worker declares is a resource. Workers are asked about the others."""
        needs = script.settings.needs
        if not needs:
            return {}
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            return None
        declared = self._client.run(lambda dask_worker: dict(dask_worker.state.total_resources))
        resources = {n: 1 for n in needs if any(n in has for has in declared.values())}
        lacking = self._client.run(unmet, [need for need in needs if need not in resources])
        able = [
            w for w, has in declared.items() if not lacking.get(w) and set(resources) <= set(has)
        ]
        if not able:
            return None
        return {"resources": resources, "workers": able if len(resources) < len(needs) else None}

    def _finish(self, name: str) -> None:
        self._done[name] = None
        try:
            record = format.load(self._running.pop(name).result())
        except ProofpressError as error:
            self.failures.append(str(error))
        except Exception as error:  # whatever the cluster raises, the other proofs go on
            self.failures.append(
                f"{self._plan.project.shown(name)}.py could not run on the cluster ({error!r}). "
                "Check that each worker has this release of proofpress, then record again."
            )
        else:
            self._store.save(record)
            self._done[name] = record
            self._say(f"finished {name} on {record.machine.cpu}")


def _pack(plan: Plan) -> bytes:
    """The proofs folder, and files elsewhere in the project that its proofs are known to read."""
    project = plan.project
    if not project.proofs_dir.is_relative_to(project.root):
        raise ProofpressError(
            "mkdocs.yml: for a cluster, `proofs_dir` must lie beside or below it."
        )
    names = set()
    for script in plan.scripts.values():
        for pattern in script.settings.inputs:
            names.update(plan.probe.matches(script.beside(pattern)))
        if cached := plan.cache.load(script.name):
            names.update(files_read(cached))
    outside = (Path(os.path.normpath(project.proofs_dir / name)) for name in names)
    paths = {*_walk(project, project.proofs_dir)}
    paths |= {path for path in outside if path.is_relative_to(project.root) and path.is_file()}
    if sum(path.stat().st_size for path in paths) > MOST_SENT_MB * 1e6:
        raise ProofpressError(
            f"{project.shown('')} holds more than the {MOST_SENT_MB} MB that is sent to a cluster. "
            "Keep large data on the workers, and read it by absolute path."
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(project.root))
    return buffer.getvalue()


def _walk(project: Project, folder: Path) -> Iterator[Path]:
    yield folder
    for entry in project.entries(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(project, Path(entry.path))
        elif entry.is_file():
            yield Path(entry.path)
