"""A proof's script, read once, so that a build has one version of it."""

import glob
import io
import os
import posixpath
import tokenize
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from proofpress.project.files import digest_of

Setting = str | int | float | bool  # one of a matrix key's values


@dataclass(frozen=True)
class Settings:
    """The keys that a header and a table in `[proofs]` share."""

    timing: bool = False
    repeat: int = 1
    timeout: float | None = None
    inputs: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    warm: bool = True
    args: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    matrix: tuple[tuple[str, tuple[Setting, ...]], ...] = ()
    isolated: bool = False
    dependencies: tuple[str, ...] = ()  # in a header, they stand above `[tool.proofpress]`
    frozen: bool = False


@dataclass(frozen=True)
class Entry:
    """What only a listed proof has. Its paths start at the project's root."""

    config: str  # the file that lists it
    script: str = ""
    command: str = ""
    cwd: str = ""
    source: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()  # these may also start at `cwd`
    root: str = ".."  # the project's root, from the proofs folder

    @property
    def files(self) -> list[str]:
        """Its script, if it has one, and then its other sources."""
        return [path for path in dict.fromkeys((self.script, *self.source)) if path]


@dataclass(frozen=True)
class Part:
    """A stretch of a proof's source: a file, or a notebook's cell.

    A proof's lines are counted through all its parts, so one number names any of them.
    """

    path: str  # as readers see it
    text: str
    first_line: int = 1
    cell: int = 0  # counted from 1; 0 for a whole file
    language: str = ""  # a lexer's name, where the path does not tell


@dataclass(frozen=True)
class Variant:
    """One combination of a matrix's values."""

    family: str  # the proof that has the matrix
    values: tuple[tuple[str, Setting], ...]


@dataclass(frozen=True, eq=False)
class Script:
    """A proof's source and settings.

    Its name is its key in `[proofs]`, or its path in the proofs folder without `.py`. Each variant
    of a matrix is a script of its own, named as in `train@lr=0.1,seed=0`.
    """

    name: str
    content: bytes
    title: str = ""
    settings: Settings = field(default_factory=Settings)
    error: str = ""  # what is wrong with its header
    language: str = "python"
    entry: Entry | None = None
    variant: Variant | None = None
    after_matrix: bool = False  # whether a matrix, and not its own text, says what it is `after`
    file: str = ""  # of a listed proof: where `content` lies, from the proofs folder
    listed_parts: tuple[Part, ...] = ()  # where `content` is not all its source, or is not text
    other_files: tuple[tuple[str, bytes], ...] = ()  # the rest of `source`, named as `file` is

    @property
    def family(self) -> str:
        """The name that pages cite, and that its own page has."""
        return self.variant.family if self.variant else self.name

    @property
    def called(self) -> str:
        """A listed proof's key in the config: its family, less the revision that `at=` adds."""
        return self.family.partition("~")[0] if self.entry else self.family

    @property
    def path(self) -> str:
        """From the proofs folder. For a command with no source, no file is there."""
        if self.entry and not self.file:
            return posixpath.join(self.entry.root, self.family)
        return self.file or f"{self.family}.py"

    @property
    def shown(self) -> str:
        """What readers call it: its script, or for a command, its name."""
        return (self.entry.script or self.called) if self.entry else self.path

    @property
    def own_files(self) -> dict[str, bytes]:
        """Its script and sources, by their paths from the proofs folder. A command may have none."""
        if self.entry and not self.file:
            return {}
        return {self.path: self.content, **dict(self.other_files)}

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def file_name(self) -> str:
        return posixpath.basename(self.path)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.content)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        if self.entry and not self.file:
            return (Part(self.shown, self.entry.command, language="sh"),)
        return self.listed_parts or (Part(self.path, decode_source(self.content)),)

    @cached_property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts)

    def part_at(self, line: int) -> Part:
        return [part for part in self.parts if part.first_line <= max(line, 1)][-1]

    def anchored(self, pattern: str) -> str:
        """An `inputs` pattern, as a pattern from the proofs folder or an absolute one."""
        if os.path.expanduser(pattern) != pattern:
            return os.path.expanduser(pattern)
        start = self.entry.root if self.entry else self.folder
        return posixpath.normpath(posixpath.join(glob.escape(start), pattern))

    def from_cwd(self, relative: str) -> str:
        """A path from the folder in which it runs, as a path from the proofs folder."""
        if self.entry:
            return posixpath.normpath(posixpath.join(self.entry.root, self.entry.cwd, relative))
        return self.beside(relative)

    def beside(self, relative: str) -> str:
        """A path from the script's folder, as a path from the proofs folder."""
        return posixpath.normpath(posixpath.join(self.folder, relative))


def with_upstream(names: Iterable[str], scripts: Mapping[str, Script]) -> set[str]:
    """These proofs, and all that they are `after`, however indirectly."""
    wanted, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in wanted:
            wanted.add(name)
            if name in scripts:
                pending += scripts[name].settings.after
    return wanted


def with_downstream(names: Iterable[str], scripts: Mapping[str, Script]) -> set[str]:
    """These proofs, and all that come after them. `scripts` has each after its upstream."""
    found = set(names)
    for name, script in scripts.items():
        if found.intersection(script.settings.after):
            found.add(name)
    return found


def decode_source(content: bytes) -> str:
    """Source as Python reads it: its declared encoding, no BOM, and plain newlines."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    except SyntaxError:
        encoding = "utf-8-sig"
    return content.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")
