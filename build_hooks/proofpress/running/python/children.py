"""Has the Pythons that a listed proof starts mark their output with the lines of its sources."""

import marshal
import os
import re
from pathlib import Path

from proofpress.running.launch import Launch, Streams
from proofpress.running.python.startup._proofpress_marks import identity, spelling

_STARTUP = Path(os.path.abspath(__file__)).with_name("startup")
_TIMES_PROCESSES = re.compile(r"\bhyperfine\b")  # even our smallest hook would be in its numbers


def python_sources(launch: Launch) -> dict[str, int]:
    """The paths of a proof's source files, each with how many of its lines come before it."""
    script = launch.job.script
    if not script.entry:
        return {spelling(str(launch.script)): 0}
    return {
        spelling(str(path)): part.first_line - 1
        for part in (script.parts if script.own_files else ())
        if not part.cell and (part.path.endswith(".py") or "python" in part.text.partition("\n")[0])
        for given in [launch.probe.project.root / part.path]
        for path in (given, given.resolve())
    }


def variables_for_children(launch: Launch, streams: Streams) -> dict[str, str]:
    """None where no child could print from a source, so that nothing of ours is loaded there."""
    script, sources = launch.job.script, python_sources(launch)
    pipes = [identity(descriptor) for descriptor in streams[1:]]
    if script.language == "python" and not script.other_files:
        return {}
    if not (sources and launch.marks_children) or _TIMES_PROCESSES.search(launch.job.code.text):
        return {}
    if not all(pipe and pipe[1] for pipe in pipes):
        return {}  # on Windows, our pipe cannot be told from one that captures a child's output
    theirs = launch.variables.get("PYTHONPATH", os.environ.get("PYTHONPATH", ""))
    if "PYTHONPATH" in launch.job.environment.unset:
        theirs = launch.variables.get("PYTHONPATH", "")
    return {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(_STARTUP), theirs])),
        "PROOFPRESS_MARKS": marshal.dumps((pipes, sources, launch.timed), 2).hex(),
    }
