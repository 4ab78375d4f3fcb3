"""The links that stand for what lies around `proofs/`, as other programs meet them."""

import os
from collections.abc import Mapping
from contextlib import suppress

from .notes import Notes
from .seccomp import CALLS, Request

_AT_SYMLINK_NOFOLLOW = 0x100
# These take a link for what it is, unless a flag says otherwise.
_ASK_ABOUT_EACH = {"find", "du", "tar", "bsdtar", "rsync"}
_GO_BY_LISTINGS = {"find", "grep", "rg", "ag", "fd", "fdfind", "tree", "tokei", "scc"}
# These list a folder only for its names, or follow links.
_UNHARMED = {"sh", "dash", "bash", "zsh", "ls", "make", "gmake", "git", "zip", *_ASK_ABOUT_EACH}


class Links:
    """Keeps the links in step with the real folders, and notes a program that one misleads."""

    def __init__(self, levels: Mapping[str, str], notes: Notes) -> None:
        """`levels` has each folder of links, with the real folder that it stands for."""
        self._levels, self._notes = levels, notes
        self._standing_for = {real: level for level, real in levels.items()}
        self._has_met_any = False

    def making(self, path: str) -> None:
        """Call it before a name is made. One made in a real folder, through a link, gets a link."""
        folder, name = os.path.split(path)
        with suppress(OSError):
            if folder in self._levels:
                if os.path.islink(path) and not os.path.exists(path):
                    os.unlink(path)  # what it stood for has been removed
            elif (level := self._standing_for.get(folder)) and not os.path.lexists(path):
                os.symlink(path, os.path.join(level, name))

    def asking(self, path: str, request: Request) -> None:
        call = request.call
        flags = 0 if call.flags is None else request.arguments[call.flags]
        if (flags & _AT_SYMLINK_NOFOLLOW or call == CALLS["lstat"]) and self._is_link(path):
            program = _program(request)
            is_harmless = program == "find" and (not os.path.isdir(path) or _is_shallow(request))
            is_measured = program == "stat" and os.path.isfile(path)
            if is_measured or (program in _ASK_ABOUT_EACH and not is_harmless):
                self._note("met link", request, self._real(path))

    def opening(self, path: str, flags: int, request: Request) -> None:
        if path in self._levels and flags & os.O_DIRECTORY and not flags & os.O_PATH:
            program = _program(request)
            if program in _GO_BY_LISTINGS and not _is_shallow(request):
                self._note("met link", request, self._levels[path])
            elif program in _GO_BY_LISTINGS or program not in _UNHARMED:
                self._note("listed links", request, self._levels[path])
        if not self._has_met_any:
            return
        for level, real in self._levels.items():
            link = os.path.join(level, path[len(level) + 1 :].partition("/")[0])
            if path.startswith(f"{level}/") and os.path.islink(link):
                self._note("passed link", request, self._real(link))
                self._note("passed link", request, real)

    def _note(self, fact: str, request: Request, real: str) -> None:
        """A command is told from the next by its arguments, which its threads share."""
        self._has_met_any = True
        self._notes.fact(fact, f"{_program(request)} {hash(_arguments(request))} {real}")

    def _is_link(self, path: str) -> bool:
        return os.path.dirname(path) in self._levels and os.path.islink(path)

    def _real(self, link: str) -> str:
        level, name = os.path.split(link)
        return os.path.join(self._levels[level], name)


def _program(request: Request) -> str:
    return os.path.basename(os.readlink(f"/proc/{request.thread}/exe"))


def _arguments(request: Request) -> bytes:
    with open(f"/proc/{request.thread}/cmdline", "rb") as command:
        return command.read()


def _is_shallow(request: Request) -> bool:
    return b"\0-maxdepth\x001\0" in _arguments(request)
