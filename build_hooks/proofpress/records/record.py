"""The immutable result of running a proof."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from proofpress.project.files import digest_of
from proofpress.records.machine import Machine


class Line(NamedTuple):
    """One line of output."""

    text: str
    printed_by: int  # the script's line, or 0 where none is known


@dataclass(frozen=True, eq=False)
class Run:
    """What one repeat printed and saved, and how long it took."""

    lines: tuple[Line, ...]
    seconds: float
    stderr: tuple[Line, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict)  # all if it is typical, else its data

    @cached_property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)


@dataclass(frozen=True, eq=False)
class Record:
    """All that one proof printed, saved and used, and the machine that it ran on.

    Paths in `inputs` and `sources` start at the proofs folder; in `files`, at the script's,
    or for a listed proof, where its `outputs` do.
    """

    proof: str
    date: str
    machine: Machine
    packages: dict[str, str]  # versions of what the proof's own code imports
    inputs: dict[str, str]  # see `records.kinds`
    runs: tuple[Run, ...]
    typical: int = 0
    sources: dict[str, bytes] = field(default_factory=dict)  # small inputs, as they were read
    busy: bool = False
    remeasured: bool = False
    left_out: dict[str, int] = field(default_factory=dict)  # saved files too large to keep: sizes
    aliases: dict[str, str] = field(default_factory=dict)  # other names for some of `files`
    places: dict[str, str] = field(default_factory=dict)  # where outputs lay, from the root
    tools: dict[str, str] = field(default_factory=dict)  # versions of interpreters and programs
    without_python: bool = False  # a command or a program that did not start ours
    definition: dict[str, Any] = field(default_factory=dict)  # see `records.definitions`

    @property
    def run(self) -> Run:
        """The one run that pages quote."""
        return self.runs[self.typical]

    @property
    def stderr(self) -> str:
        return "\n".join(line.text for line in self.run.stderr)

    @property
    def files(self) -> dict[str, bytes]:
        return self.run.files

    @cached_property
    def digest(self) -> str:
        """Stands for all that a downstream proof is given."""
        files = sorted((name, digest_of(content)) for name, content in self.files.items())
        return digest_of(f"{self.run.text}\0{files}")

    def with_lines(self, moved: Callable[[int], int]) -> "Record":
        """The same, with each line of the script under another number."""

        def renumbered(lines: tuple[Line, ...]) -> tuple[Line, ...]:
            return tuple(Line(text, number and moved(number)) for text, number in lines)

        runs = (
            replace(run, lines=renumbered(run.lines), stderr=renumbered(run.stderr))
            for run in self.runs
        )
        return replace(self, runs=tuple(runs))

    @property
    def versions(self) -> str:
        """Of what ran it: the tools, Python if that had a part, and the packages."""
        python = {} if self.without_python else {"Python": self.machine.python}
        named = [*self.tools.items(), *python.items(), *sorted(self.packages.items())]
        return ", ".join(dict.fromkeys(f"{name} {version}" for name, version in named))
