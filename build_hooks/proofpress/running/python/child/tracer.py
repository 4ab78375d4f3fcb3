"""Notes what a proof reads: files, folders, modules and environment variables.

It wraps a few functions, since an audit hook would slow the code being measured.
"""

import builtins
import io
import json
import os
import site
import sys
import weakref
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import islice
from types import FrameType
from typing import Any

from .wrap import Watched, watch

HERE = os.path.dirname(__file__) + os.sep
_SITE = tuple(
    folder + os.sep for folder in (*site.getsitepackages(), site.getusersitepackages()) if folder
)
_STDLIB = os.path.dirname(os.__file__) + os.sep
_INSTALLED = (*_SITE, _STDLIB, HERE)
_UNTRACED = (*_INSTALLED, "/proc/", "/sys/", "/dev/")
_ENVIRON_PLUMBING = {
    "os",
    "collections.abc",
    "_collections_abc",
    "posixpath",
    "ntpath",
    "collections",
    "string",
}
_PACKAGE_SCANNERS = ("importlib.metadata", "importlib_metadata", "pkg_resources")
_WRITING = os.O_WRONLY | os.O_RDWR

_stat, _open, _write = os.stat, os.open, os.write
_files: "weakref.WeakSet[Any]" = weakref.WeakSet()


def _callers() -> list[FrameType]:
    frames = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if not frame.f_code.co_filename.startswith(HERE):
            frames.append(frame)
        frame = frame.f_back
    return frames


def _is_own(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith((*_INSTALLED, "<"))


def _asked_by_own_code(frames: list[FrameType]) -> bool:
    """Whether the nearest caller outside the standard library is the proof, not a package."""
    for frame in frames:
        if frame.f_code.co_filename.startswith(_SITE):
            return False
        if _is_own(frame):
            return True
    return False


class _Opener(Watched):
    """Remembers open files, because a forked proof exits without closing them."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        file = super().__call__(*args, **kwargs)
        _files.add(file)
        return file


class Tracer:
    def __init__(self) -> None:
        self._log = ""
        self._seen: set[tuple[Any, ...]] = set()
        self._listed_keys: dict[int, str] = {}
        self._surveyed = set(sys.modules)
        self.packages: set[str] = set()
        self.own_modules: set[str] = set()
        self.missing: set[str] = set()

    def install(self) -> None:
        builtins.open = io.open = _Opener(io.open, self._opening)
        watch(io, "open_code", lambda path: self._path("file", path))
        watch(os, "open", self._os_opening)
        for name in ("listdir", "scandir"):
            watch(os, name, lambda path=".": self._path("folder", "." if path is None else path))
        for name in ("stat", "lstat", "access"):
            watch(os, name, self._statting)
        watch(
            os, "readlink", lambda path, dir_fd=None: None if dir_fd else self._path("link", path)
        )
        self._watch_environ()
        self._watch_imports()
        sys.meta_path.append(self)

    def start(self, log: str) -> None:
        self._log = log

    def survey_modules(self) -> None:
        """Looks at those imported since the last call. Before a fork, that spares every fork."""
        for name in sys.modules.keys() - self._surveyed:
            self._surveyed.add(name)
            path = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
            if isinstance(path, str) and path.startswith(_SITE):
                self.packages.add(name.partition(".")[0])
            elif isinstance(path, str) and os.path.isabs(path) and not path.startswith(_INSTALLED):
                self.own_modules.add(name)
                self._path("file", path)

    def finish(self) -> None:
        self.survey_modules()
        own = {name.partition(".")[0] for name in self.own_modules}
        self._note("modules", *sorted(self.packages | self.missing | own))

    def flush_files(self) -> None:
        for file in list(_files):
            with suppress(OSError, ValueError):
                file.flush()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        """As the last finder, it sees only imports that fail. Supplying one is a change."""
        if path is None:
            self.missing.add(name)
        importers = (f for f in _callers() if "importlib" not in f.f_code.co_filename)
        if self._log and any(map(_is_own, islice(importers, 1))):
            for folder in path or sys.path:
                for ending in (".py", "/__init__.py"):
                    self._path("stat", os.path.join(folder, name.rpartition(".")[2] + ending))

    def _note(self, *event: Any) -> None:
        if self._log and event not in self._seen:
            self._seen.add(event)
            # Opened each time, as the proof may close or reuse any descriptor.
            with suppress(OSError):
                descriptor = _open(self._log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
                _write(descriptor, json.dumps(event).encode() + b"\n")
                os.close(descriptor)

    def _path(self, kind: str, given: Any) -> None:
        if not self._log or isinstance(given, int):
            return
        try:
            path = os.path.abspath(os.fsdecode(given))
        except (TypeError, OSError):
            return  # the real call reports it
        if (kind, path) in self._seen or (path + os.sep).startswith(_UNTRACED):
            return
        if kind == "stat" and HERE.startswith(path + os.sep):
            return  # something is resolving the path of our own stack frames
        frames = _callers()
        if any(str(f.f_globals.get("__name__")).startswith(_PACKAGE_SCANNERS) for f in frames):
            return
        self._seen.add((kind, path))
        try:
            changed = _stat(path).st_ctime_ns
        except (OSError, ValueError):
            changed = None
        self._note(kind, path, _asked_by_own_code(frames), changed)

    def _opening(self, file: Any = None, mode: Any = "r", *args: Any, **kwargs: Any) -> None:
        if isinstance(mode, str):
            if "r" in mode or ("a" in mode and "+" in mode):
                self._path("file", file)
            if "r" not in mode or "+" in mode:
                self._path("write", file)

    def _os_opening(self, path: Any = None, flags: int = 0, *args: Any, **kwargs: Any) -> None:
        if kwargs.get("dir_fd") is None:
            if not flags & (os.O_WRONLY | os.O_TRUNC):
                self._path("file", path)
            if flags & _WRITING:
                self._path("write", path)

    def _statting(self, path: Any = None, *args: Any, **kwargs: Any) -> None:
        if kwargs.get("dir_fd") is None:
            self._path("stat", path)

    def _watch_environ(self) -> None:
        kind: Any = type(os.environ)
        get, iterate = kind.__getitem__, kind.__iter__

        def read_by_own_code() -> bool:
            frame: FrameType | None = sys._getframe(2)
            while frame and frame.f_globals.get("__name__") in _ENVIRON_PLUMBING:
                frame = frame.f_back
            return frame is not None and _is_own(frame)

        def getitem(environ: Any, key: Any) -> Any:
            # A copy of the whole environment reads every key, and depends on few of them.
            listed = self._listed_keys.pop(id(key), None) is key
            if not listed and isinstance(key, str | bytes) and read_by_own_code():
                self._note("env", os.fsdecode(key))
            return get(environ, key)

        def keys(environ: Any) -> Any:
            if not read_by_own_code():
                return iterate(environ)
            self._note("environ")
            listed = list(iterate(environ))
            self._listed_keys = {id(key): key for key in listed}
            return iter(listed)

        kind.__getitem__, kind.__iter__ = getitem, keys

    def _watch_imports(self) -> None:
        loader: Any = SourceFileLoader
        from_bytecode = loader.get_code

        def get_code(source: Any, name: str) -> Any:
            path = source.get_filename(name)
            if path.startswith(_INSTALLED):
                return from_bytecode(source, name)
            # Bytecode is checked by size and time alone, so it can be stale.
            self._path("file", path)
            return source.source_to_code(source.get_data(path), path)

        loader.get_code = get_code
