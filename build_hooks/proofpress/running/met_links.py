"""What an author is told when a program meets the workspace's links, and not what they stand for.

`keeper.links` notes it. Each message follows the script's name.
"""

from pathlib import Path

from proofpress.project.project import Project
from proofpress.running.trace import Fact, Trace

_CAUSE = "A proof runs in a copy of its folder, and what lies around that is linked in."
_REAL_FOLDER = "the real folder, as in `cwd=Path('../mkdocs.yml').resolve().parent`"


def link_objections(project: Project, trace: Trace) -> list[str]:
    objections = []
    for program, path in _not_passed(trace, Fact.MET_LINK):
        objections.append(
            f"ran `{program}`, which met a link where it looked for "
            f"{_shown(project, Path(path))}, so its answer is not the real one. {_CAUSE} End a "
            "folder's name with a slash, as in `../data/`; or have the program follow links, as "
            f"`find -L`, `grep -R`, `du -L` and `tar -h` do; or start it in {_REAL_FOLDER}."
        )
    return objections


def link_remarks(trace: Trace) -> list[str]:
    programs = {program for program, _ in _not_passed(trace, Fact.LISTED_LINKS)}
    return [
        f"ran `{program}`, which listed a folder above the proofs and opened nothing in it. "
        f"{_CAUSE} If the program passes over links, start it in {_REAL_FOLDER}."
        for program in sorted(programs)
    ]


def unlinked_hint(project: Project, changed: list[Path]) -> str:
    """For a run that failed unwatched. `changed` has the real folders whose names changed."""
    if not changed:
        return ""
    return (
        f" During the run, a name was made or removed among {_shown(project, changed[0])}. {_CAUSE} "
        f"A new name has no link yet: make it before the build and keep it, or work in {_REAL_FOLDER}."
    )


def _not_passed(trace: Trace, fact: Fact) -> list[tuple[str, str]]:
    """Each program, with the real path behind a link that it did not go through."""
    subjects = set(trace.subjects(fact)) - set(trace.subjects(Fact.PASSED_LINK))
    parts = (subject.split(" ", 2) for subject in subjects)
    return sorted((program, path) for program, _, path in parts)


def _shown(project: Project, path: Path) -> str:
    return "the project's files" if path == project.root.resolve() else project.shown(path)
