"""Remarks on the pins in `dependencies` that the build's own environment does not meet."""

import re
from collections.abc import Iterator

from proofpress.project.script import Script
from proofpress.records.packages import Packages


def unmet_pins(script: Script, packages: Packages) -> Iterator[str]:
    """Each follows the proof's name."""
    if script.settings.isolated:
        return
    for dependency in script.settings.dependencies:
        if re.search(r"[<>=]", dependency) and (found := _instead(dependency, packages)):
            yield (
                f"asks for {dependency}, but runs in the build's environment, which has {found}. "
                "Install that, or set `isolated = true`."
            )


def _instead(dependency: str, packages: Packages) -> str:
    """What is installed in its place; nothing if the pin is met, or cannot be read."""
    from packaging.requirements import Requirement  # most proofs pin nothing

    try:
        wanted = Requirement(dependency)
        if not wanted.specifier or (wanted.marker and not wanted.marker.evaluate()):
            return ""
        if (version := packages.version_of(wanted.name)) is None:
            return f"no {wanted.name}"
        is_met = wanted.specifier.contains(version, prereleases=True)
    except ValueError:
        return ""
    return "" if is_met else f"{wanted.name} {version}"
