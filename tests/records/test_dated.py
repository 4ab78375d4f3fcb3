"""`proof(name, at=…)` gives the record of a git revision, and runs nothing."""

import shutil

import pytest

from proofpress.cli.record import record_machine
from proofpress.errors import ProofpressError
from proofpress.project.config import locate
from proofpress.values.evidence import on_other_machines
from repositories import SOURCE, Repository, read

NEWER = SOURCE.replace("print", "# newer\nprint")


@pytest.fixture
def repo(tmp_path):
    repo = Repository(tmp_path / "top/the café", top=tmp_path / "top")
    repo.measured("suite", "t: 8 ms", "slow")
    repo.measured("suite", "t: 4 ms", "fast", date="2025-01-02")
    repo.measured("gone", "t: 3")
    repo.commit("v1.2")
    repo.git("branch", "post/one")
    for path in repo.root.glob("proofs/**/gone.*"):
        path.unlink()
    repo.measured("suite", "t: 2000 us", "slow", NEWER)
    repo.measured("suite", "t: 2 ms", "fast", NEWER, date="2025-02-01")
    repo.measured("suite", "t: 1 ms", "new", NEWER)
    repo.commit()
    return repo


def test_a_revision_keeps_its_numbers_and_its_source(repo):
    first = repo.git("rev-parse", "HEAD~1")
    page = """
        {% for at in ["v1.2", "post/one", "HEAD~1", "FIRST"] %}{{ proof("suite", at=at)["t"] }} {% endfor %}
        {{ proof("gone", at="v1.2")["t"] }} {{ proof("suite", at="v1.2", machine="slow")["t"] }}
        {{ proof("suite")["t"] / proof("suite", at="v1.2")["t"] }}
    """.replace("FIRST", first)
    for place in (repo, repo.cloned("-c", "core.autocrlf=true")):
        edition, text = read(place, page)
        assert text.split() == [*["4", "ms"] * 4, "3", "8", "ms", "0.5"]
        old = edition.results["suite~v1.2"]
        assert (old.script.text, old.origin) == (SOURCE, "fast")
        assert (old.earlier.date, old.earlier.commit) == ("2025-01-02", first)
        assert f"suite~{first[:10]}" in edition.results
        ratio = edition.documents[0].values[-1].expression
        others = on_other_machines(ratio, edition.results)
        assert {name: str(it) for name, it in others.items()} == {"slow": "0.25"}
    repo.configure("machine: slow")
    assert read(repo, '{{ proof("suite", at="v1.2")["t"] }}')[1] == "8 ms"


def test_the_source_is_the_one_that_ran_or_else_no_line_is_linked(repo):
    repo.proof("suite", "# not measured yet\n" + NEWER)
    repo.measured("lost", "t: 1", source=SOURCE + "pass\n")
    repo.proof("lost", NEWER)
    repo.commit("v2")
    results = read(repo, '{{ proof("suite", at="v2") }} {{ proof("lost", at="v2") }}')[0].results
    assert results["suite~v2"].script.text == NEWER
    lost = results["lost~v2"]
    assert lost.earlier.source_is_newer
    assert (lost.script.text, lost.record.run.lines[0].printed_by) == (NEWER, 0)


@pytest.mark.slow
def test_variants_are_those_of_its_own_config(tmp_path):
    def record(rates, factor):
        repo.write("train.py", f"import sys\nprint('acc:', {factor} * int(sys.argv[1]))")
        repo.write(
            "proofpress.toml",
            f'[proofs.train]\nscript = "train.py"\nargs = ["{{lr}}"]\nmatrix = {{lr = {rates}}}\n',
        )
        assert record_machine(locate(repo.root / "mkdocs.yml"), "m", [], None, False)

    repo = Repository(tmp_path / "work")
    repo.proof("best", "import sys\nprint('lines:', len(sys.stdin.readlines()))", after=["train"])
    record([2, 3, 1], 10)
    record([2, 1], 10)  # which leaves the record of 3 behind
    repo.commit("v1")
    repo.write(
        "proofpress.toml", (repo.root / "proofpress.toml").read_text().replace("1]", "1, 7]")
    )
    repo.commit("v2")
    for name in ("train.py", "proofpress.toml", "proofs/best.py"):
        (repo.root / name).unlink()
    page = """
        {{ proof("train", at="v1")["acc"] | join(",") }} {{ proof("train", at="v2", lr=1)["acc"] }}
        {{ proof("best", at="v1")["lines"] }}
    """
    edition, text = read(repo, page)
    assert text.split() == ["20,10", "10", "2"]
    script = edition.results["train~v1@lr=1"].script
    assert (script.family, script.shown, script.settings.args) == ("train~v1", "train.py", ("1",))
    assert edition.results["best~v1"].script.settings.after == ("train~v1@lr=2", "train~v1@lr=1")
    with pytest.raises(ProofpressError, match="no record of 'train@lr=7' was committed at 'v2'"):
        read(repo, '{{ proof("train", at="v2")["acc"] }}')


def test_each_mistake_has_its_fix(repo, monkeypatch):
    def error(place, *arguments):
        with pytest.raises(ProofpressError) as raised:
            read(place, "\n".join(f"{{{{ proof({it})['t'] }}}}" for it in arguments))
        return str(raised.value)

    repo.write("proofs/recorded/m/broken.json", "{")
    repo.commit("v3")
    (repo.root / "proofs/recorded/m/broken.json").unlink()
    expected = {
        '"suite", at="v1.3"': "git knows no revision 'v1.3'. Did you mean 'v1.2'",
        '"suite", at="v1.2..v3"': "git knows no revision 'v1.2..v3'",
        '"suite", at="--output=x"': "at='--output=x' is no git revision. Give a tag",
        '"suite", at=""': "at='' is no git revision",
        '"suite", at=1.2': "at= takes a revision in quotes",
        '"suit", at="v1.2"': "no record of 'suit' was committed at 'v1.2'. Did you mean 'suite'?",
        '"suite", at="v1.2", machine="new"': "has no record from 'new'",
        '"suite", at="v1.2", lr=1': "has no `matrix`",
        '"suite", machine="new"': "machine= goes with at=",
        '"broken", at="v3"': "proofs/recorded/m/broken.json cannot be read at 'v3'",
    }
    messages = error(repo, *expected).split("\n\n")[1:]
    for message, words in zip(messages, expected.values(), strict=True):
        assert words in message
    old = '"suite", at="v1.2"'
    shallow = repo.cloned("--depth", "1")
    assert "shallow, and lacks the revision 'v1.2'. Run `git fetch --unshallow" in error(
        shallow, old
    )
    shutil.rmtree(repo.top / ".git")
    assert "this project is in no git repository" in error(repo, old)
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in error(repo, old)
