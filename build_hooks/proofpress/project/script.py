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


@dataclass(frozen=True)
class Settings:
    """The keys of `[tool.proofpress]`."""

    timing: bool = False
    repeat: int = 1
    timeout: float | None = None
    inputs: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    warm: bool = True


@dataclass(frozen=True, eq=False)
class Script:
    """A proof's source and settings. Its name is its path in the proofs folder, without `.py`."""

    name: str
    content: bytes
    title: str = ""
    settings: Settings = field(default_factory=Settings)
    error: str = ""  # what is wrong with its header
    language: str = "python"

    @property
    def path(self) -> str:
        return f"{self.name}.py"

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.name)

    @property
    def file_name(self) -> str:
        return posixpath.basename(self.path)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.content)

    @cached_property
    def text(self) -> str:
        return decode_source(self.content)

    def anchored(self, pattern: str) -> str:
        """An `inputs` pattern, as a pattern from the proofs folder or an absolute one."""
        if os.path.expanduser(pattern) != pattern:
            return os.path.expanduser(pattern)
        return posixpath.normpath(posixpath.join(glob.escape(self.folder), pattern))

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
