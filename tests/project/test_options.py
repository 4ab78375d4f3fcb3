"""The options, wherever they stand."""

import pytest


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("timout: 5", "Did you mean 'timeout'"),
        ("jobs: 0", "must be a whole number above 0"),
        ("proofs_dir: scripts", "`proofs_dir` is 'scripts', which is no folder"),
        ("cache_dir: docs/cache", "`cache_dir` must be a folder of its own"),
        ("machine: laptop", "`machine` is 'laptop'"),
    ],
)
def test_bad_config(site, options, message):
    site.configure(options)
    assert message in site.build(fails=True)


def test_the_macros_plugin_is_required_in_either_order(site):
    site.proof("p", "print('v: 1')")
    site.page("{{ proof('p')['v'] }}")
    site.write("mkdocs.yml", "site_name: T\nplugins: [proofpress]")
    assert "Add `- macros`" in site.build(fails=True)
    site.write("mkdocs.yml", "site_name: T\nplugins: [proofpress, macros]")
    site.build("--strict")
    assert site.values() == ["1"]
