"""Starts a Python proof: forked from a waiting interpreter if it can be, or else in a new one."""

import re
from collections.abc import Iterable, Iterator

from proofpress.records.inputs import Probe
from proofpress.records.packages import Packages
from proofpress.running.job import Environment, Job
from proofpress.running.launch import Launch
from proofpress.running.processes import Process, Scratch
from proofpress.running.python.interpreter import start_interpreter
from proofpress.running.python.warm import Preload, Zygote, Zygotes

_ASKS_VERSIONS = re.compile(r"importlib[._]metadata|importlib import .*metadata|pkg_resources")


class PythonLauncher:
    """The launcher for `*.py` scripts."""

    def __init__(self, scratch: Scratch) -> None:
        self._zygotes = Zygotes(scratch)

    def start(self, launch: Launch) -> Process:
        local_modules = launch.probe.modules_beside(launch.job.script.name)
        order = {
            "script": str(launch.script),
            "trace": str(launch.trace),
            "shadows": [],
            "environ": launch.variables,
            "levels": list(map(str, launch.workspace.levels)),
        }
        zygote = self._zygote(launch, local_modules)
        if zygote and (fork := zygote.fork(order, launch.streams)):
            return fork
        stdin, stdout, stderr = launch.streams
        return start_interpreter(
            launch.job.environment.python,
            order | {"shadows": sorted(local_modules)},
            launch.variables,
            launch.job.environment.unset,
            cwd=launch.script.parent,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
        )

    def warm_up(self, preload: Preload, packages: Packages) -> None:
        self._zygotes.get(preload, packages.signature)

    def implied_inputs(self, job: Job, seen: Iterable[str]) -> Iterator[str]:
        modules = {f"module:{name}" for name in job.code.imports}
        yield from sorted(modules)
        if _ASKS_VERSIONS.search(job.code.text):
            yield "packages:"
        if "module:matplotlib" in modules.union(seen):
            yield f"file:{job.script.beside('matplotlibrc')}"

    def versions(self, job: Job, probe: Probe) -> dict[str, str]:
        found: dict[str, str] = {}
        for name in job.code.imports - probe.modules_beside(job.script.name):
            found |= probe.packages.versions(name)
        return found

    def close(self) -> None:
        self._zygotes.close()

    def _zygote(self, launch: Launch, local_modules: set[str]) -> Zygote | None:
        # Waiting interpreters have imported their packages in the build's own environment.
        if not launch.preload or launch.job.environment != Environment():
            return None
        zygote = self._zygotes.get(launch.preload, launch.probe.packages.signature)
        return zygote if zygote.suits(local_modules, launch.job.cancelled, launch.timeout) else None
