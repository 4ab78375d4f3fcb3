"""Named expressions, and their mistakes. `test_paper.py` compiles the result."""

import re

import pytest

from proofpress.errors import ProofpressError
from proofpress.writers.files.latex import escaping
from rendering import Repository


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path)
    made.record("p", "a: 8 ms\nb: 2 ms")
    return made


def test_entries_use_those_above_them(repository):
    source = """
        p = 'proof("p")'
        _two = '2'
        speed-up_2 = 'p["a"] / p["b"]'
        claim = 'claim(p["a"] > p["b"] and _two == 2, "100% slower")'
        inline = {a = 'p["a"]'}
        [time]
        b = '''
            p["b"]
              * _two
        '''
        both = "it's {{ b }} & {{ time.b }}, {{ inline.a }}"
    """
    text = repository.render(source, "a.toml", "a.tex")
    assert dict(re.findall(r"^\\measured@define\{(.*?)\}.*\}\{(.*)\}%$", text, re.MULTILINE)) == {
        "speed-up_2": "4",
        "claim": r"100\% slower",
        "inline.a": "8 ms",
        "time.b": "4 ms",
        "time.both": r"it's 4 ms \& 4 ms, 8 ms",
    }
    assert r"{proofs/p.py\#L2}{4~ms}" in text


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("x = 'p[", "not valid TOML"),
        ("[[x]]", "a list of tables gives no names"),
        ("x = 5", "'t.x' is 5, which is no expression"),
        ("x = 'p[\"a\"] +'", "'t.x' is no expression"),
        ("x = 'q'", "the name 'q' is not defined"),
        ("x = 'p[\"c\"]'", "proofs/p.py: .*'c'"),
        ('x = \'claim(p["a"] < 1, "quick")\'', "the claim 'quick' is false"),
        ("'a}b' = 'p[\"a\"]'", "'t.a}b' cannot be a name"),
    ],
)
def test_a_mistake_names_its_line(repository, entry, message):
    source = f"p = '''\nproof('p')\n'''\n# x = 1\n[t]\n{entry}\n"
    with pytest.raises(ProofpressError, match=rf"a\.toml:6: {message}"):
        repository.render(source, "a.toml", "a.tex")
    assert not (repository.root / "a.tex").exists()


def test_numbers_get_real_signs_and_powers():
    written = escaping.number("-1.5e-05 ± 2E+3 e2e-runs").replace(r"\measured@maths", "")
    assert written == r"{{-}}1.5{{\times}10^{-5}}~{{\pm}}~2{{\times}10^{3}}~e2e-runs"
