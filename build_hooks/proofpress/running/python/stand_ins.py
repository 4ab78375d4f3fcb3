"""Installed packages that a run did not use, as Python found other code of that name first."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from proofpress.records.packages import Packages, canonical
from proofpress.running.collector import InputCollector
from proofpress.running.launch import Launch
from proofpress.running.trace import Action, Actor, Fact, Trace

_PINNED = re.compile(r"\s*(?P<name>[\w.-]+)\s*(?:\[[^]]*\])?[^;@/]*?(?:==|~=|<)")


def stand_ins(launch: Launch, collector: InputCollector) -> dict[str, Path]:
    """By each such distribution's canonical name, the folder or file that was loaded for it."""
    isolation, packages = launch.job.environment.isolation, launch.probe.packages
    if isolation:
        packages = packages.in_folder(isolation.site_packages)
    trace = collector.trace
    installed = {Path(it).name.partition(".")[0] for it in trace.subjects(Fact.IMPORTED)}
    return {
        canonical(name): collector.original(path)
        for path in _top_level_code(trace, launch.script)
        if path.stem not in installed
        for name in packages.versions(path.stem)
        if not _is_installed_from(collector.original(path).resolve(), name, packages)
    }


def pin_objections(launch: Launch, found: dict[str, Path]) -> Iterator[str]:
    """Numbers of the checkout must not be published under the name of a release."""
    settings = launch.job.script.settings
    for dependency in settings.dependencies if settings.isolated else ():
        if (pin := _PINNED.match(dependency)) and (path := found.get(canonical(pin["name"]))):
            yield (
                f"asks for {dependency}, but Python found {launch.probe.project.shown(path)} "
                "first, and ran that. Keep its folder off the import path: look at `PYTHONPATH`, "
                "`sys.path`, pytest's `pythonpath`, and `python -m`, which adds the working folder."
            )


def _top_level_code(trace: Trace, script: Path) -> set[Path]:
    """The packages and modules that were read straight from a folder where Python looks for them."""
    ours = set(map(Path, trace.subjects(Fact.SYS_PATH)))
    childrens = {access.path for access in trace.accesses if access.action is Action.SEARCH}
    found = set()
    for access in trace.accesses:
        file = access.path
        if access.action is Action.READ and access.seen and file.suffix == ".py" and file != script:
            path = file.parent if file.stem == "__init__" else file
            if access.by is Actor.PYTHON:
                is_top = path.parent in childrens and not (path.parent / "__init__.py").exists()
            else:
                is_top = access.by in (Actor.OWN, Actor.PACKAGE) and path.parent in ours
            found.update([path] if is_top else [])
    return found


def _is_installed_from(real: Path, name: str, packages: Packages) -> bool:
    """As after `pip install -e .`, where the version is that of this very code."""
    metadata = packages.metadata_folder(name)
    if metadata is None:
        return False
    if real.parent == metadata.parent.resolve():
        return True
    with suppress(OSError, ValueError, KeyError, TypeError):
        url = urlsplit(json.loads((metadata / "direct_url.json").read_bytes())["url"])
        from urllib.request import url2pathname  # slow to import

        return url.scheme == "file" and real.is_relative_to(Path(url2pathname(url.path)).resolve())
    return False
