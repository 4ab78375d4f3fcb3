"""A script's PEP 723 header."""

import re

import pytest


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
def test_a_bad_header_names_the_file_the_key_and_the_fix(site, lines, message):
    site.write("proofs/p.py", f"# /// script\n# [tool.proofpress]\n{lines}\nprint(1)\n")
    site.proof("q", "print(1)", after=["p"])
    assert re.search(f"proofs/p.py: .*{message}", site.build(fails=True))
