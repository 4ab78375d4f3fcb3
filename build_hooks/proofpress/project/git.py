"""What git knows about a project. Outside a repository, or with no git, it knows nothing."""

import os
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from proofpress.project.files import digest_of

DEEPEN = (
    "Run `git fetch --unshallow --tags`; in GitHub Actions, give the checkout `fetch-depth: 0`."
)
_REFS = (("show-ref", "--head"), ("symbolic-ref", "-q", "HEAD"))
# What a proof can learn from git, with the commands whose output changes when that does.
QUESTIONS = {
    "refs": _REFS,
    "dirty": (*_REFS, ("diff", "--quiet", "HEAD")),
    "status": (*_REFS, ("status", "--porcelain")),
    "changes": (*_REFS, ("status", "--porcelain"), ("diff", "--no-ext-diff", "--binary", "HEAD")),
}


def top_of(folder: Path) -> Path | None:
    """The top folder of the repository that holds `folder`."""
    return next((place for place in (folder, *folder.parents) if (place / ".git").exists()), None)


def home_of(root: Path) -> Path:
    """The top of all that belongs to a project: its repository, if that is not the home folder."""
    top = top_of(root)
    return root if top is None or top == Path(os.path.expanduser("~")) else top


def answers(root: Path, question: str) -> str:
    """A digest of what git says to one of `QUESTIONS`."""
    return digest_of(repr([output(root, *command) for command in QUESTIONS.get(question, ())]))


def ignored(root: Path, paths: Iterable[Path]) -> set[Path]:
    """Those of `paths` that git ignores. A relative one starts at `root`.

    A tracked file is never ignored. What lies behind a link or in a submodule shares its fate.
    """
    top = top_of(root)
    if top is None:
        return set()
    is_closed = cache(_is_closed)
    asked: dict[bytes, list[Path]] = {}
    for path in paths:
        full = Path(os.path.normpath(root / path))
        if full != top and full.is_relative_to(top):
            name = full.relative_to(top)
            # git refuses the whole question if one path leads through a link or a submodule.
            closed = (folder for folder in name.parents[-2::-1] if is_closed(top / folder))
            spelling = os.fsencode(f"./{next(closed, name).as_posix()}")
            asked.setdefault(spelling, []).append(path)
    if not asked:
        return set()
    answer = output(top, "check-ignore", "--stdin", "-z", given=b"\0".join(asked) + b"\0")
    return {path for name in (answer or b"").split(b"\0") for path in asked.get(name, [])}


def unignored_files(root: Path) -> list[Path] | None:
    """Every file below `root` that is tracked, or could be. None where git cannot tell."""
    if top_of(root) is None:
        return None
    answer = output(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if not answer:
        return None
    return [root / os.fsdecode(name) for name in answer.split(b"\0") if name]


def stores_with_lf(path: Path) -> bool:
    """Whether git holds this file, or would, with LF where it has CRLF here."""
    folder, name = path.parent, f"./{path.name}"
    if top_of(folder) is None:
        return False
    if listed := output(folder, "--literal-pathspecs", "ls-files", "--eol", "--", name):
        return listed.split()[:2] == [b"i/lf", b"w/crlf"]
    with_lf = path.read_bytes().replace(b"\r\n", b"\n")
    stored = output(folder, "hash-object", "--", name)
    return bool(stored) and stored == output(folder, "hash-object", "--stdin", given=with_lf)


def output(folder: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    """What a git command prints in that folder; None if it fails."""
    command = ["git", "--no-optional-locks", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, input=given, capture_output=True, check=False)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def _is_closed(folder: Path) -> bool:
    return folder.is_symlink() or os.path.lexists(folder / ".git")
