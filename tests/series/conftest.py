"""The series, built from today's sources once for each run of the tests."""

import os
import subprocess

import pytest
from bs4 import BeautifulSoup
from filelock import FileLock

from sites import BIN, REPO


@pytest.fixture(scope="session")
def series(tmp_path_factory):
    """The built site's folder. Proofs that are out of date run, so `make site` first saves time."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent  # the one folder that this run's workers have in common
    folder, finished = shared / "series", shared / "series.finished"
    with FileLock(shared / "series.lock"):
        if not finished.exists():
            build = subprocess.run(
                [BIN / "mkdocs", "build", "--strict", "--site-dir", folder],
                cwd=REPO,
                capture_output=True,
                text=True,
            )
            assert build.returncode == 0, build.stderr
            finished.touch()
    return folder


@pytest.fixture
def built(series):
    return lambda path: BeautifulSoup((series / path / "index.html").read_text(), "html.parser")


@pytest.fixture(scope="session")
def base(series):
    from browsing import served  # not above: other systems load this file, with no Playwright

    with served(series) as url:
        yield url


@pytest.fixture
def visit(browser, base):
    from browsing import visitor

    with visitor(browser, base) as opener:
        yield opener
