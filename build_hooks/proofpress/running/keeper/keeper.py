"""Splits a process in two: a proof, and its keeper, which outlasts all that the proof starts.

The keeper is an ancestor of every such process. That lets it read their system calls where the
kernel allows only ancestors to, and makes it the parent of any that detach themselves.
"""

import array  # noqa: F401  (`send_fds` imports it, and nothing can be opened at that moment)
import os
import resource
import select
import signal
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NoReturn

from . import seccomp
from .watcher import Watcher

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_SIGNALS = {signal.SIGTERM, signal.SIGCHLD}
_KEEPER_FAILED = 125


def prepare() -> None:
    """Does ahead what each fork of this process would otherwise repeat."""
    seccomp.own_code()


def fork_kept(watch: Mapping[str, Any] | None) -> None:
    """Returns in a new child. This process exits as the child does, or on SIGTERM.

    `watch` holds the settings of a `Watcher`. With None, no system call is slowed.
    """
    prepare()
    seccomp.prctl(_PR_SET_CHILD_SUBREAPER, 1)
    ours, theirs = socket.socketpair()
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
    if proof := os.fork():
        theirs.close()
        _keep(proof, ours, watch)
    signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
    os.setsid()
    seccomp.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    with ours, theirs:
        if watch and (listener := seccomp.install()) is not None:
            socket.send_fds(theirs, [b"."], [listener])
            os.close(listener)


def _keep(proof: int, channel: socket.socket, watch: Mapping[str, Any] | None) -> NoReturn:
    status = _KEEPER_FAILED
    try:
        status = _serve(proof, channel, watch)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        try:
            _end_descendants()
        finally:
            _exit_as(status)


def _serve(proof: int, channel: socket.socket, watch: Mapping[str, Any] | None) -> int:
    """Answers held system calls until the proof ends, and gives its exit status."""
    _, descriptors, _, _ = socket.recv_fds(channel, 1, 1)
    signals, waker = os.pipe2(os.O_NONBLOCK)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    for number in _SIGNALS:
        signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)
    poll = select.poll()
    poll.register(signals, select.POLLIN)
    if watch and descriptors:
        listener, watcher = seccomp.Listener(descriptors[0]), Watcher(watch)
        watcher.notes.fact("watched")
        poll.register(listener.descriptor, select.POLLIN)
    while True:
        for descriptor, events in poll.poll():
            if descriptor == signals:
                if signal.SIGTERM in os.read(signals, 1 << 16):
                    return -signal.SIGTERM
                if (status := _reap(proof)) is not None:
                    return status
            elif not events & select.POLLIN:
                poll.unregister(descriptor)  # no process has the filter any more
            elif request := listener.receive():
                listener.answer(request, watcher.see(request))


def _reap(proof: int) -> int | None:
    """Buries the children that have ended. Gives the proof's status, if it is one of them."""
    while True:
        child, status = os.waitpid(-1, os.WNOHANG)
        if child == proof:
            return os.waitstatus_to_exitcode(status)
        if not child:
            return None


def _end_descendants() -> None:
    """Each child that dies leaves its own children to us, until there are none."""
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                killed = [child for child in _children() if _kill(child)]
                if not killed:
                    return  # what is left belongs to another user
                for child in killed:
                    os.waitpid(child, 0)


def _kill(process: int) -> bool:
    try:
        os.kill(process, signal.SIGKILL)
    except OSError:
        return False
    return True


def _children() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
            if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(name))
    return found


def _exit_as(status: int) -> NoReturn:
    if status < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status & 0xFF)
