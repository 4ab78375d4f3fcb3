"""A project as one git revision has it: its committed records, and its config."""

import os
import posixpath
import re
import shutil
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from proofpress.errors import ProofpressError, suggest
from proofpress.project import git
from proofpress.project.config import OWN_CONFIG, PYPROJECT, SITE_CONFIGS, toml_tables
from proofpress.project.names import composed
from proofpress.project.project import RECORDED, Project
from proofpress.project.tables import Table, gather_tables
from proofpress.records import format
from proofpress.records.past.repository import contents, is_shallow
from proofpress.records.record import Record


def why_git_cannot_be_read(root: Path) -> str:
    """The cause and the fix, or nothing."""
    if shutil.which("git") is None:
        return "git is not installed here. Install it."
    if git.top_of(root) is None:
        return "this project is in no git repository. Build it in a clone, not in a copy."
    if git.output(root, "rev-parse", "--git-dir") is None:
        return "git cannot read this repository. Run `git status` here to see why."
    return ""


def commit_of(root: Path, revision: str) -> str | None:
    found = git.output(root, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    return found.decode().strip() if found and re.fullmatch(rb"[0-9a-f]+\s*", found) else None


class Revision:
    """One commit, under the name that a page gave it."""

    def __init__(self, project: Project, given: str) -> None:
        self._project, self.given = project, given
        if not re.fullmatch(r"[^\s\0:-][^\s\0:]*", given):
            raise ProofpressError(
                f'at={given!r} is no git revision. Give a tag, a branch or a commit, as in at="v1.2".'
            )
        # A fresh clone has other branches only under the remote's name.
        commit = commit_of(project.root, given) or commit_of(project.root, f"origin/{given}")
        if commit is None:
            raise ProofpressError(self._why_unknown())
        self.commit = commit
        self._records: dict[str, dict[str, Record]] = {}

    @property
    def label(self) -> str:
        """Fit for a file's name and an address."""
        is_fit = re.fullmatch(r"[\w.+-]{0,59}\w", self.given, re.ASCII)
        return self.given if is_fit else self.commit[:10]

    @cached_property
    def blobs(self) -> dict[str, dict[str, str]]:
        """The ids of its records, by proof and then by machine."""
        folder = posixpath.normpath(posixpath.join(self.proofs_folder, RECORDED)) + "/"
        command = ("--literal-pathspecs", "ls-tree", "-r", "-z", self.commit, "--", folder)
        found: dict[str, dict[str, str]] = {}
        for entry in (git.output(self._project.root, *command) or b"").split(b"\0")[:-1]:
            facts, _, path = os.fsdecode(entry).partition("\t")
            machine, _, file = composed(path.removeprefix(folder)).partition("/")
            if file.endswith(".json") and not machine.startswith("."):
                found.setdefault(file.removesuffix(".json"), {})[machine] = facts.split()[2]
        return found

    def records(self, *names: str) -> dict[str, dict[str, Record]]:
        """By proof and then by machine."""
        wanted = [name for name in names if name not in self._records]
        stored = contents(self._project.root, (b for n in wanted for b in self.blobs[n].values()))
        for name in wanted:
            self._records[name] = {
                machine: self._loaded(name, machine, stored.get(blob))
                for machine, blob in self.blobs[name].items()
            }
        return {name: self._records[name] for name in names}

    def files(self, *names: str) -> dict[str, bytes]:
        """Those that it has of these paths from the proofs folder."""
        paths = {n: posixpath.normpath(posixpath.join(self.proofs_folder, n)) for n in names}
        found = self._from_the_root(*paths.values())
        return {name: found[path] for name, path in paths.items() if path in found}

    @cached_property
    def proofs_folder(self) -> str:
        """From the project's root."""
        today = Path(os.path.relpath(self._project.proofs_dir, self._project.root)).as_posix()
        if not self._options:
            return today
        named = (options.get("proofs_dir") for options in self._options.values())
        folder = next((it for it in named if isinstance(it, str)), "proofs")
        return today if os.path.isabs(folder) else folder

    def table(self, name: str) -> Table | None:
        with suppress(ProofpressError):
            return next((it for it in gather_tables(self._options) if it.name == name), None)
        return None

    @cached_property
    def _options(self) -> dict[str, dict[str, Any]]:
        """Ours in each config file, by its name. Nothing, if one of them cannot be read."""
        from proofpress.project.site_config import read_site_config  # slow to import

        files = self._from_the_root(OWN_CONFIG, PYPROJECT, *SITE_CONFIGS)
        with tempfile.TemporaryDirectory() as folder, suppress(ProofpressError):
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            options = toml_tables(Path(folder))
            site = next((name for name in SITE_CONFIGS if name in files), None)
            if site and (plugin := read_site_config(Path(folder, site)).plugin("proofpress")):
                options[site] = plugin.options
            return options
        return {}

    def _from_the_root(self, *paths: str) -> dict[str, bytes]:
        found = contents(self._project.root, (f"{self.commit}:./{path}" for path in paths))
        return {name.partition(":./")[2]: content for name, content in found.items()}

    def _loaded(self, name: str, machine: str, content: bytes | None) -> Record:
        try:
            if content is None:
                raise ProofpressError("this clone lacks its content")
            return format.load(content)
        except ProofpressError as error:
            is_newer = isinstance(error, format.NewerFormatError)
            raise ProofpressError(
                f"{self.proofs_folder}/{RECORDED}/{machine}/{name}.json cannot be read at "
                f"{self.given!r} ({error}). "
                + ("Upgrade proofpress." if is_newer else "Name another revision.")
            ) from None

    def _why_unknown(self) -> str:
        root = self._project.root
        if cause := why_git_cannot_be_read(root):
            return f"at={self.given!r} reads git, and {cause}"
        if is_shallow(root):
            return f"this clone is shallow, and lacks the revision {self.given!r}. {git.DEEPEN}"
        listing = ("for-each-ref", "--format=%(refname:short)", "refs/tags", "refs/heads")
        known = os.fsdecode(git.output(root, *listing) or b"").split()
        return (
            f"git knows no revision {self.given!r}. {suggest(self.given, known, 'tags and branches')} "
            "If it is new, run `git fetch --tags`, or push it from where it was made."
        )
