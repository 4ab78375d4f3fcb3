"""One request to run a proof, and the ways in which it can end without a record."""

import threading
from dataclasses import dataclass, field

from proofpress.errors import ProofpressError
from proofpress.project.script import Script
from proofpress.records.record import Record
from proofpress.running.python.imports import OwnCode


@dataclass(eq=False)
class Job:
    script: Script
    code: OwnCode
    upstream: dict[str, Record]
    reason: str = ""
    replaces: Record | None = None
    forced: bool = False
    remeasure: bool = False
    cancelled: threading.Event = field(default_factory=threading.Event)


class ProofFailedError(ProofpressError):
    """`inputs` is what the run used, so that a preview tries again only after a change."""

    def __init__(self, message: str, inputs: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.inputs = inputs or {}


class CancelledError(Exception):
    pass
