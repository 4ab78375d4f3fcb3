"""Writes a run's trace, one JSON list to a line. `running.trace` reads it, and explains it."""

import json
import os
import stat
from contextlib import suppress

FOLDER, SPECIAL = "folder", "special"
# A path at one moment: None if absent, FOLDER, SPECIAL, a file's stamp, a listing's names,
# or a link's target alone in a list.
Seen = None | str | list[int] | list[str]

# Bound before a proof's tracer wraps them.
_stat, _listdir, _readlink, _open, _write = os.stat, os.listdir, os.readlink, os.open, os.write


def look(path: "str | os.PathLike[str]", listing: bool = False) -> Seen:
    """A file's stamp is its size, its two times of change, and its inode."""
    try:
        if listing:
            return sorted(_listdir(path))
        status = _stat(path)
    except (OSError, ValueError):
        return None
    if stat.S_ISREG(status.st_mode):
        return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
    return FOLDER if stat.S_ISDIR(status.st_mode) else SPECIAL


def actions_of_opening(flags: int) -> tuple[str, ...]:
    """What opening a file with these flags does to it."""
    if flags & os.O_EXCL:
        return ("write",)  # it fails on a file that is there, which stays somebody else's
    if flags & os.O_TRUNC:
        return ("create",)
    if flags & os.O_WRONLY:
        return ("write",)
    if flags & os.O_RDWR:
        return ("read", "write" if flags & os.O_APPEND else "update")
    return ("read",)


class Notes:
    """One process's additions to a trace. With no file, it notes nothing."""

    def __init__(self, file: str = "") -> None:
        self.file = file
        self._noted: set[tuple[str, ...]] = set()

    def has(self, *note: str) -> bool:
        return note in self._noted

    def fact(self, name: str, *subjects: str) -> None:
        if self._is_new(name, *subjects):
            self._append([name, *subjects])

    def access(self, action: str, path: str, by: str) -> None:
        """Call it before the access itself, so that no change can slip in unseen."""
        if action == "follow":
            self._links_on(path, by)
        elif self._is_new(action, path, by):
            self._append([action, path, by, look(path, listing=action in ("list", "search"))])

    def _links_on(self, path: str, by: str) -> None:
        """Once a path is resolved, later notes name its target and no longer show the way."""
        while path != os.path.dirname(path) and self._is_new("follow", path, by):
            with suppress(OSError, ValueError):
                target = _readlink(path).removeprefix("\\\\?\\")  # as Windows writes it
                self._append(["follow", path, by, [target]])
                self._links_on(os.path.normpath(os.path.join(os.path.dirname(path), target)), by)
            path = os.path.dirname(path)

    def _is_new(self, *note: str) -> bool:
        if not self.file or note in self._noted:
            return False
        self._noted.add(note)
        return True

    def _append(self, note: list[object]) -> None:
        # Opened each time, as a proof may close or reuse any descriptor.
        with suppress(OSError):
            descriptor = _open(self.file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
            try:
                _write(descriptor, json.dumps(note).encode() + b"\n")
            finally:
                os.close(descriptor)
