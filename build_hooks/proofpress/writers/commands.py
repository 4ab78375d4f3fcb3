"""What a reader types to run a proof. It is the same in sh, cmd and PowerShell."""

import posixpath
import re
import shlex
from collections.abc import Collection, Iterable
from pprint import pformat

from proofpress.project.files import digest_of
from proofpress.records.result import Result, Results

_PLAIN = re.compile(r"\w[\w./+-]*")
_UNQUOTABLE = re.compile(r"""["$`\\%!“”„\x00-\x1f]""")  # a shell reads these even in quotes
_RUNNER = '''\
"""Runs the proof that you name, after those whose output and files it needs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROOFS = {proofs}
LIBRARIES = {libraries!r}  # the folders of the project's own code
HERE = Path(__file__).resolve().parent


def run(name, stdout=None):
    script, given = HERE / PROOFS[name]["script"], b""
    for before in PROOFS[name]["after"]:
        given += run(before, subprocess.PIPE)
        folder = (HERE / PROOFS[before]["script"]).parent
        for file in PROOFS[before]["saves"]:
            if folder != script.parent and (folder / file).is_file():
                (script.parent / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(folder / file, script.parent / file)
    command = [sys.executable, os.path.join(".", script.name)]
    path = [*(str(HERE / folder) for folder in LIBRARIES), os.environ.get("PYTHONPATH")]
    env = dict(os.environ, PYTHONUTF8="1", PYTHONPATH=os.pathsep.join(filter(None, path)))
    done = subprocess.run(command, cwd=script.parent, env=env, input=given, stdout=stdout)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in PROOFS:
        sys.exit("Name one proof: " + ", ".join(PROOFS))
    run(sys.argv[1])
'''


def alone(result: Result) -> str:
    """For a script in the present folder."""
    name = result.script.file_name
    return f"python {_quoted(f'./{name}' if name.startswith('-') else name)}"


def in_zip(result: Result, results: Results, base: str, runner: str) -> str:
    """`base` is where the proofs folder lies in the zip, and `runner` is its `runner_name`."""
    return pipeline(result, results, base) or f"python {runner} {_quoted(_key(result.script.name))}"


def pipeline(result: Result, results: Results, base: str) -> str | None:
    """The scripts joined by pipes, where every shell does that right and no runner is needed."""
    script = result.script
    if base or script.folder or _UNQUOTABLE.search(script.name) or len(script.settings.after) > 1:
        return None
    if not script.settings.after:
        return alone(result)
    before = results[script.settings.after[0]]
    # A pipe does not wait for files, and on Windows it changes all but ASCII.
    if before.record and (before.record.files or not before.record.run.text.isascii()):
        return None
    feed = pipeline(before, results, base)
    return feed and f"{feed} | {alone(result)}"


def runner_name(taken: Collection[str]) -> str:
    """A file name that none of these paths has, in any case."""
    name, folded = "run.py", {posixpath.basename(path).lower() for path in taken}
    while name in folded:
        name = f"_{name}"
    return name


def runner(chain: Iterable[Result], base: str, libraries: list[str]) -> bytes:
    """A script that runs any of these proofs in its own folder, with `libraries` importable."""
    proofs = {
        _key(result.script.name): {
            "script": posixpath.join(base, result.script.path),
            "after": [_key(name) for name in result.script.settings.after],
            "saves": [name for name in _saved(result) if not name.startswith("../")],
        }
        for result in chain
    }
    return _RUNNER.format(proofs=pformat(proofs, sort_dicts=False), libraries=libraries).encode()


def _saved(result: Result) -> list[str]:
    return sorted(result.record.files) if result.record else []


def _key(name: str) -> str:
    """A proof's name as the runner takes it."""
    if _UNQUOTABLE.search(name):
        return f"{_UNQUOTABLE.sub('_', name)}-{digest_of(name)[:6]}"
    return name


def _quoted(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    return shlex.quote(word) if _UNQUOTABLE.search(word) else f'"{word}"'
