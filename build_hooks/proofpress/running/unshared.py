"""The inputs that committed records leave out, such as variables, kept in this machine's cache."""

import json
from contextlib import suppress
from pathlib import Path

from proofpress.project.files import digest_of, write_atomically
from proofpress.project.project import Project
from proofpress.records.kinds import Kind, split
from proofpress.records.record import Record
from proofpress.records.store import Recorded

# An upgrade of proofpress, or a checkout's new file times, makes no new measurement.
_NO_REASON_TO_RECORD = (Kind.REVISION, Kind.TIME)


class UnsharedInputs:
    """Those of one named machine's records. They tell `record` when to measure again."""

    def __init__(self, project: Project, store: Recorded) -> None:
        self._folder, self._store = project.cache_dir / "unshared", store

    def load(self, committed: Record) -> dict[str, str]:
        """Empty unless the record was made with this cache."""
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._file(committed).read_bytes()))
        return {}

    def save(self, made: Record) -> None:
        """Call it once the store has the record."""
        committed = self._store.load(made.proof) or made
        unshared = {
            key: state
            for key, state in made.inputs.items()
            if key not in committed.inputs and split(key)[0] not in _NO_REASON_TO_RECORD
        }
        write_atomically(self._file(made), json.dumps(unshared).encode())

    def _file(self, record: Record) -> Path:
        name = f"{self._store.machine}\0{record.proof}\0{record.date}\0{record.digest}"
        return self._folder / digest_of(name)
