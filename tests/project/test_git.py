"""What git says that it ignores."""

import shutil
import subprocess
from pathlib import Path

import pytest

from proofpress.project.git import ignored, unignored_files

IGNORED = ["a.log", "build/x/y", "big/file", ":odd [1] é.log", "vendor/inner/f"]
KEPT = ["a.txt", "tracked.log", "linked/file", "../../outside.log"]

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="it needs git")


def repository(top):
    root = top / "site"
    for name in ("a.log", "a.txt", "tracked.log", "vendor/inner/.git", "real/file"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    (top / ".gitignore").write_text("*.log\nbuild/\nbig\nvendor/\n")
    for link in ("big", "linked"):
        (root / link).symlink_to("real")
    subprocess.run("git init -q && git add -f site/tracked.log", shell=True, cwd=top, check=True)
    return root


def test_ignored_files_links_and_nested_repositories(tmp_path):
    root = repository(tmp_path)
    assert ignored(root, map(Path, IGNORED + KEPT)) == set(map(Path, IGNORED))
    assert ignored(root, [root / "a.log", root / "a.txt"]) == {root / "a.log"}
    assert {"a.txt", "tracked.log"} <= (names := {p.name for p in unignored_files(root)})
    assert "a.log" not in names


def test_with_no_repository_or_no_git_nothing_is_ignored(tmp_path, monkeypatch):
    (tmp_path / ".gitignore").write_text("*.log\n")
    assert ignored(tmp_path, [Path("a.log")]) == set()
    root = repository(tmp_path)
    monkeypatch.setenv("PATH", "")
    assert ignored(root, [Path("a.log")]) == set()
    assert unignored_files(root) is None
