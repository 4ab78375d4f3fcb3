"""Which frozen proofs one `proofpress record` may run. Nothing else ever runs one."""

from dataclasses import dataclass, field

from proofpress.records.result import Result


@dataclass(frozen=True)
class Thaw:
    """The frozen proofs that are measured for one named machine."""

    machine: str | None = None
    names: frozenset[str] = frozenset()
    anew: frozenset[str] = frozenset()  # those of them for which a cached record will not do
    # An edit during a day's run does not start it again: the record has the source that ran.
    measured: dict[str, Result] = field(default_factory=dict)
