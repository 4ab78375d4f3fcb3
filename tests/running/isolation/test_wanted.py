"""Which sets of dependencies are equal, and which are refused."""

import pytest

from proofpress.errors import ProofpressError
from proofpress.project.options import make_project
from proofpress.project.script import Script, Settings
from proofpress.running.isolation.wanted import Local, wanted_by


@pytest.fixture
def wanted(tmp_path):
    (tmp_path / "lib").mkdir()
    for name in ("pyproject.toml", "lib/setup.py", "a-1-py3-none-any.whl"):
        (tmp_path / name).write_text("")
    project = make_project(tmp_path, {}, tmp_path / "docs", None)

    def of(*dependencies, header=""):
        source = f"# /// script\n# {header}\n# ///\n".encode()
        return wanted_by(project, Script("p", source, settings=Settings(dependencies=dependencies)))

    return of


def test_order_and_spelling_do_not_count(wanted):
    assert wanted("Foo_Bar[B,a] >=1.0, <2", "x") == wanted("X", "x", "foo-bar[a,b]<2.0,>=1")
    assert wanted("x~=1.0") != wanted("x~=1.0.0")
    assert wanted("x==1.0.*") != wanted("x==1.*")
    assert wanted(header="requires-python = '>=3.12'").python == ">=3.12"


def test_what_is_a_path(wanted, tmp_path):
    for spelling in (".", "./", "-e .", "mine @ .", f"mine @ {tmp_path.as_uri()}", str(tmp_path)):
        assert wanted(spelling).local == (Local(".."),)
    assert wanted("./lib[B, a]").local == (Local("../lib", "[a,b]"),)
    assert wanted("mine[a] @ ./lib").local == (Local("../lib", "[a]"),)
    assert wanted("a-1-py3-none-any.whl").local == (Local("../a-1-py3-none-any.whl"),)
    for remote in ("a @ git+https://example.org/a.git@v1", "https://example.org/a-1.whl", "lib"):
        assert not wanted(remote).local


@pytest.mark.parametrize(
    ("dependencies", "header", "words"),
    [
        (["orjson=3"], "", "is not a requirement"),
        (["--index-url=x"], "", "is not a requirement"),
        (["./missing"], "", "neither a wheel nor a folder"),
        ([], "dependencies = 'orjson'", "Write a list"),
        ([], "requires-python = '3.12'", "`requires-python` is '3.12'"),
    ],
)
def test_what_is_refused(wanted, dependencies, header, words):
    with pytest.raises(ProofpressError, match=words):
        wanted(*dependencies, header=header)
