"""A script's PEP 723 header."""

import re

import pytest

from proofpress.errors import ProofpressError
from proofpress.project.discovery import discover
from proofpress.project.headers import read_settings
from proofpress.project.project import Project
from proofpress.project.script import Settings
from sites import header

DEPENDENCIES = "# /// script\n# dependencies = []\n# ///\n"
TABLE = "# [tool.proofpress]\n# timing = true\n"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("# timing = tru\n# ///", r"not valid TOML.*line 3.*`timing = tru`"),
        ("# timout = 5\n# ///", r"unknown key `timout`. Did you mean 'timeout'"),
        ("# timeout = '5'\n# ///", r"`timeout` is '5'. It must be a number"),
        ("# after = 'q'\n# ///", r"`after` is 'q'. It must be a list"),
        ("# after = ['qq']\n# ///", r"`after`, there is no proof 'qq'. Did you mean 'q'"),
        ("# after = ['q']\n# ///", r"`after` goes round in a cycle: . -> . -> .. Remove"),
        ("# needs = ['gpu']\n# ///", r'`needs`.*"cuda"'),
        ("# timing = true", r"never closed"),
    ],
)
def test_a_bad_header_names_the_file_the_key_and_the_fix(tmp_path, lines, message):
    (proofs := tmp_path / "proofs").mkdir()
    (proofs / "p.py").write_text(f"# /// script\n# [tool.proofpress]\n{lines}\nprint(1)\n")
    (proofs / "q.py").write_text(header(after=["p"]))
    scripts = discover(Project(tmp_path, proofs, tmp_path / "cache"))
    assert re.search(f"proofs/p.py: .*{message}", scripts["p"].error)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (TABLE, "line 1 stands outside a header"),
        (DEPENDENCIES + TABLE, "line 4 stands outside the header.*above the `# ///` on line 3"),
        (DEPENDENCIES + TABLE + "# ///\n", "line 4 stands outside the header"),
        (TABLE + DEPENDENCIES, "line 1 stands outside the header"),
        (DEPENDENCIES + "import os\n# tool.proofpress.timing = true\n", "line 5 stands outside"),
        (DEPENDENCIES + "\n" + header(timing=True), "line 6 stands in a second .* on line 1"),
        (header(timing=True) + '# needs = ["cuda"]\n', "`needs` on line 5 stands below"),
    ],
)
def test_settings_that_would_be_ignored_are_an_error(source, message):
    with pytest.raises(ProofpressError, match=message):
        read_settings(source)


@pytest.mark.parametrize(
    "rest",
    [
        f"EXAMPLE = '''\n{header(timing=True)}'''\n",
        "\n" + DEPENDENCIES,
        "# timeout = how long we wait\n",
    ],
)
def test_text_that_only_looks_like_settings_is_no_error(rest):
    assert read_settings(header(timeout=5) + rest) == Settings(timeout=5)


def test_a_bad_header_fails_the_build(site):
    site.write("proofs/p.py", DEPENDENCIES + TABLE)
    assert "proofs/p.py: [tool.proofpress] on line 4" in site.build(fails=True)
