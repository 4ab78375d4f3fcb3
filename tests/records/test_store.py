"""The cache touches nothing that is the author's."""

import pytest


@pytest.mark.slow
def test_a_cache_folder_that_holds_the_authors_files(site):
    names = ("records/run1.json", "records/p.json", "packages.json", "memo", "locks/gate")
    theirs = {site.write(f"results/{name}", "1") for name in (*names, "templates", "export.json")}
    site.configure("cache_dir: results")
    site.proof("p", "print('v:', open('../results/records/run1.json').read())")
    site.page("{{ proof('p')['v'] }}")
    site.build("--strict")
    assert site.ran() == {}
    files = {path for path in (site.root / "results").rglob("*") if path.is_file()}
    assert {path for path in files if ".proofpress" not in path.parts} == theirs
    assert {path.read_text() for path in theirs} == {"1"}
    site.write("results/records/run1.json", "2")
    assert site.ran() == {"p": "results/records/run1.json changed"}
