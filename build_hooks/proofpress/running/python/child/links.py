"""Passes off the workspace's links to the folders above `proofs/` as the real things.

`os.walk` and `Path.rglob` do not follow links, so they would find nothing there.
"""

import os
from collections.abc import Iterator
from typing import Any

from .wrap import Watched, replace

_stat = os.stat
_levels: set[str] = set()  # the folders that hold nothing but such links


def _absolute(path: Any) -> str:
    try:
        return os.path.abspath(os.fsdecode(path))
    except (TypeError, OSError):
        return ""


class _Entry:
    def __init__(self, entry: "os.DirEntry[Any]") -> None:
        self._entry, self.name, self.path = entry, entry.name, entry.path

    def __fspath__(self) -> Any:
        return self.path

    def __getattr__(self, name: str) -> Any:
        return lambda follow_symlinks=True: name != "is_symlink" and getattr(self._entry, name)()


class _Listing:
    def __init__(self, listing: Any) -> None:
        with listing:
            self._entries = iter([_Entry(entry) for entry in listing])

    def __iter__(self) -> Iterator[_Entry]:
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> "_Listing":
        return self

    def close(self, *_: object) -> None:
        self._entries = iter([])

    __exit__ = close


class _Scandir(Watched):
    def __call__(self, path: Any = None) -> Any:
        listing = super().__call__(path)
        return _Listing(listing) if _absolute("." if path is None else path) in _levels else listing


class _Stat(Watched):
    def __call__(self, path: Any, **options: Any) -> Any:
        status = super().__call__(path, **options)
        is_link = status.st_mode & 0o170000 == 0o120000
        if (
            is_link
            and options.get("dir_fd") is None
            and os.path.dirname(_absolute(path)) in _levels
        ):
            return _stat(path)
        return status


def install() -> None:
    for name, kind in (("scandir", _Scandir), ("stat", _Stat), ("lstat", _Stat)):
        replace(os, name, kind(getattr(os, name), lambda *_, **__: None))


def start(levels: list[str]) -> None:
    _levels.update(levels)
