"""Where a rendered number leads, for each kind of proof."""

import re
import subprocess

import pytest

from proofpress.project.config import Location
from proofpress.project.homes import homes_of
from rendering import Repository

CONFIG = """
[proofs.listed]
script = "my bench/run.py"

[proofs.tool]
command = "tool"
outputs = ["out.csv"]

[proofs.train]
script = "train.py"
matrix = {seed = [0, 1]}
frozen = true
"""
SOURCE = """
{{ proof("listed")["b"] }}
{{ proof("tool")["b"] }}
{{ proof("tool").file("out.csv")[-1]["v"] }}
{{ proof("train", seed=1)["b"] }}
{{ proof("train")["b"] | sum }}
"""


def targets(text):
    """The address of each number."""
    defined = dict(re.findall(r"^\[(.+)\]: (\S+)", text, re.MULTILINE))
    return {number: defined[label] for number, label in re.findall(r"\[(\d+)\]\[(.+?)\]", text)}


def line_at(repository, address):
    path, _, line = address.partition("#L")
    return repository.read(path).split("\n")[int(line) - 1].strip()


def git(root, *arguments):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    subprocess.run(["git", *author, *arguments], cwd=root, check=True, capture_output=True)


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path)
    made.write("proofpress.toml", CONFIG)
    for script in ("my bench/run.py", "train.py"):
        made.write(script, "pass\npass\n")
    made.record("listed", "a: 0\nb: 11")
    made.record("tool", "a: 0\nb: 12", {"out.csv": b"k,v\r\nx,1\r\ny,13\r\n"}, known_lines=False)
    made.record("train@seed=0", "a: 0\nb: 1")
    made.record("train@seed=1", "a: 0\nb: 14")
    return made


def test_links_lead_to_the_source_or_else_to_the_record(repository):
    found = targets(repository.render(SOURCE))
    assert (found["11"], found["14"], found["15"]) == ("my%20bench/run.py#L2", *["train.py#L2"] * 2)
    assert line_at(repository, found["12"]) == '"0: b: 12"'
    assert line_at(repository, found["13"]) == r'"y,13\r",'
    assert targets(repository.render(SOURCE, out="a/b/c.md"))["14"] == "../../train.py#L2"


def test_an_earlier_version_never_links_to_todays_source(repository):
    git(repository.root, "init")
    git(repository.root, "add", ".")
    git(repository.root, "commit", "-m", "Record")
    git(repository.root, "tag", "v1")
    assert "earlier version" not in repository.render(SOURCE)
    repository.write("train.py", "# a comment\npass\npass\n")
    assert not repository.render(check=True)
    repository.record("listed", "a: 0\nb: 21")
    text = repository.render(SOURCE + '{{ proof("listed", at="v1")["b"] }}')
    found = targets(text)
    assert line_at(repository, found["14"].replace("%40", "@").replace("%3D", "=")) == '"2: b: 14"'
    assert (found["11"], found["21"]) == ("#how-measured", "my%20bench/run.py#L2")
    assert ": train.py" not in text
    assert "are from an earlier version, measured on 2026-01-02" in text
    assert "are from an earlier version (v1)" in text
    text = repository.render(
        '{% set new, old = proof("listed")["b"], proof("listed", at="v1")["b"] %}'
        "{{ new }} {{ old }} {{ new - old }}"
    )
    assert re.findall(r"\[(\d+)\]\[.*?\](†?)", text) == [("21", ""), ("11", "†"), ("10", "†")]
    names = """new = 'proof("listed")["b"]'\nchange = 'new - proof("listed", at="v1")["b"]'"""
    tex = repository.render(names, "paper.toml", "paper.tex")
    assert re.findall(r"define\{(\w+)\}.*measuredearlier", tex) == ["change"]


@pytest.mark.slow
def test_a_run_here_links_to_a_record_with_the_same_value(site):
    repository = Repository(site.root)
    (site.root / "mkdocs.yml").unlink()
    repository.write("proofpress.toml", "[proofs.tool]\ncommand = 'echo a: 5, pid $$; echo b: 6'")
    repository.write("README.md.in", '{{ proof("tool")["a"] }} {{ proof("tool")["b"] }}')
    repository.record("tool", "first\na: 5, pid 0\nb: 7", known_lines=False)
    site.cli("render", "README.md.in", "-o", "README.md")
    found = targets(repository.read("README.md"))
    assert line_at(repository, found["5"]) == '"0: a: 5, pid 0",'
    assert found["6"] == "proofpress.toml"


@pytest.mark.slow
def test_links_to_a_site_that_cites_nothing_land_on_its_anchors(site):
    repository = Repository(site.root)
    repository.write("proofpress.toml", CONFIG)
    for script in ("my bench/run.py", "train.py"):
        repository.write(script, "pass\npass\n")
    site.configure("machine: m", "site_url: https://example.org/lib\nuse_directory_urls: false")
    repository.record("listed", "a: 0\nb: 11")
    rows = b"k,v\n" + b"x,1\n" * 99 + b"y,13\n"
    repository.record("tool", "a: 0\nb: 12", {"out.csv": rows}, known_lines=False)
    repository.record("train@seed=0", "a: 0\nb: 1")
    repository.record("train@seed=1", "a: 0\nb: 14", known_lines=False)
    found = targets(repository.render(SOURCE))
    site.build("--strict")
    assert found["11"] == "https://example.org/lib/proofs/listed/index.html#L2"
    assert found["12"].endswith("#output-L2")
    assert len(found) == 5
    for address in found.values():
        path, _, anchor = address.removeprefix("https://example.org/lib/").partition("#")
        assert site.html(path).find(id=anchor), address


@pytest.mark.parametrize(
    ("remote", "files"),
    [
        ("git@github.com:me/lib.git", "https://github.com/me/lib/blob/HEAD/"),
        ("https://me:token@github.com/me/lib.js/", "https://github.com/me/lib.js/blob/HEAD/"),
        ("ssh://git@gitlab.com/a/b/lib.git", "https://gitlab.com/a/b/lib/-/blob/HEAD/"),
        ("/home/me/lib", ""),
    ],
)
def test_the_repositorys_address_holds_no_login(tmp_path, remote, files):
    git(tmp_path, "init")
    git(tmp_path, "remote", "add", "origin", remote)
    assert homes_of(Location(tmp_path, None)).files == files


def test_the_note_says_how_to_measure_a_frozen_proof_anew(repository):
    command = r"`proofpress record train --machine \S+ --force && proofpress render "
    assert re.search(command, repository.render(SOURCE))
    assert "proofpress record" not in repository.render('{{ proof("listed")["b"] }}', out="b.md")
