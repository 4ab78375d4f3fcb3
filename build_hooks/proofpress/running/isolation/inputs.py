"""An isolated proof's inputs: its dependencies stand for its environment, which may be deleted."""

import os
import posixpath
from pathlib import Path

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
    if _used_other_packages(isolation, launch, collector):
        collector.objections.append(
            "is isolated, but started a program that has another environment's packages. "
            "Add that program's package to `dependencies`."
        )
    inside = probe.packages.in_folder(isolation.site_packages).index
    modules = [name for kind, name in map(split, inputs) if kind == Kind.MODULE and name in inside]
    kept = dict(isolation.sources)
    for key, state in inputs.items():
        kind, subject = split(key)
        if kind == Kind.SHADOWS and not os.path.isabs(
            subject
        ):  # it knows the names of the build's packages alone
            for module in modules:
                for ending in (".py", "/__init__.py"):
                    rival = Kind.EXISTS.of(posixpath.normpath(f"{subject}/{module}{ending}"))
                    kept[rival] = probe.state(rival, "")
        if not _is_of_an_environment(kind, subject, state, isolation):
            kept[key] = state
    return kept


def _used_other_packages(isolation: Isolation, launch: Launch, collector: InputCollector) -> bool:
    """Whether it started a Python of some environment that neither we nor its own tools made."""
    own = (isolation.prefix, launch.probe.project.root, launch.workspace.temp, "~/.cache")
    allowed = [os.path.realpath(os.path.expanduser(folder)) for folder in own]
    for folder, top in map(os.path.split, collector.trace.subjects(Fact.IMPORTED)):
        real = Path(os.path.realpath(folder))
        # Every start of an interpreter, even to ask its version, loads what `.pth` files name.
        is_package = top.isidentifier() and not top.startswith("_") and top != "proofpress"
        is_other = launch.probe.packages.covers(str(real)) or not any(
            map(real.is_relative_to, allowed)
        )
        if is_package and is_other:
            return True
    return False


def _is_of_an_environment(kind: str, subject: str, state: str, isolation: Isolation) -> bool:
    if kind == Kind.MODULE:
        return state != "local"
    if kind == Kind.PACKAGES and not subject:
        return True
    if kind == Kind.PROGRAM and os.path.exists(Path(isolation.programs, subject)):
        return not os.path.isabs(subject) or Path(subject).is_relative_to(isolation.prefix)
    return Path(subject).is_relative_to(isolation.prefix)
