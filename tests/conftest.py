import pytest
from hypothesis import settings

from browsing import chromium
from sites import Site

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=300
)
settings.load_profile("seeded")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "my site")


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


def pytest_collection_modifyitems(items):
    for item in items:
        if {"site", "browser"} & set(item.fixturenames) or item.path.parent.name == "series":
            item.add_marker("builds")
