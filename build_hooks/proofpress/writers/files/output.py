"""A rendered file on the disk, and the checksums that tell our work from a person's.

A comment in the file holds two. One is of the whole file, and shows an edit. The other leaves out
when and where it was measured, so that a run that gives the same numbers changes nothing. A picture
has its checksum in its name.
"""

import difflib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of, unwritable, write_atomically

SEAL = "proofpress checksum:"  # a writer puts this in a comment, ahead of all that scripts printed
_SEALED = re.compile(rf"{SEAL} (?P<whole>[0-9a-f]{{16}})-(?P<gist>[0-9a-f]{{16}})")
_PICTURE = re.compile(r".*\.(?P<checksum>[0-9a-f]{10})\.\w+")
_MOST_LINES_SHOWN, _LONGEST_SHOWN = 20, 160


@dataclass(frozen=True)
class Rendered:
    """A file's text in three parts, and its pictures by `picture_name`."""

    head: str
    circumstances: str  # what may differ between two runs that give the same numbers
    tail: str
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def gist(self) -> str:
        return digest_of(self.head + self.tail)[:16]

    @property
    def text(self) -> str:
        text = self.head + self.circumstances + self.tail
        return text.replace(SEAL, f"{SEAL} {_checksum(text)}-{self.gist}", 1)


@dataclass(frozen=True)
class Output:
    """Where a rendered file goes."""

    file: Path
    shown: str  # as messages give it
    source: str  # likewise
    folder: Path | None  # of its pictures

    def must_be_ours(self, source_text: str) -> None:
        """Raises if writing it would lose somebody's work."""
        text = self._text()
        if not text.strip() or _tidy(text) == _tidy(source_text) or is_intact(text):
            return
        if _SEALED.search(text):
            raise ProofpressError(
                f"{self.shown} was edited after proofpress wrote it, so it was left as it is. Move "
                f"the edit to {self.source}, delete {self.shown}, and render again."
            )
        raise ProofpressError(
            f"{self.shown} has no checksum of ours, so it was written or edited by hand, and was "
            f"left as it is. Move what you want to keep to {self.source}, delete {self.shown}, "
            "and render again; or name another file after -o."
        )

    def changes(self, rendered: Rendered) -> list[str]:
        """What `write` would do, in words."""
        found = []
        if not self._is_current(rendered):
            exists = self.file.exists()
            found.append(f"{self.shown} would {'change:' if exists else 'be written.'}")
            found += _differences(self._text(), rendered.text) if exists else []
        new, stale = self._pictures(rendered)
        found += [f"{self._shown(file)} would be written." for file in new]
        return found + [f"{self._shown(file)} would be removed." for file in stale]

    def write(self, rendered: Rendered) -> None:
        """Old pictures go last, so that the file has all of its own at every moment."""
        new, stale = self._pictures(rendered)
        try:
            for file in new:
                write_atomically(file, rendered.pictures[file.name])
            if not self._is_current(rendered):
                self._replace(rendered.text)
        except ProofpressError:
            _remove(new)
            raise
        _remove(stale)

    def _replace(self, text: str) -> None:
        real = self.file.resolve()  # a link stays a link
        had_crlf = real.exists() and b"\r\n" in real.read_bytes()
        mode = real.stat().st_mode if real.exists() else None
        write_atomically(real, text.replace("\n", "\r\n" if had_crlf else "\n").encode())
        if mode is not None:
            with suppress(OSError):
                real.chmod(mode)

    def _is_current(self, rendered: Rendered) -> bool:
        seal = _SEALED.search(self._text())
        return seal is not None and seal["gist"] == rendered.gist

    def _text(self) -> str:
        try:
            return self.file.read_text(encoding="utf-8-sig", errors="replace")
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise unwritable(Path(self.shown), error) from None

    def _pictures(self, rendered: Rendered) -> tuple[list[Path], list[Path]]:
        """Those that are missing, and those of ours that are no longer used."""
        if self.folder is None:
            return [], []
        ours = set(filter(_is_our_picture, self.folder.glob("*")))
        wanted = [self.folder / name for name in rendered.pictures]
        for file in wanted:
            if file not in ours and file.exists():
                raise ProofpressError(
                    f"{self._shown(file)} was edited after proofpress wrote it, so it was left as "
                    "it is. Move or delete it, and render again."
                )
        return [file for file in wanted if file not in ours], sorted(ours.difference(wanted))

    def _shown(self, picture: Path) -> str:
        return (Path(self.shown).parent / picture.parent.name / picture.name).as_posix()


def is_intact(text: str) -> bool:
    """Whether we wrote this text, and nobody has changed it since."""
    seal = _SEALED.search(text)
    return seal is not None and seal["whole"] == _checksum(_SEALED.sub(SEAL, text, 1))


def picture_name(stem: str, suffix: str, content: bytes) -> str:
    return f"{stem}.{_picture_checksum(suffix, content)}{suffix}"


def _is_our_picture(file: Path) -> bool:
    named = _PICTURE.fullmatch(file.name)
    try:
        return bool(named and named[1] == _picture_checksum(file.suffix, file.read_bytes()))
    except OSError:
        return False


def _picture_checksum(suffix: str, content: bytes) -> str:
    is_text = suffix == ".svg"
    return digest_of(_tidy(content.decode("utf-8-sig", "replace")) if is_text else content)[:10]


def _checksum(text: str) -> str:
    return digest_of(_tidy(text))[:16]


def _tidy(text: str) -> str:
    """Without what git and editors change unasked: line endings, and the spaces before them."""
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


def _differences(old: str, new: str) -> list[str]:
    before, after = (_SEALED.sub(SEAL, text, 1).split("\n") for text in (old, new))
    diff = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
    lines = [f"  {line[:_LONGEST_SHOWN]}" for line in diff if not line.startswith("@@")]
    return lines[:_MOST_LINES_SHOWN] + ["  …"] * (len(lines) > _MOST_LINES_SHOWN)


def _remove(pictures: list[Path]) -> None:
    for file in pictures:
        with suppress(OSError):
            file.unlink(missing_ok=True)
            file.parent.rmdir()  # only if it is empty
