"""File names, which one system stores otherwise than another: in accents, case and encoding."""

import os
import unicodedata
from pathlib import Path


def composed(name: str) -> str:
    """With each accent joined to its letter. macOS may store the two apart."""
    return unicodedata.normalize("NFC", name)


def readable(name: str) -> str:
    """A name that can be shown and saved: bytes that are not UTF-8 are read as Latin-1."""
    return "".join(chr(ord(c) - 0xDC00) if "\udc80" <= c <= "\udcff" else c for c in name)


class Spellings:
    """Paths from one folder, as the disk spells them. Each folder is listed once."""

    def __init__(self, base: Path, any_case: bool = False) -> None:
        self._base, self._any_case = base, any_case
        self._listings: dict[Path, dict[str, str]] = {}

    def of(self, name: str) -> str:
        """A part that matches nothing stays as it is."""
        if name.isascii() and not self._any_case:
            return name
        folder, parts = self._base, []
        for part in name.split("/"):
            names = self._names(folder)
            parts.append(names.get(part) or names.get(self._key(part), part))
            folder = folder.parent if part == ".." else folder / parts[-1]
        return "/".join(parts)

    def _key(self, name: str) -> str:
        return composed(name).lower() if self._any_case else composed(name)

    def _names(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                names = os.listdir(folder)
            except (OSError, ValueError):
                names = []
            self._listings[folder] = {self._key(n): n for n in names} | {n: n for n in names}
        return self._listings[folder]
