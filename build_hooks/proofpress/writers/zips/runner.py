"""The `run.py` in a zip, for proofs that one portable command cannot start."""

from collections.abc import Mapping
from pprint import pformat

_SOURCE = '''\
"""Runs the proof that you name, after those whose output and files it needs."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

PROOFS = {proofs}
LIBRARIES = {libraries!r}  # the folders of the project's own code
PROGRAMS = {programs!r}  # not every way of unpacking a zip keeps them executable
HERE = Path(__file__).resolve().parent
printed = {{}}


def run(name, stdout=None):
    proof, given = PROOFS[name], b""
    for before, copies in proof.get("after", {{}}).items():
        if before not in printed:
            printed[before] = run(before, subprocess.PIPE)
        given += printed[before]
        for source, target in copies.items():
            if (HERE / source).is_file():
                (HERE / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(HERE / source, HERE / target)
    for output in proof.get("outputs", []):  # some tools refuse an old file, and some add to it
        (HERE / output).unlink(missing_ok=True)
    command, cwd = command_of(proof), HERE / proof["cwd"]
    try:
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=cwd,
            env=dict(environment_of(proof), PWD=str(cwd)),
            input=given,
            stdout=stdout,
        )
    except FileNotFoundError as error:
        sys.exit(f"{{name}} cannot start, as {{error.filename or command[0]}} is missing.")
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def command_of(proof):
    words, uv = proof.get("words", []), proof.get("uv", [])
    if "line" not in proof:
        return [sys.executable, *words[1:]] if words[0] == "python" and not uv else uv + words
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    line = f"{{proof['line']}} {{join(words)}}".rstrip()
    return [*uv, *(["cmd", "/c"] if os.name == "nt" else ["sh", "-c"]), line] if uv else line


def environment_of(proof):
    env = dict(os.environ, PYTHONUTF8="1")
    if "uv" not in proof:
        path = [*(str(HERE / folder) for folder in LIBRARIES), env.get("PYTHONPATH")]
        env["PYTHONPATH"] = os.pathsep.join(filter(None, path))
    if sys.prefix != sys.base_prefix:  # as if this virtual environment were activated
        env["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    return dict(env, **proof.get("env", {{}}))


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in PROOFS:
        sys.exit("Name one proof: " + ", ".join(PROOFS))
    for program in PROGRAMS:
        (HERE / program).chmod(0o755)
    run(sys.argv[1])
'''


def runner_script(proofs: Mapping[str, object], libraries: list[str], programs: list[str]) -> bytes:
    """All paths start at the top of the zip."""
    table = pformat(proofs, sort_dicts=False, width=100)
    return _SOURCE.format(proofs=table, libraries=libraries, programs=programs).encode()
