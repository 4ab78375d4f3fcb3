"""Explains a failure in which a file beside the script took the place of a real module."""

import sys

from proofpress.running.launch import Launch
from proofpress.running.trace import Action, Fact, Trace


def hidden_modules(launch: Launch, trace: Trace) -> str:
    """A line for each such file that the run loaded, to follow the failure's message."""
    probe, script = launch.probe, launch.job.script
    read = {access.path for access in trace.accesses if access.action is Action.READ}
    lines = []
    for name in sorted(probe.modules_in(script.folder)):
        if name in sys.builtin_module_names:
            continue  # found before any file
        if name not in sys.stdlib_module_names and name not in probe.packages.index:
            continue
        file = f"{name}.py" if (launch.script.parent / f"{name}.py").exists() else f"{name}/"
        # A module whose import raised is gone from `sys.modules`, but it was read.
        places = {launch.script.parent / file, launch.script.parent / name / "__init__.py"}
        if name in trace.subjects(Fact.MODULES) or places & {*read, launch.script}:
            kind = "standard" if name in sys.stdlib_module_names else "installed"
            lines.append(
                f"\n{probe.project.shown(script.beside(file))} hides the {kind} module `{name}`, "
                "from this script and from every library that it uses. Rename it, unless that is "
                "meant."
            )
    return "".join(lines)
