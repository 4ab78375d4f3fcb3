"""What a local dependency needs beside its sources."""

import zipfile

import pytest

from wheels import BACKEND, PYPROJECT, Index


@pytest.mark.slow
def test_a_zip_has_the_readme_and_licence_and_their_edits_run_nothing(site):
    Index(site)
    about = '[project]\nname = "mylib"\nversion = "1.0"\nreadme = "a/README.md"\n'
    site.write("pyproject.toml", PYPROJECT + about)
    site.write("backend.py", BACKEND)
    for name in ("src/mylib/__init__.py", "a/README.md", "LICENSE", "CHANGES.md", "bench.py"):
        site.write(name, "")
    site.listing('[proofs.p]\nscript = "bench.py"\nisolated = true\ndependencies = ["."]')
    site.cli("run")
    site.write("a/README.md", "edited")
    assert "running" not in site.build("--strict")
    with zipfile.ZipFile(site.root / "site/proofs/p/p.zip") as archive:
        assert archive.read("a/README.md") == b"edited"
        assert {"LICENSE", "CHANGES.md"} & set(archive.namelist()) == {"LICENSE"}
