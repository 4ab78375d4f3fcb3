"""Where records are kept: this machine's cache, and the committed records of named machines."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from proofpress.errors import ProofpressError
from proofpress.project.files import write_atomically
from proofpress.project.names import Spellings, composed
from proofpress.project.project import Project
from proofpress.records import format
from proofpress.records.checkouts import as_checked_out, as_committed
from proofpress.records.kinds import Kind
from proofpress.records.record import Record
from proofpress.records.sharing import shareable


class Folder:
    """A folder of records: one JSON file a proof, and no index, so that branches merge."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def file(self, proof: str) -> Path:
        return self.path / f"{proof}.json"

    def names(self) -> list[str]:
        return sorted(
            path.relative_to(self.path).as_posix().removesuffix(".json")
            for path in self.path.rglob("*.json")
            if not path.name.startswith(".")
        )


class Cache(Folder):
    """This machine's latest records. They can be made again, so a damaged one is a miss."""

    def __init__(self, project: Project) -> None:
        super().__init__(project.cache_dir / "records")

    def load(self, proof: str) -> Record | None:
        try:
            return format.load(self.file(proof).read_bytes())
        except (OSError, ProofpressError):
            return None

    def save(self, record: Record) -> None:
        write_atomically(self.file(record.proof), format.dump(record))
        ignore = self.path.parent / ".gitignore"
        if not ignore.exists():
            write_atomically(ignore, b"*\n")

    def drop(self, proof: str) -> None:
        with suppress(OSError):
            self.file(proof).unlink()

    def keep_only(self, proofs: Collection[str]) -> None:
        """Deletes the records of other proofs, and no file that is not a record."""
        for name in self.names():
            if name not in proofs and (record := self.load(name)) and record.proof == name:
                self.drop(name)


class Recorded(Folder):
    """A named machine's committed records. One may be the only copy, so damage is an error."""

    def __init__(self, project: Project, machine: str) -> None:
        if not re.fullmatch(r"\w[\w.+ -]*", composed(machine)):
            raise ProofpressError(
                f"{machine!r} cannot name a machine, as it becomes a folder in "
                f"{project.shown(project.recorded_dir)}. Use letters, digits, '.', '-' and '_'."
            )
        super().__init__(project.recorded_dir / machine)
        self.machine = machine
        self._project = project

    def file(self, proof: str) -> Path:
        return self.path / Spellings(self.path).of(f"{proof}.json")

    def load(self, proof: str) -> Record | None:
        path = self.file(proof)
        try:
            record = as_checked_out(self._project, format.load(path.read_bytes()), proof)
            own = (Kind.FILE.of(f"{proof}.py"), Kind.DEFINITION.of())
            if record.proof != proof or record.inputs.keys().isdisjoint(own):
                raise ProofpressError(f"it is not a record of {proof!r}")
        except FileNotFoundError:
            return None
        except format.NewerFormatError as error:
            raise ProofpressError(
                f"{self._project.shown(path)}: this record was written by a newer proofpress "
                f"({error}). Upgrade proofpress; the file was left as it is."
            ) from None
        except (OSError, ProofpressError) as error:
            raise ProofpressError(
                f"{self._project.shown(path)}: this record is damaged ({error}). Restore it from "
                "version control, or delete it and record again; the file was left as it is."
            ) from None
        return record

    def save(self, record: Record) -> None:
        """Its `sources` are published, so they must be those of `records.carrying`."""
        self.load(record.proof)  # never write over what cannot be read
        inputs = shareable(self._project, record.proof, record.inputs)
        shared = replace(record, inputs=as_committed(self._project, inputs))
        write_atomically(self.file(record.proof), format.dump(shared))


def recorded_machines(project: Project) -> list[Recorded]:
    folders = sorted(project.recorded_dir.glob("[!.]*"))
    return [Recorded(project, folder.name) for folder in folders if folder.is_dir()]
