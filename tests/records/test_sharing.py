"""A committed record means the same in a fresh clone."""

import json
import subprocess

import pytest

from editing import commit_all
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.records.inputs import Probe
from sites import Site


def reasons(site):
    """Of a site that is built from records: the proofs that have none, and why."""
    site.env["CI"] = "1"
    with site.start("proofpress", "status", "--json", stderr=None) as status:
        proofs = json.loads(status.communicate()[0])["proofs"]
    return {p["name"]: p["reason"] for p in proofs if p["state"] != "recorded"}


@pytest.mark.slow
def test_what_git_ignores_counts_only_where_it_is_present_and_was_read(site, tmp_path):
    site.write(".gitignore", "site/\n*.egg-info/\ndata/\nbuild/\n")
    site.write("src/lib.py", "N = 1")
    for path in ("src/lib.egg-info/PKG-INFO", "data/n.txt", "build/x.o"):
        site.write(path, "1")
    site.proof("declares", "print(1)", inputs=["../src"])
    site.proof("reads", "print(open('../data/n.txt').read())")
    site.proof("lists", "import os\nos.listdir('../src'), os.system('ls .. ../build/')")
    site.proof("asks", "import os\nos.path.exists('../build/x.o'), open('../.git/HEAD').read()")
    site.proof("describes", "import os\nos.system('git describe --always --dirty')")
    commit_all(site.root)
    site.cli("record", "--machine", "m")
    site.configure("machine: m")
    commit_all(site.root)
    assert reasons(site) == {}

    subprocess.run(["git", "clone", "-q", site.root, tmp_path / "clone"], check=True)
    clone = Site(tmp_path / "clone")
    clone.configure("machine: m")
    assert reasons(clone) == {}
    for path in ("src/lib.egg-info/PKG-INFO", "src/other.egg-info/PKG-INFO", "build/x.o"):
        clone.write(path, "22")
    clone.write("data/n.txt", "1")
    assert reasons(clone) == {}
    clone.write("data/n.txt", "2")
    clone.write("src/new.py", "")
    outdated = reasons(clone)
    assert set(outdated) == {"declares", "reads", "lists"}
    assert "data/n.txt changed" in outdated["reads"]


def test_the_first_release_s_listings_and_patterns_keep_their_meaning(site):
    for name in ("a.txt", ".hidden", ".pytest_cache/f"):
        site.write(f"proofs/data/{name}", "")
    probe = Probe(Project(site.root, site.root / "proofs", site.root / ".cache"), "")
    inputs = {
        "glob:data": digest_of("data/a.txt"),
        "folder:data": digest_of(".hidden\0.pytest_cache\0a.txt"),
    }
    assert probe.changes("p", inputs, {}) == []
