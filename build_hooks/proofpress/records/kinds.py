"""The kinds of input. A record lists what its run used as `kind:subject` keys, each with a state.

Paths start at the proofs folder if they lie in the project, and are absolute otherwise.
"""

import os
from collections.abc import Mapping
from enum import StrEnum

ABSENT = "absent"
UNSETTLED = "changed during the run"  # equals no present state


class Kind(StrEnum):
    """What the subject of an input is, and what its state says about it."""

    # A file, by its digest.
    FILE = "file"  # it was read
    DECLARED = "declared"  # `inputs` names it, and no read was seen
    CONTENT = "content"  # it may have been read where nothing could see
    IGNORED = "ignored"  # in a committed record: it was read, and may be absent, as git ignores it
    # A path that was asked about.
    EXISTS = "exists"  # whether it is a file, a folder or absent
    STAT = "stat"  # the same, with a file's size
    TIME = "time"  # when it was modified
    LINK = "link"  # where it leads
    REWRITTEN = "rewritten"  # the proof changes it too: see `records.rewrites`
    SETTINGS = "settings"  # pyproject.toml without our table; it stands for the file's digest
    # A folder, by the names in it.
    LISTING = "listing"  # all but other tools' litter, and listed proofs' outputs
    SHARED_LISTING = "shared-listing"  # in a committed record: those that git does not ignore
    IGNORED_LISTING = "ignored-listing"  # in a committed record: those that it does; may be absent
    SCAN = "scan"  # pytest or `import` looked for code in it: see `records.scans`
    SHARED_SCAN = "shared-scan"  # in a committed record: the same, of what git does not ignore
    SEARCHED = "searched"  # a child searched it for imports: all but proofs
    SHADOWS = "shadows"  # it is on `sys.path`: the modules that hide Python's or a package's
    FIRST_RELEASE_LISTING = "folder"  # in its committed records: with litter
    # An `inputs` pattern, by the files that it matches.
    PATTERN = "pattern"
    SHARED_PATTERN = "shared-pattern"  # in a committed record: those that git does not ignore
    FIRST_RELEASE_PATTERN = "glob"  # in its committed records: with no dotfiles
    # Other things.
    PROJECT = "project"  # no subject: the list of files that an unwatched program might read
    DEFINITION = "definition"  # no subject: see `records.own_inputs`
    OUTPUTS = "outputs"  # `PROOF:FOLDER`: the names there that other listed proofs write
    AFTER = "after"  # a proof, by the digest of its output and files
    GIT = "git"  # a key of `git.QUESTIONS`, by git's answers
    ENV = "env"  # a variable, or a prefix and `*`, by a digest of the values
    ENV_IN = "env-in"  # a file, by the variables that it names: see `records.named_variables`
    MODULE = "module"  # an importable name, by the distributions that provide it
    PACKAGES = "packages"  # all that is installed in that folder; with no subject, in ours
    PROGRAM = "program"  # a command or an executable's path, by its size and time
    PYTHON = "python"  # no subject: the interpreter's version
    MACHINE = "machine"  # no subject: the processor, its cores and the operating system
    REVISION = "runner"  # no subject: the digest of our code that makes records

    def of(self, subject: str = "") -> str:
        """The key for an input of this kind."""
        return f"{self}:{subject}"


DIGEST_KINDS = (Kind.FILE, Kind.DECLARED, Kind.CONTENT, Kind.IGNORED)
MAY_BE_ABSENT = (Kind.IGNORED, Kind.IGNORED_LISTING)  # as they are in a fresh clone
LIST_KINDS = (
    *(Kind.IGNORED_LISTING, Kind.SCAN, Kind.SHARED_SCAN),
    *(Kind.LISTING, Kind.SHARED_LISTING, Kind.FIRST_RELEASE_LISTING),
    *(Kind.PATTERN, Kind.SHARED_PATTERN, Kind.FIRST_RELEASE_PATTERN),
)
LISTED_KINDS = (Kind.LISTING, Kind.SEARCHED, Kind.SCAN)  # those that a run's own listing gives
_PORTABLE_KINDS = (Kind.AFTER, Kind.PROJECT, Kind.DEFINITION)
_PORTABLE_PATH_KINDS = (
    *DIGEST_KINDS,
    *LIST_KINDS,
    Kind.EXISTS,
    Kind.STAT,
    Kind.LINK,
    Kind.SETTINGS,
)
PATH_KINDS = (*_PORTABLE_PATH_KINDS, Kind.TIME, Kind.REWRITTEN, Kind.SEARCHED, Kind.SHADOWS)


def split(key: str) -> tuple[str, str]:
    """The kind, which may be one that only a later release knows, and the subject."""
    kind, _, subject = key.partition(":")
    return kind, subject


def portable(inputs: Mapping[str, str]) -> dict[str, str]:
    """The inputs that mean the same on any machine, and say nothing about this one."""
    kept = {}
    for key, state in inputs.items():
        kind, subject = split(key)
        in_project = not os.path.isabs(subject) and not subject.startswith("~/")
        if kind in _PORTABLE_KINDS or (kind in _PORTABLE_PATH_KINDS and in_project):
            kept[key] = state
    return kept
