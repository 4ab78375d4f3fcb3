"""Other programs, among the links that stand for what lies around `proofs/`."""

import re
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be watched")

MAKEFILE = "../{0}/m: m.sh\n\tmkdir -p ../{0}\n\tinstall m.sh $@\nclean:\n\trm -r ../{0}\n"


def shell(line):
    return f"import subprocess\nsubprocess.run({line!r}, shell=True, check=True)"


def builds(site, name, then="true", **keys):
    site.write(f"{name}/m.sh", "#!/bin/sh\necho 1")
    site.write(f"{name}/Makefile", MAKEFILE.format(f"{name}-out"))
    site.proof(name, shell(f"make -sC ../{name} && ../{name}-out/m && {then}"), **keys)


def test_a_folder_that_a_program_makes_beside_the_proofs(site):
    builds(site, "keeps")
    builds(site, "cleans", "make -sC ../cleans clean")
    builds(site, "timed", "make -sC ../timed clean", timing=True, repeat=2)
    site.cli("run")
    assert [site.printed(name) for name in ("keeps", "cleans", "timed")] == [["1"]] * 3
    assert "running" not in site.cli("run")
    for name in ("keeps", "cleans", "timed"):
        site.write(f"{name}/m.sh", "#!/bin/sh\necho 2")
    site.cli("run")
    assert [site.printed(name) for name in ("keeps", "cleans", "timed")] == [["2"]] * 3


def test_unwatched_such_a_folder_is_named_as_the_cause(site):
    site.configure("watch_processes: false")
    site.write("p/Makefile", "all:\n\tmkdir ../out\n\tcp Makefile ../out")
    site.proof("p", shell("make -sC ../p; cat ../out/Makefile || { rm -r ../p/../out; exit 1; }"))
    assert "A new name has no link yet" in site.cli("run", fails=True)


def test_a_program_that_takes_a_link_for_the_thing_fails_its_proof(site):
    site.write("t/a.js", "console")
    misled = {
        "find": "find .. -name '*.js' | wc -l",
        "find_folder": "find ../t -name '*.js' | wc -l",
        "grep": "cd ..; grep -r --include=*.js console . | wc -l",
        "tar": "tar cf - -C .. t | tar tf - | grep js | wc -l",
        "one_of_two": "find ../t/; find .. -name '*.js'",
        "then_fails": "cd ..; grep -r --include=*.js console .",
        "du": "du -a ../t | grep js | wc -l",
    }
    right = {
        "follows": "find -L .. -name '*.js' | wc -l",
        "slash": "cd ..; find t/ -name '*.js' | wc -l",
        "shallow": "find .. -maxdepth 1 -name '*.yml' | wc -l",
        "grep_follows": "cd ..; grep -R --include=*.js console . | wc -l",
        "grep_folder": "grep -r console ../t | wc -l",
        "tar_follows": "tar chf - -C .. t | tar tf - | grep js | wc -l",
        "tar_file": "tar cf - -C .. t/a.js | tar tf - | wc -l",
        "du_slash": "du -a ../t/ | grep js | wc -l",
        "pattern": "ls ../*.yml | wc -l",
        "real": "cd -P ../t; find .. -name '*.js' | wc -l",
    }
    for name, line in (misled | right).items():
        site.proof(name, shell(line))
    log = site.cli("run", fails=True)
    assert set(re.findall(r"proofs/(\w+).py .*ran `\w+`, which met a link", log)) == set(misled)
    assert "proofs/shallow.py ran `find`, which listed a folder above" in log
    assert {name: site.printed(name) for name in right} == {name: ["1"] for name in right}
