"""Runs one job and makes its record."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from proofpress.project.project import Project
from proofpress.records.inputs import Probe
from proofpress.records.machine import gpu_name, this_machine
from proofpress.records.packages import Packages
from proofpress.records.record import Line, Record, Run
from proofpress.running.job import CancelledError, Job, ProofFailedError
from proofpress.running.locks import Locks
from proofpress.running.output import plain_lines
from proofpress.running.processes import (
    Capture,
    Ending,
    Process,
    Scratch,
    start_interpreter,
    supervise,
)
from proofpress.running.python.warm import Preload, Zygote, Zygotes
from proofpress.running.revision import revision
from proofpress.running.sandbox import Sandbox
from proofpress.running.scrubber import Scrubber
from proofpress.running.timing import LoadMeter, most_typical
from proofpress.running.usage import Usage

MOST_SAVED_MB = 100


@dataclass(frozen=True)
class _Attempt:
    run: Run
    stderr: str
    files: dict[str, bytes]


class Executor:
    def __init__(self, project: Project, locks: Locks) -> None:
        self._project, self._locks = project, locks
        self._scratch = Scratch()
        self.zygotes = Zygotes(self._scratch)
        self._idle: list[Sandbox] = []
        self._made = 0
        self._lock = threading.Lock()

    def close(self) -> None:
        self.zygotes.close()
        self._scratch.close()

    def execute(self, job: Job, packages: Packages, preload: Preload = ()) -> Record:
        settings = job.script.settings
        with self._locks.machine(settings.timing, job.cancelled), self._sandbox() as sandbox:
            zygote = self.zygotes.get(preload, packages.signature) if preload else None
            usage = Usage(job, sandbox, probe := Probe(self._project, revision(), packages))
            neighbours = probe.modules_beside(job.script.name)
            imported = {
                k: v
                for name in job.code.imports - neighbours
                for k, v in packages.versions(name).items()
            }
            if zygote and not zygote.suits(neighbours, job.cancelled, self._timeout(job)):
                zygote = None
            shadows = [] if zygote else sorted(neighbours)
            meter = LoadMeter() if settings.timing else None
            attempts = [
                self._attempt(job, sandbox, usage, zygote, shadows) for _ in range(settings.repeat)
            ]
            busy = meter is not None and meter.was_busy()
        runs = tuple(attempt.run for attempt in attempts)
        typical = most_typical(runs) if len(runs) > 1 else 0
        return Record(
            proof=job.script.name,
            date=datetime.now(UTC).isoformat(timespec="seconds"),
            machine=replace(this_machine(), gpu=gpu_name() if "cuda" in settings.needs else ""),
            packages=imported,
            inputs=usage.inputs,
            runs=runs,
            typical=typical,
            stderr=attempts[typical].stderr,
            files=attempts[typical].files,
            sources=usage.sources,
            busy=busy,
            remeasured=job.remeasure,
        )

    @contextmanager
    def _sandbox(self) -> Iterator[Sandbox]:
        with self._lock:
            if not self._idle:
                self._made += 1
                self._idle.append(Sandbox(self._project, self._scratch.path / str(self._made)))
            sandbox = self._idle.pop()
        try:
            yield sandbox
        finally:
            self._idle.append(sandbox)

    def _timeout(self, job: Job) -> float:
        return job.script.settings.timeout or self._project.timeout

    def _attempt(
        self, job: Job, sandbox: Sandbox, usage: Usage, zygote: Zygote | None, shadows: list[str]
    ) -> _Attempt:
        script = job.script
        placed = {
            script.beside(name): content
            for record in job.upstream.values()
            for name, content in record.files.items()
            if not script.beside(name).startswith("../")
        }
        placed[script.path] = script.content
        sandbox.reset(placed)
        trace, stdin = sandbox.home / "trace", sandbox.home / "stdin"
        trace.write_bytes(b"")
        stdin.write_text("".join(r.run.text for r in job.upstream.values()), encoding="utf-8")
        out, err = (Capture(self._project.max_output_mb * 1e6) for _ in range(2))
        streams = [os.open(stdin, os.O_RDONLY), out.write_end, err.write_end]
        try:
            process = _start(sandbox.proofs / script.path, sandbox, trace, streams, zygote, shadows)
        finally:
            for descriptor in streams:
                os.close(descriptor)
        ending = supervise(
            process, [out, err], self._scratch, sandbox.temp, self._timeout(job), job.cancelled
        )
        if job.cancelled.is_set():
            raise CancelledError

        footprints = sandbox.footprints()
        usage.add_run(trace, footprints, set(placed))
        scrub = Scrubber(self._project, sandbox, job.code.text)
        stderr = scrub.text("\n".join(line.text for line in plain_lines(err.ends())))
        saved = {name: sandbox.proofs / name for name in sorted(footprints.written)}
        cause = self._cause(job, ending, out.overflowed or err.overflowed, saved)
        if cause:
            last = scrub.text("\n".join(line.text for line in plain_lines(out.ends())[-8:]))
            message = f"{self._project.shown(script.path)} {cause}"
            message += _quote("Its last output", last) + _quote("Its standard error", stderr)
            raise ProofFailedError(message, usage.inputs)
        lines = (Line(scrub.text(text), number) for text, number in plain_lines(bytes(out.content)))
        files = {
            os.path.relpath(path, sandbox.proofs / script.folder).replace(os.sep, "/"): scrub.file(
                name, path.read_bytes()
            )
            for name, path in saved.items()
        }
        return _Attempt(Run(tuple(lines), round(ending.seconds, 3)), stderr, files)

    def _cause(self, job: Job, ending: Ending, overflowed: bool, saved: dict[str, Path]) -> str:
        if overflowed:
            return (
                f"printed more than the limit of {self._project.max_output_mb:g} MB, and was "
                "stopped. Print less, or raise the plugin's `max_output_mb`."
            )
        if ending.status is None:
            return (
                f"timed out after {self._timeout(job):g} s, and was stopped. "
                "Mend what hangs, or raise `timeout` in its header."
            )
        if ending.status < 0:
            names = {number.value: number.name for number in signal.Signals}
            name = names.get(-ending.status, "")
            return f"was killed by signal {-ending.status} ({name}). Run it by hand to see why."
        if ending.status:
            return f"failed with exit status {ending.status}."
        if sum(path.stat().st_size for path in saved.values()) > MOST_SAVED_MB * 1e6:
            return (
                f"saved more than the limit of {MOST_SAVED_MB} MB beside itself. "
                "Put scratch files in a folder from `tempfile`."
            )
        return ""


def _start(
    script: Path,
    sandbox: Sandbox,
    trace: Path,
    streams: list[int],
    zygote: Zygote | None,
    shadows: list[str],
) -> Process:
    environ = {"TMPDIR": str(sandbox.temp), "PWD": str(script.parent)}
    order = {
        "script": str(script),
        "trace": str(trace),
        "shadows": shadows,
        "environ": environ,
        "levels": list(map(str, sandbox.levels)),
    }
    stdin, stdout, stderr = streams
    return (zygote and zygote.fork(order, streams)) or start_interpreter(
        order, environ, cwd=script.parent, stdin=stdin, stdout=stdout, stderr=stderr
    )


def _quote(title: str, text: str) -> str:
    lines = [line[:300] for line in text.splitlines()[-40:]]
    return f"\n{title}:\n" + "\n".join(f"    {line}" for line in lines) if lines else ""
