"""An isolated proof's inputs: its dependencies stand for its environment, which may be deleted."""

import os
import posixpath
from pathlib import Path

from proofpress.records.inputs import Probe
from proofpress.records.kinds import Kind, split
from proofpress.running.collector import InputCollector
from proofpress.running.job import Isolation
from proofpress.running.launch import Launch
from proofpress.running.trace import Fact


def isolated_inputs(
    inputs: dict[str, str], launch: Launch, collector: InputCollector
) -> dict[str, str]:
    """Those of a run's inputs that hold outside its environment, and the sources of that."""
    isolation, probe = launch.job.environment.isolation, launch.probe
    if isolation is None:
        return inputs
    if _used_the_builds_packages(collector, probe):
        collector.objections.append(
            "is isolated, but started a program from the environment that the site is built in. "
            "Add that program's package to `dependencies`."
        )
    inside = probe.packages.in_folder(isolation.site_packages).index
    modules = [name for kind, name in map(split, inputs) if kind == Kind.MODULE and name in inside]
    kept = dict(isolation.sources)
    for key, state in inputs.items():
        kind, subject = split(key)
        if kind == Kind.SHADOWS:  # it knows the names of the build's packages alone
            for module in modules:
                for ending in (".py", "/__init__.py"):
                    rival = Kind.EXISTS.of(posixpath.normpath(f"{subject}/{module}{ending}"))
                    kept[rival] = probe.state(rival, "")
        if not _is_of_an_environment(kind, subject, state, isolation):
            kept[key] = state
    return kept


def _used_the_builds_packages(collector: InputCollector, probe: Probe) -> bool:
    opened = map(os.path.split, collector.trace.subjects(Fact.IMPORTED))
    return any(
        top != "proofpress" and probe.packages.covers(os.path.realpath(folder))
        for folder, top in opened
    )


def _is_of_an_environment(kind: str, subject: str, state: str, isolation: Isolation) -> bool:
    if kind == Kind.MODULE:
        return state != "local"
    if kind == Kind.PACKAGES and not subject:
        return True
    if kind == Kind.PROGRAM and os.path.exists(Path(isolation.programs, subject)):
        return not os.path.isabs(subject) or Path(subject).is_relative_to(isolation.prefix)
    return Path(subject).is_relative_to(isolation.prefix)
