"""Why a listed proof's run went wrong, and what to do. Each message follows the proof's name."""

import re
from pathlib import Path

from proofpress.records.kinds import Kind
from proofpress.records.listings import LITTER
from proofpress.running.launch import AttemptFailedError, Launch
from proofpress.running.listed.tree import RealTree
from proofpress.running.processes import Ending
from proofpress.running.trace import CHANGES, Trace

_NOT_FOUND = re.compile(
    r"""(?P<name> [^\s:]+ ) :\ (?: (?:command\ )? not\ found | No\ such\ file\ or\ directory ) \s*$
      | '(?P<on_windows> [^']+ )'\ is\ not\ recognized""",
    re.VERBOSE | re.MULTILINE,
)
_NO_FILE = re.compile(r"no such file|cannot find", re.IGNORECASE)
_NO_SUCH_COMMAND, _NOT_EXECUTABLE = 127, 126  # a shell's exit statuses


def refuse_missing_cwd(launch: Launch) -> None:
    script = launch.job.script
    if script.entry and not launch.cwd.is_dir():
        raise AttemptFailedError(
            f"{launch.label}: `cwd` is {script.entry.cwd!r}, and there is no such folder. "
            "It starts at the project's root. Create it, or mend the path.",
            missing=[Kind.EXISTS.of(script.from_cwd("."))],
        )


def with_advice(launch: Launch, tree: RealTree, cause: str, ending: Ending, printed: str) -> str:
    """`cause` says how the run ended."""
    entry = launch.job.script.entry
    assert entry
    if not cause.startswith("failed"):
        return cause
    lacking = list(_NOT_FOUND.finditer(printed))[-1:]
    if lacking and (ending.status == _NO_SUCH_COMMAND or lacking[0]["on_windows"]):
        name = lacking[0]["name"] or lacking[0]["on_windows"]
        if "/" in name:
            return f"{cause} There is no program {name} in {_where(launch)}. Build it first, or mend the path."
        return (
            f"{cause} The command `{name}` was not found on PATH. Install it, or add "
            f'`needs = ["command:{name}"]` to use a committed record without it.'
        )
    if ending.status == _NOT_EXECUTABLE:
        return f"{cause} A program could not be started. If it is yours, run `chmod +x` on it."
    absent = "\n".join(filter(_NO_FILE.search, printed.splitlines()))
    if needed := [path for path in tree.outputs.set_aside if path.name in absent]:
        return (
            f"{cause} It looked for {launch.probe.project.shown(needed[0])}, which was set aside, "
            "as every output is during a run. If it reads that file, take it out of `outputs`."
        )
    what = f"`{entry.command}`" if entry.command else entry.script
    return f"{cause} Run {what} in {_where(launch)} to see why, and mend it or its table."


def unwritten(launch: Launch, tree: RealTree, trace: Trace) -> str:
    """The cause, if a run that ended well left out one of its outputs."""
    if not (lacking := tree.outputs.unwritten()):
        return ""
    project = launch.probe.project
    changed = dict.fromkeys(access.path for access in trace.accesses if access.action in CHANGES)
    written = [project.shown(path) for path in changed if _is_authors(project.root, path)]
    instead = f" It wrote {', '.join(written[:5])}." if written else ""
    return (
        f"did not write {', '.join(map(repr, lacking))}, which is in its `outputs`. A file from "
        f"an earlier run does not count.{instead} Mend `outputs`, or have the program write it."
    )


def _is_authors(root: Path, path: Path) -> bool:
    return path.is_relative_to(root) and path.is_file() and LITTER.isdisjoint(path.parts)


def _where(launch: Launch) -> str:
    entry = launch.job.script.entry
    return f"{entry.cwd}/" if entry and entry.cwd else "the project's root"
