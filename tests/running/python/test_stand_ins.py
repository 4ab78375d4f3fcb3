"""A checkout that Python finds before the installed package is not passed off as that release."""

import pytest

from wheels import Index

pytestmark = pytest.mark.slow
TABLES = """
    [proofs.script]
    script = "bench.py"
    env = {{PYTHONPATH = "src"}}
    {more}
    [proofs.command]
    command = "PYTHONPATH=src python bench.py"
    source = "bench.py"
    {more}
    [proofs.release]
    command = "python bench.py"
    source = "bench.py"
    {more}
"""


def write_library(site, name, more=""):
    site.write(f"src/{name}/__init__.py", "")
    site.write("bench.py", f"import {name}\nprint('file:', {name}.__file__)")
    site.write("proofpress.toml", TABLES.format(more=more))


def test_the_record_names_no_version_that_did_not_run(site):
    write_library(site, "click")
    site.cli("run")
    assert "click" not in site.record("script").packages | site.record("command").packages
    assert "click" in site.record("release").packages


def test_a_pinned_release_must_be_what_ran(site):
    Index(site).add("tiny", "1.0")
    write_library(site, "tiny", 'isolated = true\n    dependencies = ["tiny==1.0"]')
    log = site.cli("run", fails=True)
    assert log.count("asks for tiny==1.0, but Python found src/tiny first") == 2, log
    assert site.record("release").packages == {"tiny": "1.0"}
