"""Imports packages once, then forks a process for each proof that it is sent."""

import contextlib
import gc
import importlib
import json
import os
import select
import signal
import socket
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from typing import Any

from ...keeper import keeper
from . import stdout
from .tracer import Tracer

# Generators that a new interpreter seeds from the system. `random` reseeds itself in a fork.
_RESEED: dict[str, Callable[[Any], object]] = {
    "numpy.random": lambda module: module.seed(),
    "torch": lambda module: module.default_generator.seed(),
    "sympy.core.random": lambda module: module.seed(),
}


def serve(order: dict[str, Any], tracer: Tracer) -> dict[str, Any]:
    """Returns only in a fork, with that fork's job."""
    control = socket.socket(fileno=order["control"])
    tracer.start(order["trace"])
    for name in order["preload"]:
        # `from torch import nn` asks for torch.nn, which may be a module or just a name.
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(name)
    stdout.flush()
    if threading.active_count() > 1:
        sys.exit("a preloaded package started a thread")
    tracer.survey_modules()
    tracer.survey_libraries()
    tracer.start("")
    keeper.prepare()
    # What the imports would tidy up at exit is this process's own, and slow for torch.
    for finalizer in list(getattr(weakref.finalize, "_registry", ())):
        finalizer.atexit = False
    gc.freeze()  # or a fork's first collection would copy every page
    names = {name.partition(".")[0] for name in sys.modules} | tracer.missing
    control.sendall(json.dumps(sorted(names)).encode() + b"\n")

    wake_up, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    reports: dict[int, int] = {}
    listening = [control, wake_up]
    while control in listening or reports:
        ready, _, _ = select.select(listening, [], [])
        if wake_up in ready:
            wake_up.recv(4096)
            _report_exits(reports)
        if control not in ready:
            continue
        message, descriptors, _, _ = socket.recv_fds(control, 1 << 16, 4)
        if not message:
            listening.remove(control)
            continue
        *streams, report = descriptors
        if process := os.fork():
            reports[process] = report
            for descriptor in streams:
                os.close(descriptor)
            continue
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for channel in (control, wake_up, waker):
            channel.close()
        os.setsid()
        os.write(report, b"%d\n" % os.getpid())
        for target, descriptor in enumerate(streams):
            os.dup2(descriptor, target)
        for descriptor in (*descriptors, *reports.values()):
            os.close(descriptor)
        job: dict[str, Any] = json.loads(message)
        keeper.fork_kept(job["watch"])
        _become_new(job)
        return job
    os._exit(0)


def _report_exits(reports: dict[int, int]) -> None:
    for process in list(reports):
        ended, status = os.waitpid(process, os.WNOHANG)
        if ended:
            report = reports.pop(process)
            with contextlib.suppress(OSError):
                os.write(report, b"%d\n" % os.waitstatus_to_exitcode(status))
            os.close(report)


def _become_new(job: dict[str, Any]) -> None:
    os.environ.update(job["environ"])
    tempfile.tempdir = None
    for name, reseed in _RESEED.items():
        if name in sys.modules:
            reseed(sys.modules[name])
