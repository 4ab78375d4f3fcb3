"""A real paper, compiled by pdflatex and read back by poppler. `make systems` installs both."""

import json
import shutil
import subprocess
import unicodedata

import pytest

from rendering import HOSTILE, Repository

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("pdflatex") and shutil.which("pdftotext")),
        reason="`make systems ONLY=latex` installs pdflatex",
    ),
]

ROWS = [{"name": "[a]_b & c", "ms": -1.25}, {"name": "*", "ms": 10.5}]
OUTPUT = f"""\
time: 12.5 µs
slow: 80 µs
share: 96.4%
cold: -3.5 °C
rate: 1e-5
score: 0.964 ± 0.014
gain: 6.4×
text: {HOSTILE}
lines: {json.dumps(["one" + chr(10) * 2 + "速 ą Ж"])}
rows: {json.dumps(ROWS)}"""
VALUES = ("time", "share", "cold", "rate", "gain")
SOURCE = "p = 'proof(\"p\")'\n" + "".join(f"{name} = 'p[\"{name}\"]'\n" for name in VALUES)
SOURCE += """\
speed_up-2 = 'p["slow"] / time'
score = 'p["score"].text'
text = 'p["text"].text'
code = 'p["text"].code'
lines = 'p["lines"][0]'
wins = 'claim(time < p["slow"], "is 50% faster")'
[all]
table = 'p.table("rows", caption="Rows at " ~ share, best={"ms": "max"})'
output = 'p.output("time", "cold")'
"""
PAPER = r"""
\documentclass{article}
BEFORE \input{results} AFTER
\pagestyle{headings}
\begin{document}
\section{Gains \measured{speed_up-2} at \measured{time}}
\measured{share}; \measured{cold}; \measured{rate}; \measured{score}; \measured{gain};
it \measured{wins}. $t = \measured{time}$

\measured{text}

{\tiny\measured{code}}

\measured{lines}
\begin{table}[h]\centering\measured{all.table}\end{table}
\begin{figure}[h]\caption{Of \measured{speed_up-2}}\end{figure}
\measured{all.output}

\measurednote
\newpage\tableofcontents\listoffigures
\end{document}
"""
PACKAGES = r"\usepackage{amsmath,booktabs,hyperref}"


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path)
    made.write("pyproject.toml", "[project.urls]\nSource = 'https://github.com/me/my_lib'")
    made.record("p", OUTPUT)
    made.render(SOURCE, "results.toml", "results.tex")
    return made


def run(repository, *command):
    options = {"capture_output": True, "encoding": "utf-8", "errors": "replace"}
    return subprocess.run(command, cwd=repository.root, **options)


def compiled(repository, paper):
    repository.write("paper.tex", paper)
    return run(repository, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper")


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


@pytest.mark.parametrize(("before", "after"), [("", ""), (PACKAGES, ""), ("", PACKAGES)])
def test_a_paper_shows_every_value(repository, before, after):
    for _ in range(2):  # the second pass reads the lists of contents
        done = compiled(repository, PAPER.replace("BEFORE", before).replace("AFTER", after))
        assert done.returncode == 0, done.stdout
    assert "Token not allowed" not in done.stdout
    text = squeezed(run(repository, "pdftotext", "-raw", "paper.pdf", "-").stdout)
    for words in (
        *("Gains 6.4 at 12.5 µs", "GAINS 6.4 AT 12.5 µs", "t = 12.5 µs", "it is 50% faster"),
        "96.4%; −3.5 ◦C; 1×10−5; 0.964 ± 0.014; 6.4×",
        *(r"a|b [x](y) <b>z</b> @me #1 $a$ \n 5% *e*", "&amp; {x}", '-- "q"', "_u_"),
        *("one [U+901F]", "[U+0416]", "Table 1: Rows at 96.4%", "b & c −1.25 * 10.5"),
        *("Figure 1: Of 6.4", "cold: -3.5", "Fast CPU, 4 cores", "proofpress render results.toml"),
    ):
        assert squeezed(words) in text
    urls = run(repository, "pdfinfo", "-url", "paper.pdf").stdout
    assert ("https://github.com/me/my_lib/blob/HEAD/proofs/p.py#L3" in urls) == bool(before + after)


def test_an_unknown_name_is_an_error(repository):
    paper = r"\documentclass{article}\begin{document}\input{results}\measured{%s}\end{document}"
    assert compiled(repository, paper % "time").returncode == 0
    done = compiled(repository, paper % "speed_up")
    assert done.returncode
    assert "Package proofpress Error: No value is named `speed_up'" in done.stdout
