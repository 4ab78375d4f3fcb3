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
from proofpress.running.collector import InputCollector
from proofpress.running.job import CancelledError, Job, ProofFailedError
from proofpress.running.languages import LANGUAGES
from proofpress.running.launch import Launch
from proofpress.running.locks import Locks
from proofpress.running.output import plain_lines
from proofpress.running.processes import (
    Capture,
    Ending,
    Scratch,
    supervise,
)
from proofpress.running.revision import revision
from proofpress.running.scrubber import Scrubber
from proofpress.running.timing import LoadMeter, most_typical
from proofpress.running.workspace import Workspace

MOST_SAVED_MB = 100


@dataclass(frozen=True)
class _Attempt:
    run: Run
    stderr: str
    files: dict[str, bytes]


class Executor:
    """Runs jobs on this machine, each in a workspace, and makes their records."""

    def __init__(self, project: Project, locks: Locks) -> None:
        self._project, self._locks = project, locks
        self._scratch = Scratch()
        self._launchers = {name: make(self._scratch) for name, make in LANGUAGES.items()}
        self._idle: list[Workspace] = []
        self._made = 0
        self._lock = threading.Lock()

    def close(self) -> None:
        for launcher in self._launchers.values():
            launcher.close()
        self._scratch.close()

    def warm_up(
        self, preload: tuple[str, ...], packages: Packages, language: str = "python"
    ) -> None:
        """Gets ready, in the background, for jobs that begin by loading these."""
        self._launchers[language].warm_up(preload, packages)

    def execute(self, job: Job, packages: Packages, preload: tuple[str, ...] = ()) -> Record:
        settings = job.script.settings
        with self._locks.machine(settings.timing, job.cancelled), self._workspace() as workspace:
            probe = Probe(self._project, revision(), packages)
            collector = InputCollector(job, workspace, probe)
            meter = LoadMeter() if settings.timing else None
            attempts = [
                self._attempt(job, workspace, collector, probe, preload)
                for _ in range(settings.repeat)
            ]
            busy = meter is not None and meter.was_busy()
        runs = tuple(attempt.run for attempt in attempts)
        typical = most_typical(runs) if len(runs) > 1 else 0
        return Record(
            proof=job.script.name,
            date=datetime.now(UTC).isoformat(timespec="seconds"),
            machine=replace(this_machine(), gpu=gpu_name() if "cuda" in settings.needs else ""),
            packages=self._launchers[job.language].versions(job, probe),
            inputs=collector.inputs,
            runs=runs,
            typical=typical,
            stderr=attempts[typical].stderr,
            files=attempts[typical].files,
            sources=collector.sources,
            busy=busy,
            remeasured=job.remeasure,
        )

    @contextmanager
    def _workspace(self) -> Iterator[Workspace]:
        with self._lock:
            if not self._idle:
                self._made += 1
                self._idle.append(Workspace(self._project, self._scratch.path / str(self._made)))
            workspace = self._idle.pop()
        try:
            yield workspace
        finally:
            self._idle.append(workspace)

    def _timeout(self, job: Job) -> float:
        return job.script.settings.timeout or self._project.timeout

    def _attempt(
        self,
        job: Job,
        workspace: Workspace,
        collector: InputCollector,
        probe: Probe,
        preload: tuple[str, ...],
    ) -> _Attempt:
        script = job.script
        placed = {
            script.beside(name): content
            for record in job.upstream.values()
            for name, content in record.files.items()
            if not script.beside(name).startswith("../")
        }
        placed[script.path] = script.content
        workspace.reset(placed)
        trace, stdin = workspace.home / "trace", workspace.home / "stdin"
        trace.write_bytes(b"")
        stdin.write_text("".join(r.run.text for r in job.upstream.values()), encoding="utf-8")
        out, err = (Capture(self._project.max_output_mb * 1e6) for _ in range(2))
        streams = (os.open(stdin, os.O_RDONLY), out.write_end, err.write_end)
        launcher = self._launchers[job.language]
        try:
            process = launcher.start(
                Launch(job, workspace, probe, streams, trace, self._timeout(job), preload)
            )
        finally:
            for descriptor in streams:
                os.close(descriptor)
        ending = supervise(
            process, [out, err], self._scratch, workspace.temp, self._timeout(job), job.cancelled
        )
        if job.cancelled.is_set():
            raise CancelledError

        footprints = workspace.footprints()
        collector.add_run(trace, footprints, set(placed))
        collector.add(*launcher.implied_inputs(job, collector.inputs))
        scrub = Scrubber(self._project, workspace, job.code.text)
        stderr = scrub.text("\n".join(line.text for line in plain_lines(err.ends())))
        saved = {name: workspace.proofs / name for name in sorted(footprints.written)}
        cause = self._cause(job, ending, out.overflowed or err.overflowed, saved)
        if cause:
            last = scrub.text("\n".join(line.text for line in plain_lines(out.ends())[-8:]))
            message = f"{self._project.shown(script.path)} {cause}"
            message += _quote("Its last output", last) + _quote("Its standard error", stderr)
            raise ProofFailedError(message, collector.inputs)
        lines = (Line(scrub.text(text), number) for text, number in plain_lines(bytes(out.content)))
        files = {
            os.path.relpath(path, workspace.proofs / script.folder).replace(
                os.sep, "/"
            ): scrub.file(name, path.read_bytes())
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


def _quote(title: str, text: str) -> str:
    lines = [line[:300] for line in text.splitlines()[-40:]]
    return f"\n{title}:\n" + "\n".join(f"    {line}" for line in lines) if lines else ""
