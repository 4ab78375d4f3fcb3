"""Reads old versions of a project's files out of git, with few processes."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from glob import escape
from pathlib import Path

from proofpress.errors import ProofpressError
from proofpress.project import git
from proofpress.project.files import digest_of, write_atomically
from proofpress.project.notebooks import without_outputs
from proofpress.project.project import Project
from proofpress.records.freezing import before_freezing, either_ending

LARGEST_SOUGHT = 20_000_000  # bytes
_BATCH = 64  # objects in memory at once
# Whatever the user's own settings say, a listing has one shape.
RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative")


def contents(folder: Path, objects: Iterable[str]) -> dict[str, bytes]:
    """Of those files that the repository has. Each is an id, or as in `COMMIT:./PATH`."""
    asked = [name for name in dict.fromkeys(objects) if "\n" not in name]
    answer = _cat_file(folder, "--batch", asked)
    found, place = {}, 0
    for name in asked if answer else ():
        end = answer.index(b"\n", place)
        *_, kind, size = answer[place:end].split(b" ")
        place = end + 1
        if size.isdigit():
            if kind == b"blob":
                found[name] = answer[place : place + int(size)]
            place += int(size) + 1
    return found


def is_shallow(folder: Path) -> bool:
    return (git.output(folder, "rev-parse", "--is-shallow-repository") or b"").strip() == b"true"


def raw_entries(listing: bytes) -> Iterator[tuple[str, str, str]]:
    """From a `RAW` listing: each change's commit, path and new object, which is empty if it went."""
    fields, commit = iter(listing.split(b"\0")), ""
    for field in fields:
        words = field.decode("ascii", "replace").split()
        if words and words[0].startswith(":"):
            blob = words[-2] if words[-2].strip("0") else ""
            yield commit, os.fsdecode(next(fields)), blob
        elif words:
            commit = words[0]


class OldFiles:
    """Finds files as a run read them, by their digests, in any commit."""

    def __init__(self, project: Project) -> None:
        self._project, self._kept = project, project.cache_dir / "earlier"
        self._found: dict[str, bytes | None] = {}

    def find(self, digests: Mapping[str, str]) -> dict[str, bytes]:
        """Takes digests by their files' paths, and gives the contents that it finds."""
        for digest in set(digests.values()) - self._found.keys():
            with suppress(OSError, ValueError):
                if digest_of(content := (self._kept / digest_of(digest)).read_bytes()) == digest:
                    self._found[digest] = content
        if sought := {name: d for name, d in digests.items() if d not in self._found}:
            self._found |= dict.fromkeys(sought.values())
            self._search(sought)
        found = {name: self._found[digest] for name, digest in digests.items()}
        return {name: content for name, content in found.items() if content is not None}

    def _search(self, digests: Mapping[str, str]) -> None:
        wanted, root = set(digests.values()), self._project.root
        versions = self._versions({posixpath.basename(name) for name in digests})
        while wanted and versions:
            batch, versions = versions[:_BATCH], versions[_BATCH:]
            for stored in contents(root, batch).values():
                for content in (
                    either_ending(stored) + before_freezing(stored) + _as_notebook(stored)
                ):
                    if (digest := digest_of(content)) in wanted:
                        wanted.remove(digest)
                        self._found[digest] = content
                        with suppress(ProofpressError):  # only a speed-up
                            write_atomically(self._kept / digest_of(digest), content)

    def _versions(self, file_names: set[str]) -> list[str]:
        """Of files with these names, newest first. They may have lain in any folder."""
        root = self._project.root
        if git.top_of(root) is None:
            return []
        paths = [f":(top,glob)**/{escape(name)}" for name in sorted(file_names)[:200]]
        walk = ("log", "--all", "-m", "--root", "--no-follow", "--no-show-signature", "--format=%H")
        listing = git.output(root, *walk, *RAW, "--", *paths) or b""
        staged = git.output(root, "diff", "--cached", *RAW, "--", *paths) or b""
        blobs = [*dict.fromkeys(blob for *_, blob in raw_entries(staged + listing) if blob)]
        checked = (line.split() for line in _cat_file(root, "--batch-check", blobs).splitlines())
        return [
            words[0].decode()
            for words in checked
            if words[-1].isdigit() and int(words[-1]) <= LARGEST_SOUGHT
        ]


def _as_notebook(stored: bytes) -> list[bytes]:
    """A notebook is committed with its outputs, and was read without them."""
    with suppress(ProofpressError):
        return [without_outputs(stored)] if b'"nbformat"' in stored else []
    return []


def _cat_file(folder: Path, mode: str, objects: list[str]) -> bytes:
    given = b"".join(os.fsencode(name) + b"\n" for name in objects)
    return (given and git.output(folder, "cat-file", mode, given=given)) or b""
