"""Looks for reads that nobody listed, in generated proofs and generated edits."""

import os
import random
import re
import shutil
import subprocess
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from editing import Gate
from proofpress.project.project import Project
from proofpress.records.inputs import files_read
from proofpress.running.runner import Runner

pytestmark = [
    pytest.mark.fuzz,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be watched"),
]
SEEDS = range(12 if os.environ.get("PROOFPRESS_TEST_LONG") == "1" else 1)
STEPS = 20 if len(SEEDS) > 1 else 6

# From the proofs folder. `big` is a link to one of two folders. Each file holds `N = 123`.
FILES = [
    *("_a.py", "in/_b.py", "in/_ü c.py", "big/d.py", "big/e.py"),
    *("../f.py", "../data/g.py", "../data/deep/h.py", "../data/.i.py"),
]
PRELUDE = """
import ctypes, glob, io, mmap, os, pathlib, shlex, shutil, subprocess, sys, tempfile, threading
def run(*command, **options):
    return subprocess.run(command, capture_output=True, **options).stdout
def python(code, *flags, **options):
    return run(sys.executable, *flags, "-c", code, **options)
def in_thread(work):
    found = []
    thread = threading.Thread(target=lambda: found.append(attempt(work)))
    thread.start(), thread.join()
    return found
def from_c(path):
    return os.read(ctypes.CDLL(None).open(os.fsencode(path), 0), 99)
def attempt(work):
    try: return work()
    except (OSError, ImportError): return "missing"
def importing(path):
    folder, name = os.path.split(path)
    return f"import sys; sys.path[:0] = [{folder!r}]; print(__import__({name[:-3]!r}).N)"
"""
# Expressions of `path`, its `folder` and its `name`.
READS = [
    "open(path).read()",
    "open(path, 'r+b').read()",
    "pathlib.Path(path).resolve().read_text()",
    "io.FileIO(path).read()",
    "os.read(os.open(name, os.O_RDONLY, dir_fd=os.open(folder, os.O_RDONLY)), 99)",
    "mmap.mmap(os.open(path, os.O_RDWR), 0).read()",
    "open(shutil.copy(path, tempfile.mkdtemp())).read()",
    "in_thread(lambda: from_c(path))",
    "run('cat', path)",
    "run('cat', name, cwd=folder, env={}, start_new_session=True)",
    "run('sh', '-c', f'read line < {shlex.quote(path)}; echo $line')",
    "run('xargs', '-0', 'sed', 's/N/M/', input=path.encode())",
    "python(importing(path))",
    "python(importing(path), '-IS', env={})",
    "python(f'print(open({path!r}).read())')",
]
QUESTIONS = [
    "os.path.exists(path)",
    "os.path.getsize(path)",
    "sorted(glob.glob(folder + '/*.py'))",
    "sorted(p.name for p in pathlib.Path('../data').rglob('*.py'))",
    "run('sh', '-c', f'test -e {shlex.quote(path)} && echo there')",
    "run('sh', '-c', f'ls {shlex.quote(folder)}/*.py')",
    "sorted(run('grep', '-rh', '--include=*.py', 'N', '../data/').splitlines())",
    "python(f'import os; print(os.path.exists({path!r}))')",
]


def lay_out(site, rng):
    (site.root / "proofs").mkdir()
    for folder in ("two", "one"):
        site.write(f"{folder}/d.py", f"N = {rng.randrange(100, 999)}\n")
    (site.root / "proofs/big").symlink_to("../one")
    for name in FILES:
        site.write(f"proofs/{name}", f"N = {rng.randrange(100, 999)}\n")


def write_proofs(site, rng, expressions, ending=""):
    """Each expression is in one of four proofs, with a path drawn for it."""
    expressions = rng.sample(expressions, len(expressions))
    for number in range(4):
        lines = ["import numpy" if number == 0 else "", PRELUDE]
        for expression in expressions[number::4]:
            folder, name = os.path.split(path := rng.choice(FILES))
            lines += [
                f"path, folder, name = {path!r}, {folder or '.'!r}, {name!r}",
                f"print(attempt(lambda: {expression}))",
            ]
        site.write(f"proofs/p{number}.py", "\n".join([*lines, ending]))


def build(site, cache):
    with closing(Runner(Project(site.root, site.root / "proofs", cache), print)) as runner:
        runner.start()
        results = runner.wait()
    assert all(result.record for result in results.values()), [r.reason for r in results.values()]
    return {name: result.record for name, result in results.items()}


def edit(site, rng):
    path, other = (site.root / "proofs" / name for name in rng.sample(FILES, 2))
    way = rng.choice(["save", "same size", "same size", "delete", "move", "relink"])
    if way == "relink":
        link = site.root / "proofs/big"
        target = "../two" if link.readlink() == Path("../one") else "../one"
        link.with_name(".new").symlink_to(target)
        link.with_name(".new").replace(link)
    elif way == "save" or not path.exists():
        path.write_text(f"N = {rng.randrange(10**5)}\n")
    elif way == "same size":
        status = path.stat()
        path.write_text(re.sub(r"\d", lambda _: rng.choice("123456789"), path.read_text()))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    elif way == "delete":
        path.unlink()
    else:
        path.replace(other)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cached_build_equals_one_with_no_cache(site, tmp_path, seed):
    rng = random.Random(seed)
    lay_out(site, rng)
    write_proofs(site, rng, READS + QUESTIONS, ending=Gate.line(tmp_path / "gate"))
    build(site, tmp_path / "cache")
    for step in range(STEPS):
        edit(site, rng)
        during = step % 2
        if during:  # some proof must run for the gate to be reached
            with (site.root / f"proofs/p{rng.randrange(4)}.py").open("a") as script:
                script.write("\n")
        with Gate(tmp_path, lambda: edit(site, rng), "gate") if during else nullcontext():
            cached = build(site, tmp_path / "cache")
        fresh = build(site, tmp_path / f"cache-{step}")
        for name, record in fresh.items():
            assert cached[name].run.text == record.run.text, f"{name}, at step {step}"
    again = build(site, tmp_path / "cache")
    assert [r.inputs for r in again.values()] == [r.inputs for r in cached.values()]


OPENED = re.compile(r"O_RD(?:ONLY|WR).* = \d+<(?P<path>[^>]*)>")


@pytest.mark.parametrize("seed", SEEDS)
def test_each_file_that_strace_sees_read_is_an_input(site, tmp_path, seed):
    assert shutil.which("strace"), "`make test` installs strace"
    rng = random.Random(seed)
    lay_out(site, rng)
    write_proofs(site, rng, READS + QUESTIONS)
    proofs = site.root / "proofs"
    for name, record in build(site, tmp_path / "cache").items():
        logs = tmp_path / name
        logs.mkdir()
        strace = ["strace", "-ff", "-y", "-xx", "-e", "trace=/^open", "-o", logs / "log"]
        subprocess.run([*strace, sys.executable, f"{name}.py"], cwd=proofs, check=True)
        opened = OPENED.finditer("".join(log.read_text() for log in logs.iterdir()))
        paths = (Path(os.fsdecode(bytes.fromhex(m["path"].replace("\\x", "")))) for m in opened)
        read = {
            path
            for path in paths
            if path.is_relative_to(site.root) and path.is_file() and path.suffix != ".pyc"
        }
        assert len(read) > 1
        assert read <= {(proofs / file).resolve() for file in files_read(record)}
