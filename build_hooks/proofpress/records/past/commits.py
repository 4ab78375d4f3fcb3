"""The commits that changed a project's records, and what each of them changed."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from proofpress.project import git
from proofpress.project.names import composed
from proofpress.project.project import RECORDED, Project
from proofpress.records.memo import Memo
from proofpress.records.past.repository import RAW, raw_entries

_MOST_MOVES = 8  # of the whole folder


class Commit(NamedTuple):
    """One commit, among those that changed records."""

    id: str
    parents: list[str]  # the nearest ancestors that did so too
    time: int  # its author's, which a rebase keeps
    date: str
    changes: dict[str, str]  # from its first parent: objects by path; empty for a file that went


class Log(NamedTuple):
    """Those that lead to HEAD. Paths start at the top of the repository."""

    commits: list[Commit]  # each after its parents, and otherwise by date
    folders: list[str]  # where the records lie, and where they lay before
    is_shallow: bool


def read_log(project: Project, memo: Memo) -> Log | None:
    """None where there is no repository that git can read."""
    top = git.top_of(project.root)
    facts = top and git.output(top, "rev-parse", "--is-shallow-repository", "--revs-only", "HEAD")
    if not top or not facts:
        return None
    shallow, *head = facts.decode().split()
    if not head or not project.recorded_dir.resolve().is_relative_to(top.resolve()):
        return Log([], [], is_shallow=False)
    folder = project.recorded_dir.resolve().relative_to(top.resolve()).as_posix()
    if shallow == "true":  # it may deepen under the same HEAD
        commits, folders = _through_moves(top, head[0], folder)
    else:
        key = f"commits {head[0]} {folder}"
        commits, folders = memo.get(key, lambda: _through_moves(top, head[0], folder))
    return Log([Commit(*fields) for fields in commits], folders, shallow == "true")


Fields = tuple[str, list[str], int, str, dict[str, str]]  # a `Commit` as a memo can keep it


def _through_moves(top: Path, head: str, folder: str) -> tuple[list[Fields], list[str]]:
    folders = [folder]
    while (commits := _commits(top, head, folders)) and len(folders) <= _MOST_MOVES:
        first, anywhere = commits[0][0], f":(glob)**/{RECORDED}/*/**/*.json"
        gone = git.output(top, "diff-tree", "-r", "--diff-filter=D", *RAW, first, "--", anywhere)
        paths = (f"/{path}" for _, path, _ in raw_entries(gone or b""))
        before = {f"{path.rpartition(f'/{RECORDED}/')[0]}/{RECORDED}"[1:] for path in paths}
        if before <= set(folders):
            break
        folders += sorted(before - set(folders))
    return commits, folders


def _commits(top: Path, head: str, folders: Collection[str]) -> list[Fields]:
    paths = ["--", *(f":(literal){folder}" for folder in folders)]
    walk = ("rev-list", "--parents", "--author-date-order", "--reverse", "--format=%at %aI", head)
    lines = os.fsdecode(git.output(top, *walk, *paths) or b"").splitlines()
    commits: dict[str, Fields] = {}
    for heading, dates in zip(lines[::2], lines[1::2], strict=False):
        (_, commit, *parents), time, date = heading.split(), 0, ""
        with suppress(ValueError):  # git takes in commits with no date
            time, date = int(dates.split()[0]), dates.split()[-1][:10]
        commits[commit] = commit, parents, time, date, {}
    pairs = "".join(f"{' '.join([it, *fields[1][:1]])}\n" for it, fields in commits.items())
    compare = ("diff-tree", "--stdin", "--root", "-m", "-r", *RAW)
    listing = pairs and git.output(top, *compare, *paths, given=pairs.encode())
    for commit, path, blob in raw_entries(listing or b""):
        commits[commit][4][composed(path)] = blob
    return list(commits.values())
