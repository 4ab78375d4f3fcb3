"""An input has the state in which the proof saw it, whatever happens later in the run."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from editing import Gate, replace_keeping_time
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.records.inputs import Probe
from proofpress.records.packages import Packages
from proofpress.running.executor import Executor
from proofpress.running.job import Environment, Job
from proofpress.running.locks import Locks
from proofpress.running.python.imports import read_own_code
from proofpress.running.revision import revision


class Bench:
    """An executor with no scheduler above it, which would run a stale proof again at once."""

    def __init__(self, site, **options):
        root = site.root
        (root / "proofs").mkdir(exist_ok=True)
        self.project = Project(root, root / "proofs", root / ".cache/proofpress", **options)
        self.executor = Executor(self.project, Locks(self.project.cache_dir / "locks"))

    def run(self, source, replaces=None, name="p", **fields):
        script = Script(name, source.encode())
        (self.project.proofs_dir / script.path).write_text(source)
        job = Job(script, read_own_code(self.project, script), {}, replaces=replaces, **fields)
        return self.executor.execute(job, Packages(self.project.cache_dir), job.code.preload)

    def changes(self, record):
        return Probe(self.project, revision()).changes(record.proof, record.inputs, {})


@pytest.fixture
def bench(site):
    with closing((bench := Bench(site)).executor):
        yield bench


ARRIVALS = {
    "data/a.csv": "import glob\nglob.glob('../data/*.csv')",
    "proofs/in/b.csv": "import glob\nglob.glob('in/*.csv')",
    "data/asked": "import os\nos.path.exists('../data/asked')",
    "proofs/asked": "import os\nos.path.exists('asked')",
    "above": "import os\nos.path.exists('../above')",
    "listed": "import os\nos.listdir('..')",
    "proofs/tried": "try: open('tried')\nexcept OSError: pass",
    "data/old": "open('big/old').read()",
    "data/child": "import os\nos.system('cat ../data/child')",
}


@pytest.mark.parametrize("path", ARRIVALS)
def test_a_file_saved_before_the_script_ends(site, bench, tmp_path, path):
    for existing in ("data/old", "data/child", "proofs/in/a.csv"):
        site.write(existing, "1")
    (site.root / "proofs/big").symlink_to("../data")
    with Gate(tmp_path, lambda: site.write(path, "2")) as gate:
        record = bench.run(f"{ARRIVALS[path]}\n{gate.source}")
    assert bench.changes(record)
    assert not bench.changes(bench.run(ARRIVALS[path], record))


THROUGH_A_LINK = [
    "import pathlib\nprint(pathlib.Path('big/n').resolve().read_text())",
    "import os\nos.chdir('../latest')\nprint(open('n').read())",
    "import os\nos.open('n', os.O_RDONLY, dir_fd=os.open('big', os.O_RDONLY))",
    "import os\nos.system('cd big && cat n')",
    "import os\nos.system('cat \"$(readlink -f ../latest/n)\"')",
]


@pytest.mark.parametrize("source", THROUGH_A_LINK)
@pytest.mark.slow
def test_a_link_that_is_resolved_and_then_moved(site, bench, tmp_path, source):
    def lead_to(folder):
        site.write(f"{folder}/n", folder)
        for link in (site.root / "proofs/big", site.root / "latest"):
            link.unlink(missing_ok=True)
            link.symlink_to(site.root / folder)

    lead_to("one")
    with Gate(tmp_path, lambda: lead_to("two")) as gate:
        assert bench.changes(bench.run(f"{source}\n{gate.source}"))
    assert not bench.changes(bench.run(source))


def test_a_file_saved_during_two_runs_in_a_row(site, bench, tmp_path):
    site.write("data/n", "0")
    record = None
    for n in "12":
        with Gate(tmp_path, lambda n=n: site.write("data/n", n)) as gate:
            record = bench.run(f"print(open('../data/n').read())\n{gate.source}", record)
        assert bench.changes(record) == ["data/n changed"]


def test_a_database_that_another_process_writes_to_during_the_run(site, bench, tmp_path):
    def insert():
        with closing(sqlite3.connect(site.write("data/keep", "").with_name("x.db"))) as database:
            database.executescript("create table if not exists t (v); insert into t values (1)")

    insert()
    read = "import sqlite3\nsqlite3.connect('../data/x.db').execute('select * from t').fetchall()"
    with Gate(tmp_path, insert) as gate:
        assert bench.changes(bench.run(f"{read}\n{gate.source}")) == ["data/x.db changed"]


COUNT = "n = int(open('../data/n').read())\n"
OWN_CHANGES = {
    "rewrites": COUNT + "open('../data/n', 'w').write(str(n + 1))",
    "replaces": COUNT + "import os\nopen('../data/t', 'w').write(str(n + 1))\n"
    "os.replace('../data/t', '../data/n')",
    "updates": "f = open('../data/n', 'r+')\nn = int(f.read())\nf.seek(0)\nf.write(str(n + 1))",
    "appends": "import os\nos.system('echo >> ../data/n; wc -l ../data/n')",
    "lists": COUNT + "import os\nopen(f'../data/{len(os.listdir(\"../data\"))}', 'w')",
    "relinks": COUNT + "import os, tempfile\nos.path.realpath('../data/last')\n"
    "os.system('ln -sfn %s ../data/last' % tempfile.mkdtemp(dir='../data').split('/')[-1])\n"
    "os.symlink('..', 'own'), os.chdir('own')",
    "chmods": COUNT + "import os\nos.chmod('../data/n', 0o700)",
}


@pytest.mark.parametrize("way", OWN_CHANGES)
@pytest.mark.slow
def test_a_proof_that_changes_its_own_input_settles_and_still_follows_edits(site, bench, way):
    site.write("data/n", "1").with_name("last").symlink_to(".")
    record = bench.run(OWN_CHANGES[way])
    if way in (
        "updates",
        "chmods",
        "relinks",
    ):  # nothing tells the first such change from somebody else's
        record = bench.run(OWN_CHANGES[way], record)
    assert not bench.changes(record)
    site.write("data/n", "50")
    assert bench.changes(record) == ["data/n changed"]


def test_a_file_that_a_proof_fails_to_create_is_still_an_input(site, bench):
    site.write("data/n", "1")
    record = bench.run(f"try: open('../data/n', 'x')\nexcept FileExistsError: pass\n{COUNT}")
    site.write("data/n", "2")
    assert bench.changes(record) == ["data/n changed"]


def test_a_project_may_lie_below_a_folder_that_is_named_like_litter(site, tmp_path):
    site.root = tmp_path / ".tox/site"
    site.write("data/n", "1")
    with closing((bench := Bench(site)).executor):
        record = bench.run(COUNT)
    site.write("data/n", "2")
    assert bench.changes(record) == ["data/n changed"]


def test_loading_libraries_and_printing_the_stack_add_no_inputs(bench):
    record = bench.run("import traceback\ntraceback.format_stack()\nimport numpy.linalg")
    assert [key for key in record.inputs if key.startswith(("file:", "packages:"))] == ["file:p.py"]


def test_two_proofs_that_rewrite_one_file_do_not_outdate_each_other(site, bench):
    site.write("data/n", "1")
    first, second = (bench.run(OWN_CHANGES["rewrites"], name=name) for name in "ab")
    assert bench.changes(first) == bench.changes(second) == []
    site.write("data/n", "50")
    bench.run(OWN_CHANGES["rewrites"], name="b")
    assert bench.changes(first) == ["data/n changed"]


@pytest.mark.parametrize("watch", [True, False])
def test_a_memory_map_that_could_write_is_an_input(site, watch):
    data = site.write("big/x.bin", "1")
    (site.root / "proofs").mkdir()
    (site.root / "proofs/big").symlink_to("../big")
    with closing((bench := Bench(site, watch_processes=watch)).executor):
        record = bench.run("import numpy\nprint(numpy.memmap('big/x.bin')[0])")
    assert not bench.changes(record)
    replace_keeping_time(data, "1", "2")
    assert bench.changes(record) == ["proofs/big/x.bin changed"]


def test_a_waiting_interpreter_follows_a_source_checkout(site, monkeypatch):
    library = site.write("src/mylib/__init__.py", "from .core import N")
    core = site.write("src/mylib/core.py", "N = 1")
    monkeypatch.setenv("PYTHONPATH", str(library.parent.parent))
    source = "import mylib\nprint(mylib.N)"
    with closing((bench := Bench(site, preload=("mylib",))).executor):
        records = [bench.run(source, name=name) for name in "ab"]
        replace_keeping_time(core, "1", "2")
        assert list(map(bench.changes, records)) == [["src/mylib/core.py changed"]] * 2
        again = bench.run(source)
    assert again.run.text == "2\n"
    assert not bench.changes(again)


def newer_python():
    pyenv = Path.home().glob(".pyenv/versions/3.1[3-9]*/bin/python")
    named = [sys.executable] if sys.version_info >= (3, 13) else []
    return next(map(str, (*named, *pyenv)), None) or shutil.which("python3.13")


@pytest.mark.skipif(not newer_python(), reason="it needs Python 3.13 or later")
def test_path_glob_where_a_pth_file_imported_pathlib_first(site, tmp_path):
    subprocess.run([newer_python(), "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    (packages,) = (tmp_path / "env/lib").glob("*/site-packages")
    site.write(packages / "editable.pth", "import pathlib\n")
    site.write("proofs/a.csv", "")
    environment = Environment(str(tmp_path / "env/bin/python"), {"N": "7"})
    source = "import os, pathlib\nprint(os.environ['N'], *pathlib.Path().glob('*.csv'))"
    with closing((bench := Bench(site)).executor):
        record = bench.run(source, environment=environment)
    assert record.run.text == "7 a.csv\n"
    assert int(record.machine.python.split(".")[1]) >= 13
    assert not bench.changes(record)
    site.write("proofs/b.csv", "")
    assert bench.changes(record) == ["the list of files in proofs changed"]
