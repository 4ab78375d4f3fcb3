"""The keeper ends what a proof starts, and stays out of the way of what it measures."""

import os
import sys
from contextlib import closing

import psutil
import pytest

from proofpress.project.project import Project
from proofpress.records.inputs import files_read
from proofpress.running import executor
from proofpress.running.runner import Runner
from sites import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a keeper")

# A grandchild with its own session, environment and streams, whose parent is gone.
DETACH = """
import subprocess
command = ["sh", "-c", "sleep 600 > /dev/null 2>&1 & echo $! > {file}.new; mv {file}.new {file}"]
subprocess.run(command, start_new_session=True, env={{}})
"""


@pytest.mark.parametrize("ending", ["exit", "timeout", "kill -9"])
@pytest.mark.slow
def test_a_detached_child_ends_with_its_proof(site, tmp_path, ending):
    site.configure("jobs: 3")
    leads = {"cold": "", "warm": "import numpy"}
    for name, lead in leads.items():
        rest = "" if ending == "exit" else "import time\ntime.sleep(600)"
        keys = {"timeout": 5} if ending == "timeout" else {}
        site.proof(name, lead + DETACH.format(file=tmp_path / name) + rest, **keys)
    with site.start("proofpress", "run") as build:
        until(lambda: all((tmp_path / name).exists() for name in leads))
        if ending == "kill -9":
            build.kill()
        assert (build.wait(60) == 0) == (ending == "exit")
    for name in leads:
        until(lambda name=name: not psutil.pid_exists(int((tmp_path / name).read_text())), 10)


# What stands between a call and the kernel, in the proof and in a child of it.
IN_THE_WAY = """
import builtins, io, os, subprocess
calls = [builtins.open, io.open, os.open, os.stat, os.lstat, os.scandir, os.listdir]
print("wrapped:", sum(type(call) is not type(len) for call in calls))
for status in (open("/proc/self/status").read(), subprocess.getoutput("cat /proc/self/status")):
    print("filters:", status.partition("Seccomp_filters:")[2].split()[0])
os.system("cat ../data/n.txt")
"""


def test_timed_runs_have_no_filter_and_no_wrapper_and_still_have_inputs(site):
    site.write("data/n.txt", "1\n")
    site.proof("plain", IN_THE_WAY)
    site.proof("timed", IN_THE_WAY, timing=True, repeat=2)
    site.proof("patient", IN_THE_WAY, timing=True, repeat=1, timeout=3600)
    site.proof(
        "walks",
        "import os\nprint(sum('n.txt' in files for _, _, files in os.walk('..')))",
        timing=True,
        repeat=1,
    )
    site.cli("run")
    with open("/proc/self/status") as status:
        ours = int(status.read().partition("Seccomp_filters:")[2].split()[0])
    assert site.printed("plain") == ["wrapped: 7", *[f"filters: {ours + 1}"] * 2, "1"]
    for name, repeats in (("timed", 2), ("patient", 1)):
        printed = [run.text for run in site.record(name).runs]
        assert printed == [f"wrapped: 0\nfilters: {ours}\nfilters: {ours}\n1\n"] * repeats
        assert "../data/n.txt" in files_read(site.record(name))
    assert site.printed("walks") == ["1"]


def test_a_long_single_run_is_not_doubled(site, tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "LONG_RUN", 0)
    site.write("data/n.txt", "1")
    source = f"open('{tmp_path}/runs', 'a').write(open('../data/n.txt').read())"
    site.proof("p", source, timing=True, repeat=1)
    log = []
    project = Project(site.root, site.root / "proofs", site.root / ".cache/proofpress")
    with closing(Runner(project, log.append)) as runner:
        for value, runs in (("1", "1"), ("1", "1"), ("2", "12")):
            if value != (site.root / "data/n.txt").read_text():
                site.write("data/n.txt", value)
            runner.start()
            runner.wait()
            assert (tmp_path / "runs").read_text() == runs
    assert any("was not run again" in line and "`inputs`" in line for line in log)


def test_calls_behave_as_they_do_with_no_filter(site):
    site.proof(
        "p",
        """
        import ctypes, errno, os, subprocess
        libc = ctypes.CDLL(None, use_errno=True)
        for path in (None, 1, b"", b"x" * 5000, b"\\xff\\xfe/\\n"):
            print(libc.open(path, 0), errno.errorcode[ctypes.get_errno()])
        print(libc.openat(999, b"x", 0), errno.errorcode[ctypes.get_errno()])
        folder = os.path.join(os.environ["TMPDIR"], "gone")
        os.mkdir(folder), os.chdir(folder), os.rmdir(folder)
        print(libc.open(b"x", 0), os.getsid(0) == os.getpid())
        # Signals arrive while the shell's own calls are held.
        jobs = "for i in $(seq 400); do true & /bin/true & test -d / || echo lost; : < /dev/null; done"
        print(subprocess.run(jobs, shell=True, cwd="/", stderr=subprocess.STDOUT).returncode)
        """,
    )
    site.cli("run")
    errors = ["EFAULT", "EFAULT", "ENOENT", "ENAMETOOLONG", "ENOENT", "EBADF"]
    assert site.printed("p") == [*(f"-1 {error}" for error in errors), "-1 True", "0"]


def test_a_program_that_needs_privilege_is_left_unwatched(site, tmp_path):
    site.write(tmp_path / "bin/sudo", "#!/bin/sh\ngrep NoNewPrivs /proc/self/status").chmod(0o755)
    site.env["PATH"] = f"{tmp_path}/bin:{os.environ['PATH']}"
    site.proof("p", "import os\nos.system('sudo true')")
    assert "is not watched here" in site.cli("run")
    with open("/proc/self/status") as status:
        assert f"\n{site.printed('p')[0]}\n" in status.read()
