"""A real Dask scheduler and its workers, on loopback."""

import json
import os
import subprocess

import psutil
import pytest

from sites import BIN, free_port, until

NANNYS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MALLOC_TRIM_THRESHOLD_", "PYTHONHASHSEED")


@pytest.fixture
def cluster(tmp_path, request):
    """With the parameter "nanny", one worker under a nanny, whose owner set MKL_NUM_THREADS."""
    with_nanny = getattr(request, "param", "") == "nanny"
    env = {name: value for name, value in os.environ.items() if name not in NANNYS}
    address = f"tcp://127.0.0.1:{free_port()}"
    processes = {}

    def start(name, *arguments):
        (tmp_path / name).mkdir()
        processes[name] = subprocess.Popen(
            [BIN / "dask", *arguments, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
            cwd=tmp_path / name,
            env=env | {"WORKER": name, "TMPDIR": str(tmp_path / name)},
            stdout=subprocess.DEVNULL,
            stderr=(tmp_path / f"{name}.log").open("w"),
        )

    start("scheduler", "scheduler", "--host", address)
    worker = ("worker", address, "--host", "127.0.0.1", "--nthreads", "2")
    if with_nanny:
        env["MKL_NUM_THREADS"] = "1"
        start("nanny", *worker)
    else:
        start("plain", *worker, "--no-nanny")
        start("gpu", *worker, "--no-nanny", "--resources", "cuda=1")
    workers = len(processes) - 1
    try:
        until(lambda: (tmp_path / "scheduler.log").read_text().count("Register worker") == workers)
        yield address, processes
    finally:
        for process in processes.values():
            if process.poll() is None:
                for member in (parent := psutil.Process(process.pid), *parent.children()):
                    member.kill()
            process.wait()


def recorded(site, name):
    return json.loads((site.root / f"proofs/recorded/farm/{name}.json").read_text())


def test_jobs_travel_with_their_files_and_go_where_their_needs_are_met(site, cluster, tmp_path):
    log = tmp_path / "log"
    marks = "import os, time\nfor m in '<>':\n"
    marks += "    open('{}' + os.environ['WORKER'], 'a').write(m + '{} '); time.sleep(.3)\n"
    site.write("proofs/_h.py", "N = int(open('n.txt').read())")
    site.write("proofs/n.txt", "7")
    site.proof("a", "from _h import N\nprint('v:', N)\nopen('f', 'w').write('file')")
    site.proof("b", "print(input(), open('f').read())", after=["a"], needs=["linux"])
    site.proof("on_gpu", "import os\nprint('on:', os.environ['WORKER'])", needs=["cuda"])
    site.proof("nowhere", "print(1)", needs=["command:no-such-tool"])
    site.proof("T", marks.format(log, "T"), timing=True)
    for name in "wxyz":
        site.proof(name, marks.format(log, name))
    site.proof("bad", "raise SystemExit(3)")
    output = site.cli("record", "--machine", "farm", "--scheduler", cluster[0], fails=True)
    assert "proofs/bad.py failed with exit status 3" in output
    assert "skipped nowhere" in output
    assert recorded(site, "b")["runs"][0]["output"] == ["6: v: 7 file"]
    assert recorded(site, "b")["machine"]["cpu"]
    for file in tmp_path.glob("log*"):
        running = set()
        for mark, name in file.read_text().split():
            (running.add if mark == "<" else running.remove)(name)
            assert len(running) == 1 or "T" not in running
    (site.root / "proofs/bad.py").unlink()
    site.configure("machine: farm")
    site.page("{{ proof('a')['v'] }} {{ proof('on_gpu')['on'] }}")
    site.build("--strict")
    assert site.values() == ["7", "gpu"]


@pytest.mark.slow
def test_nothing_is_lost_when_a_worker_is_killed(site, cluster, tmp_path):
    address, processes = cluster
    for number in range(6):
        site.proof(
            f"p{number}",
            f"import os\nopen('{tmp_path}/began-' + os.environ['WORKER'], 'w')\n"
            f"while os.system('sleep 0.1; test -e {tmp_path}/go'): pass\nprint(os.environ['WORKER'])",
        )
    with site.start("proofpress", "record", "--machine", "farm", "--scheduler", address) as record:
        victim = until(lambda: list(tmp_path.glob("began-*")))[0].name.removeprefix("began-")
        processes[victim].kill()
        processes[victim].wait()
        (tmp_path / "go").touch()
        assert record.wait(120) == 0, record.stdout.read()
    (survivor,) = {"plain", "gpu"} - {victim}
    assert [recorded(site, f"p{n}")["runs"][0]["output"] for n in range(6)] == [
        [f"4: {survivor}"]
    ] * 6


@pytest.mark.parametrize("cluster", ["nanny"], indirect=True)
@pytest.mark.slow
def test_a_nanny_does_not_hold_a_proof_to_one_thread(site, cluster):
    names = (*NANNYS, "MKL_NUM_THREADS")
    site.proof("p", f"import os\nprint([name for name in {names} if name in os.environ])")
    site.cli("record", "--machine", "farm", "--scheduler", cluster[0])
    assert recorded(site, "p")["runs"][0]["output"] == ["2: ['MKL_NUM_THREADS']"]
    file = site.root / "proofs/recorded/farm/p.json"
    other = recorded(site, "p")
    other["machine"]["cpu"] = "Other 9000"
    file.write_text(json.dumps(other))
    site.proof("p", "print(1)")
    log = site.cli("record", "--machine", "farm", "--scheduler", cluster[0])
    assert "replaced the record of p: it was measured on Other 9000" in log


@pytest.mark.slow
def test_no_scheduler_is_a_clear_error(site):
    address = f"tcp://127.0.0.1:{free_port()}"
    assert "no Dask scheduler answers" in site.cli("record", "--scheduler", address, fails=True)


@pytest.mark.slow
def test_a_listed_proof_takes_the_project_with_it(site, cluster):
    site.listing("""
        [proofs.suite]
        command = "pytest -qs -p no:xdist && echo $WORKER > out.txt"
        source = "bench/test_it.py"
        outputs = ["out.txt"]
    """)
    site.write("pytest.ini", "[pytest]\npythonpath = src")
    site.write("src/mylib.py", "N = 4")
    site.write("bench/test_it.py", "import mylib\ndef test_it(): print('n:', mylib.N)")
    site.write(".gitignore", "scratch\n__pycache__")
    site.write("scratch/notes.py", "")
    subprocess.run(["git", "init", "-q"], cwd=site.root, check=True)
    site.cli("record", "--machine", "far", "--scheduler", cluster[0])
    record = json.loads((site.root / "proofs/recorded/far/suite.json").read_text())
    assert "2: n: 4" in record["runs"][0]["output"]
    assert not (site.root / "out.txt").exists()
    assert "out of date" not in site.cli("status")
    site.write("src/mylib.py", "N = 5")
    assert "out of date: src/mylib.py changed" in site.cli("status")


@pytest.mark.slow
def test_a_frozen_proof_travels_only_when_named_or_new(site, cluster):
    def sent(*names):
        log = site.cli("record", *names, "--machine", "farm", "--scheduler", cluster[0])
        return [name for name in ("train", "score") if f"sending {name}" in log]

    site.proof("train", "print(1)", frozen=True)
    site.proof("score", "print(input())", after=["train"])
    assert sent() == ["train", "score"]
    assert "print(1)" in recorded(site, "train")["sources"]["train.py"]["lines"]
    site.proof("train", "print(2)", frozen=True)
    site.proof("score", "print(input(), '!')", after=["train"])
    assert sent() == ["score"]
    assert recorded(site, "score")["runs"][0]["output"][0].endswith("1 !")
    assert sent("train") == ["train"]
