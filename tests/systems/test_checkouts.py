"""Committed records stay current in a checkout that spells files otherwise."""

import os
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from contextlib import suppress

import pytest

from editing import commit_all
from sites import Site

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="it needs git")


def cloned(site, name, autocrlf):
    root = site.root.parent / name
    subprocess.run(
        ["git", "clone", "-qc", f"core.autocrlf={autocrlf}", site.root, root], check=True
    )
    clone = Site(root)
    clone.configure("machine: m")
    clone.page("{{ proof('p')['n'] }}")
    return clone


@needs_git
@pytest.mark.slow
def test_line_endings_that_git_converts_in_either_direction(site):
    site.write("data/n.txt", "3\n4\n")
    site.write("data/asked.txt", "1\n")
    site.write("proofs/_h.py", "import os\nos.path.exists('../data/asked.txt')\n")
    site.proof("p", "import _h\nprint('n:', sum(map(int, open('../data/n.txt'))))\n")
    site.cli("record", "--machine", "m")
    commit_all(site.root)

    windows = cloned(site, "windows", "true")
    assert (windows.root / "data/n.txt").read_bytes() == b"3\r\n4\r\n"
    windows.build("--strict")
    assert windows.values() == ["7"]
    with zipfile.ZipFile(windows.root / "site/proofs/p/p.zip") as archive:
        assert archive.read("data/n.txt") == b"3\r\n4\r\n"

    windows.write("data/new.txt", b"5\r\n")  # which git has not seen yet
    windows.proof(
        "p", "print('n:', len(open('../data/n.txt').read() + open('../data/new.txt').read()))\r\n"
    )
    windows.configure()
    windows.cli("record", "--machine", "m")
    commit_all(windows.root)
    linux = cloned(windows, "linux", "false")
    linux.build("--strict")
    assert linux.values() == ["6"]

    linux.write("data/n.txt", b"3\r\n4\r\n")  # committed, this is a change to the data
    commit_all(linux.root)
    assert "data/n.txt changed" in linux.build(fails=True)


def test_a_script_with_other_line_endings_and_names_with_accents_stored_apart(site):
    composed = "café"
    apart = unicodedata.normalize("NFD", composed)
    site.write(f"proofs/data/{apart}.txt", "7")
    site.proof(apart, "import glob\nprint('n:', open(glob.glob('data/*')[0]).read())\n")
    site.proof("next", "print(input())", after=[composed])
    site.cli("record", "--machine", "m")
    for path in list(site.root.glob(f"proofs/**/{apart}.*")):
        path.rename(path.with_stem(composed))
    script = site.root / f"proofs/{composed}.py"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    site.configure("machine: m")
    site.page("{{ proof('café')['n'] }} {{ proof('next')['n'] }}")
    site.build("--strict")
    assert site.values() == ["7", "7"]
    site.write(f"proofs/data/{composed}.txt", "8")
    assert "out of date" in site.build(fails=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_names_that_are_not_utf_8(site):
    name = os.fsdecode(b"caf\xe9")
    data = site.write(f"proofs/data/{name}.txt", "7")
    site.proof(
        "p",
        """
        import glob, shutil
        (path,) = glob.glob("data/*")
        print("n:", open(path).read())
        shutil.copy(path, ".")
        """,
    )
    site.page("{{ proof('p')['n'] }}")
    site.cli("record", "--machine", "m")
    assert site.ran() == {}
    assert site.values() == ["7"]
    assert site.record("p").files == {"café.txt": b"7"}
    with zipfile.ZipFile(site.root / "site/proofs/p/p.zip") as archive:
        assert "café.txt (its name is not UTF-8)" in archive.read("README.txt").decode()
    data.write_text("8")
    assert "changed" in site.cli("status")
    site.proof(name, "print(1)")
    assert "proofs/café.py: its name is not UTF-8" in site.build(fails=True)


def test_a_linked_script_imports_what_lies_beside_the_real_one(site, tmp_path):
    real = site.write("bench/speed.py", "import helper, _near\nprint('n:', helper.N + _near.N)")
    helper = site.write("bench/helper.py", "N = 1")
    site.write("proofs/_near.py", "N = 10")
    link = site.root / "proofs/p.py"
    with suppress(OSError):
        link.symlink_to(real)
    if not link.is_symlink():
        pytest.skip("no symbolic link can be made here")
    site.page("{{ proof('p')['n'] }}")
    site.build("--strict")
    helper.write_text("N = 2")
    assert site.ran() == {"p": "bench/helper.py changed"}
    assert site.values() == ["12"]
    with zipfile.ZipFile(site.root / "site/proofs/p/p.zip") as archive:
        archive.extractall(tmp_path / "reader")
    printed = subprocess.check_output([sys.executable, "run.py", "p"], cwd=tmp_path / "reader")
    assert printed.strip() == b"n: 12"
