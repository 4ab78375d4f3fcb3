"""An input's change, in words."""

from proofpress.project.project import Project
from proofpress.records import named_variables
from proofpress.records.kinds import ABSENT, LIST_KINDS, PATH_KINDS, Kind

_REASONS = {
    Kind.ENV: "the environment variable {subject} changed",
    Kind.MODULE: "the package {subject} {verb}",
    Kind.PACKAGES: "the installed packages changed",
    Kind.PROGRAM: "the program {subject} {verb}",
    Kind.AFTER: "the output of {subject} changed",
    Kind.PROJECT: "the list of the project's files changed",
    Kind.GIT: "the git repository changed",
    Kind.REVISION: "proofpress changed",
    Kind.PYTHON: "the Python interpreter changed",
}


def describe(project: Project, kind: str, subject: str, then: str, now: str) -> str:
    verb = "is gone" if now == ABSENT else "is new" if then == ABSENT else "changed"
    if kind == Kind.SETTINGS and now == ABSENT:
        verb = "cannot be read"  # it may be there, with a mistake in it
    if kind == Kind.OUTPUTS:
        kind, subject = Kind.LISTING, subject.partition(":")[2]
    if kind in (*LIST_KINDS, Kind.SEARCHED, Kind.SHADOWS):
        return f"the list of files in {project.shown(subject)} changed"
    if kind == Kind.ENV_IN:
        if ABSENT in (then, now):
            return f"{project.shown(subject)} {verb}"
        kind, subject = Kind.ENV, named_variables.first_difference(then, now)
    if kind in PATH_KINDS:
        return f"{project.shown(subject)} {verb}"
    words = next((words for known, words in _REASONS.items() if known == kind), None)
    return words.format(subject=subject, verb=verb) if words else f"the {kind} changed"
