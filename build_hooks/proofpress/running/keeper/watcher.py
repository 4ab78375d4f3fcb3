"""Turns the system calls of a proof's processes into notes in its trace."""

import ctypes
import errno
import os
import re
import struct
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .links import Links
from .notes import FOLDER, Notes, actions_of_opening, look
from .seccomp import Request

_AT_FDCWD = -100
_LONGEST_PATH = 4096
_SA_RESTART, _SIG_IGN = 0x10000000, 1
_SIGACTION = struct.Struct("QQ")  # how the kernel's struct begins: the handler, and its flags
_IN_PACKAGE = re.compile(
    r"""(?P<folder> .*? / (?:site|dist)-packages )
        (?: $ | / (?:__pycache__/)? (?P<top> [^/]* ) )""",
    re.VERBOSE,
)
_STANDARD_LIBRARY = re.compile(r"/lib(?:64)?/python3\.?\d+t?(?:$|/|\.zip)")


class Watcher:
    """Notes what a process tree reads, lists, asks about, starts and changes."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.notes = Notes(settings["trace"])
        self._system = tuple(settings["system"])  # folders that hold no inputs,
        self._project = tuple(settings["project"])  # unless the project lies in one
        self._temp = settings["temp"]
        self._links = Links(settings.get("levels", {}), self.notes)
        self._last_asked: dict[int, str] = {}

    def see(self, request: Request) -> int:
        """Gives the error with which the call must fail, or 0."""
        try:
            return self._see(request)
        except PermissionError:
            self.notes.fact("hidden")  # such as a program that forbids debuggers
        except (OSError, OverflowError):
            pass  # a bad address or descriptor fails the call too, or its caller is gone
        return 0

    def _see(self, request: Request) -> int:
        call = request.call
        if call.purpose == "handle":
            _restart_after_handler(request)
            return 0
        path = self._path(request, call.path)
        follows_question = self._last_asked.pop(request.thread, None) == path
        if call.purpose == "start":
            self.notes.access("start", path, "program")
        elif not self._matters(path, request):
            pass
        elif call.purpose == "ask":
            self._last_asked[request.thread] = path
            self.notes.access("ask", path, by := _who(request))
            if by == "program":
                self._links.asking(path, request)
        elif call.purpose in ("enter", "follow"):
            self.notes.access("follow", path, _who(request))
        elif call.purpose in ("open", "open how"):
            flags, by = _flags(request), _who(request)
            if flags & os.O_CREAT:
                self._links.making(path)
            if by == "program":
                self._links.opening(path, flags, request)
            return self._opening(path, flags, by, follows_question)
        else:
            self._changing(path, request)
        return 0

    def _opening(self, path: str, flags: int, by: str, follows_question: bool) -> int:
        if flags & os.O_TMPFILE == os.O_TMPFILE:
            return 0
        if flags & (os.O_PATH | os.O_DIRECTORY) or look(path) == FOLDER:
            self.notes.access("follow", path, by)  # other paths may start at this descriptor
        if flags & os.O_PATH:
            self.notes.access("ask", path, by)
        elif flags & os.O_DIRECTORY or (by == "program" and look(path) == FOLDER):
            # Python's `import` asks about a folder, and at once lists it.
            self.notes.access("search" if by == "python" and follows_question else "list", path, by)
        elif path.endswith(".pyc") and actions_of_opening(flags) == ("read",) and by == "python":
            return self._reading_bytecode(path)
        else:
            if flags & (os.O_TRUNC | os.O_APPEND):
                self.notes.fact("emptied" if flags & os.O_TRUNC else "appended", path)
            for action in actions_of_opening(flags):
                self.notes.access(action, path, by)
        return 0

    def _reading_bytecode(self, path: str) -> int:
        """Python trusts bytecode by its source's size and second, so an edit can hide behind it."""
        folder, name = os.path.split(path)
        if name.count(".") == 1:
            self.notes.access("read", path, "python")  # a module that comes with no source
            return 0
        source = os.path.join(os.path.dirname(folder), name.partition(".")[0] + ".py")
        if os.path.basename(folder) == "__pycache__" and os.path.isfile(source):
            self.notes.access("read", source, "python")
            with suppress(OSError):
                if os.stat(path).st_mtime_ns > os.stat(source).st_ctime_ns:
                    return 0
                os.unlink(path)  # or a timed run, which nothing watches, would load it
        return errno.ENOENT

    def _changing(self, path: str, request: Request) -> None:
        call, by = request.call, _who(request)
        if call.purpose in ("create", "make"):
            self._links.making(path)
        exists = os.path.lexists(path)
        if call.purpose == "create" or (call.purpose == "make" and not exists):
            self.notes.access("create", path, by)
        elif call.purpose == "change" and exists:
            self.notes.access("write", path, by)
        elif call.purpose == "change":
            self.notes.fact("emptied", path)
        elif call.purpose in ("move", "link"):
            self.notes.access("read", path, by)
            self.notes.access("write" if call.purpose == "move" else "update", path, by)
            target = self._path(request, 3 if call.at else 1)
            self._links.making(target)
            self.notes.access("create", target, by)

    def _matters(self, path: str, request: Request) -> bool:
        """Whether the path can be an input. Of an installed package, only the name is noted."""
        if "-packages" in path and (package := _IN_PACKAGE.match(path)):
            if request.call.purpose not in ("ask", "follow") and not request.is_native:
                fact = "imported" if _who(request) == "python" else "package"
                self.notes.fact(fact, f"{package['folder']}/{package['top'] or ''}")
            return False
        if _STANDARD_LIBRARY.search(path):
            return False
        if path.startswith(self._system) and not path.startswith(self._project):
            # A shell finds a command by asking for it along PATH.
            return request.call.purpose == "ask" and os.path.dirname(path).endswith("bin")
        return True

    def _path(self, request: Request, index: int) -> str:
        given = os.fsdecode(_memory(request, index, _LONGEST_PATH).partition(b"\0")[0])
        if not given.startswith("/"):
            folder = _AT_FDCWD
            if request.call.at:
                folder = ctypes.c_int(request.arguments[index - 1]).value
            link = "cwd" if folder == _AT_FDCWD else f"fd/{folder}"
            given = os.path.join(os.readlink(f"/proc/{request.thread}/{link}"), given)
            if not given.startswith("/"):
                raise NotADirectoryError  # a pipe or a socket
        path = os.path.normpath(given)
        if path.startswith(self._temp):
            return os.path.realpath(given)  # a link there may be gone before the trace is read
        if "/../" in given and "-packages/" not in path:
            real = os.path.realpath(given)
            return path if real == os.path.realpath(path) else real  # `..` after a link
        return path


def _memory(request: Request, index: int, size: int) -> bytes:
    """What an argument points at. It may be less than `size`, at the end of a mapping."""
    memory = os.open(f"/proc/{request.thread}/mem", os.O_RDONLY)
    try:
        return os.pread(memory, size, request.arguments[index])
    finally:
        os.close(memory)


def _restart_after_handler(request: Request) -> None:
    """Adds SA_RESTART to a SIGCHLD handler that is being set.

    A signal fails a held call with EINTR, which no program expects of `stat`. Without this, a
    shell whose background job ends at that moment finds that `test -d /` is false.
    """
    if address := request.arguments[1]:
        handler, flags = _SIGACTION.unpack(_memory(request, 1, _SIGACTION.size).ljust(16))
        if handler > _SIG_IGN and not flags & _SA_RESTART:
            memory = os.open(f"/proc/{request.thread}/mem", os.O_WRONLY)
            try:
                os.pwrite(memory, _SIGACTION.pack(handler, flags | _SA_RESTART), address)
            finally:
                os.close(memory)


def _flags(request: Request) -> int:
    index = request.call.flags
    assert index is not None
    if request.call.purpose == "open how":
        return int.from_bytes(_memory(request, index, 8), "little")
    return request.arguments[index]


def _who(request: Request) -> str:
    if request.is_native:
        return "native"
    program = os.path.basename(os.readlink(f"/proc/{request.thread}/exe"))
    if program.startswith(("python", "pypy")):
        return "python"
    return "git" if program == "git" else "program"
