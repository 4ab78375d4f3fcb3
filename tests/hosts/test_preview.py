"""A real `mkdocs serve`."""

import re
import time

from sites import until


def gated(gate, text):
    """A script that waits for a file, through a child so that the file is no input."""
    return f"import os\nwhile os.system('sleep 0.05; test -e {gate}'): pass\nprint({text!r})"


def test_pages_open_at_once_and_the_open_pages_proofs_go_first(site, tmp_path):
    site.configure("jobs: 1")
    site.proof("a", gated(tmp_path / "go", "v: 1"))
    for name in "bcd":
        site.proof(name, f"print('v: {ord(name)}')")
    site.page("{% for row in proof('b')['v'].data * [0] %}{% endfor %}", "odd.md")
    site.page("{{ proof('d')['v'] }} {{ claim(proof('d')['v'] > 1, 'large') }}", "last.md")
    with site.serving() as server:
        assert len(server.html("last/").select(".proof-blank--waiting")) == 2
        (tmp_path / "go").touch()
        server.shows("100", path="last/")
        until(lambda: server.count("finished") == 4)
    assert re.findall(r"running (\w)", server.log.read_text()) == ["a", "d", "b", "c"]


def test_a_save_runs_only_what_used_the_file(site):
    site.write("proofs/_h.py", "N = 1")
    site.write("data/n.txt", "5")
    site.proof("helped", "import numpy\nfrom _h import N\nprint('v:', N)")
    site.proof("reader", "print('v:', open('../data/n.txt').read())")
    site.page("{{ proof('helped')['v'] }} {{ proof('reader')['v'] }}")
    with site.serving() as server:
        server.shows("1", "5")
        site.write("proofs/_h.py", "N = 2")
        server.shows("2", "5")
        site.write("data/n.txt", "6")
        server.shows("2", "6")
        assert (server.count("running helped"), server.count("running reader")) == (2, 2)


def test_errors_appear_in_place_and_one_save_never_loops(site):
    site.proof("p", "print('v: 1')")
    site.page("{{ proof('p')['v'] }}")
    with site.serving() as server:
        server.shows("1")
        site.proof("p", "print('v: 2'")
        problems = until(lambda: server.html().select_one(".proof-problems"))
        assert "SyntaxError" in problems.text
        server.shows()
        time.sleep(2)
        builds = server.count("Building documentation...")
        time.sleep(2)
        assert (server.count("Building documentation..."), server.count("running p")) == (builds, 2)
        site.proof("p", "print('v: 3')")
        server.shows("3")
        site.page("{{ proof('p')['vv'] }}")
        until(lambda: "docs/index.md:1" in server.html().text)
        site.page("{{ proof('p')['v'] }}")
        server.shows("3")
        assert not server.html().select(".proof-problems")


def test_saving_a_script_stops_its_endless_run(site):
    site.proof("p", "import time\ntime.sleep(600)")
    site.page("{{ proof('p')['v'] }}")
    with site.serving() as server:
        site.proof("p", "print('v: 1')")
        server.shows("1")


def test_serve_and_build_at_once_run_each_proof_once(site, tmp_path):
    for name in "abc":
        site.proof(
            name, f"open('{tmp_path}/runs', 'a').write('{name}')\n" + gated(tmp_path / "go", "v: 1")
        )
    site.page("{{ proof('a')['v'] + proof('b')['v'] + proof('c')['v'] }}")
    with site.serving() as server, site.start("mkdocs", "build") as build:
        while "Building documentation to" not in build.stdout.readline():
            assert build.poll() is None
        (tmp_path / "go").touch()
        assert build.wait(60) == 0
        server.shows("3")
    assert site.values() == ["3"]
    assert sorted((tmp_path / "runs").read_text()) == ["a", "b", "c"]


def test_a_folder_that_appears_later_is_noticed(site):
    site.proof("p", "import glob\nprint('v:', len(glob.glob('../runs/*.csv')))")
    site.page("{{ proof('p')['v'] }}")
    with site.serving() as server:
        server.shows("0")
        time.sleep(1)
        site.write("runs/a.csv", "")
        server.shows("1")
