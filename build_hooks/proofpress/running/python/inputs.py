"""What a Python proof depends on through `import`, in its own interpreter and in its children."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from proofpress.project.discovery import linked_folder
from proofpress.records.inputs import Probe
from proofpress.records.kinds import Kind, split
from proofpress.records.listings import path_of
from proofpress.records.packages import Packages, canonical
from proofpress.running.collector import InputCollector
from proofpress.running.job import Environment, Job
from proofpress.running.launch import Launch
from proofpress.running.trace import Fact, Trace
from proofpress.system import stamp

_ASKS_VERSIONS = re.compile(r"importlib[._]metadata|importlib import .*metadata|pkg_resources")
_QUOTED_PATH = re.compile(r"""["'](?P<path>\.\./[^"'\n]+)["']""")


def add_import_inputs(job: Job, collector: InputCollector, probe: Probe) -> None:
    trace = collector.trace
    collector.add(*map(Kind.MODULE.of, sorted(job.code.imports) + trace.subjects(Fact.MODULES)))
    for fact in (Fact.IMPORTED, Fact.PACKAGE):
        for folder, module in _opened(trace, fact):
            if not probe.packages.covers(folder):
                collector.add(Kind.PACKAGES.of(folder))
                continue
            if module in probe.packages.index:
                collector.add(Kind.MODULE.of(module))
            if fact is Fact.IMPORTED:  # what a child failed to import leaves no trace
                collector.add(Kind.PACKAGES.of())
    names = map(collector.name_of_folder, trace.subjects(Fact.SYS_PATH))
    collector.add(*(Kind.SHADOWS.of(name) for name in names if name))
    if linked_folder(probe.project, job.script):
        collector.add(Kind.LINK.of(job.script.path))
    if job.environment.python != Environment().python:
        collector.add(Kind.PROGRAM.of(job.environment.python))
    if _ASKS_VERSIONS.search(job.code.text):
        collector.add(Kind.PACKAGES.of())
    if Kind.MODULE.of("matplotlib") in collector.keys:
        collector.add_file(job.script.from_cwd("matplotlibrc"))


def add_files_named(launch: Launch, collector: InputCollector) -> None:
    """Where nothing watched, C code may have read any file whose path the script spells out."""
    if collector.watched:
        return
    project, script = launch.probe.project, launch.job.script
    for match in _QUOTED_PATH.finditer(launch.job.code.text):
        name = os.path.normpath(script.from_cwd(match["path"])).replace(os.sep, "/")
        path = path_of(project, name)
        # Reads beside the script show in access times. What changed may be the proof's output.
        is_elsewhere = path.is_relative_to(project.root) and name.startswith("../")
        if is_elsewhere and os.path.isfile(path) and collector.paths.is_older_than_job(path):
            collector.add_file(name, Kind.CONTENT)


def versions_used(job: Job, collector: InputCollector, probe: Probe) -> dict[str, str]:
    """The distributions that the proof's own code imports, and those that its children ran."""
    found: dict[str, str] = {}
    for name in job.code.imports - probe.modules_in(job.script.folder):
        found |= probe.packages.versions(name)
    in_parent = set(collector.trace.subjects(Fact.MODULES))
    by_folder: dict[str, set[str]] = {}
    for folder, module in _opened(collector.trace, Fact.IMPORTED):
        by_folder.setdefault(folder, set()).add(module)
    code = "\n".join([job.code.text, *collector.child_code.values()])
    words = set(re.findall(r"\w+", code))
    for folder, modules in by_folder.items():
        ours = probe.packages.covers(folder)
        packages = probe.packages if ours else probe.packages.in_folder(folder)
        found = _leading(packages, modules, in_parent if ours else set(), words) | found
    return found


def drop_stale_bytecode(job: Job, probe: Probe) -> None:
    """For children that no keeper watches: an edit in the same second hides behind a `.pyc`."""
    for key in job.replaces.inputs if job.replaces else ():
        kind, name = split(key)
        if kind in (Kind.CONTENT, Kind.DECLARED) and name.endswith(".py"):
            source = path_of(probe.project, name)
            with suppress(OSError):
                for compiled in _compiled(source):
                    if compiled.stat().st_mtime_ns <= stamp(source).changed:
                        compiled.unlink()


def _compiled(source: Path) -> list[Path]:
    cached = (source.parent / "__pycache__").iterdir()
    return [p for p in cached if p.name.startswith(f"{source.stem}.") and p.suffix == ".pyc"]


def _opened(trace: Trace, fact: Fact) -> Iterator[tuple[str, str]]:
    """Each folder of packages, with a top-level name in it, or "" where none was loaded."""
    for subject in trace.subjects(fact):
        folder, top = os.path.split(subject)
        is_metadata = top.endswith((".dist-info", ".egg-info", ".pth"))
        yield os.path.realpath(folder), "" if is_metadata else top.partition(".")[0]


def _leading(
    packages: Packages, loaded: set[str], in_parent: set[str], words: set[str]
) -> dict[str, str]:
    """Of the distributions loaded, those that the source names, and those that none requires."""
    required: set[str] = set()
    for module in loaded | in_parent:
        for name in packages.versions(module):
            required |= packages.requirements(name)
    return {
        name: version
        for module in sorted(loaded - in_parent)
        if not module.startswith("_")  # such as what a `.pth` file loads into every interpreter
        for name, version in packages.versions(module).items()
        if module in words or canonical(name) not in required
    }
