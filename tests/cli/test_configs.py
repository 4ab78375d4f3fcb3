"""`init` and `export` on configs that inherit, or that hold plugins in a group."""

import pytest

from proofpress.cli.site_files import SiteFiles
from proofpress.errors import ProofpressError
from proofpress.project.site_config import read_site_config

PAGE = "# Home\n\n{{ proof('p')['v'] }}"


@pytest.mark.parametrize(
    ("parent", "inherited", "own", "edited"),
    [
        ("base.yml", "plugins: [search, macros]", "", "base.yml"),
        ("base.yml", "plugins: [tags]", "plugins:\n  - search\n  - macros\n", "mkdocs.yml"),
        ("base.yml", "plugins:\n  search: {}\n  macros: {modules: [theirs]}", "", "both"),
        ("base.yml", "plugins: {macros: {}}", "plugins:\n  search: {}\n", "both"),
        ("../all.yml", "plugins:\n- search: {lang: !ENV [L, en]}\n- macros", "", "mkdocs.yml"),
    ],
)
def test_additions_keep_what_is_inherited(tmp_path, parent, inherited, own, edited):
    config = tmp_path / "site/mkdocs.yml"
    config.parent.mkdir()
    own = f"INHERIT: !ENV [UNSET_PARENT, {parent}]\n{own}"
    config.write_text(own)
    (config.parent / parent).write_text(inherited)
    for edit in (lambda f: f.add_plugin("proofpress"), lambda f: f.add_macros_module("ours")):
        files = SiteFiles(config)
        assert edit(files)
        files.save()
        assert edit(SiteFiles(config)) is None
    site = read_site_config(config)
    assert sorted(plugin.name for plugin in site.plugins) == ["macros", "proofpress", "search"]
    modules = site.plugin("macros").options["modules"]
    assert set(modules) == ({"ours", "theirs"} if "theirs" in inherited else {"ours"})
    assert (config.read_text() == own) == (edited == "base.yml")
    assert ((config.parent / parent).read_text() == inherited) == (edited == "mkdocs.yml")


def test_a_layout_that_cannot_be_added_to_is_left_alone(tmp_path):
    config = tmp_path / "mkdocs.yml"
    config.write_text("{site_name: T}\n")
    with pytest.raises(ProofpressError, match="by hand"):
        SiteFiles(config).add_plugin("proofpress")


def test_a_site_that_inherits(site):
    site.write("base.yml", "docs_dir: pages\nplugins: [search]\nmarkdown_extensions: [admonition]")
    site.write("mkdocs.yml", "INHERIT: base.yml\nsite_name: T\n")
    site.write("proofpress.toml", "proofs_dir = 'bench'")
    site.write("pages/index.md", PAGE + "\n\n!!! note\n    Kept")
    site.cli("init")
    assert (site.root / "bench").is_dir()
    assert not (site.root / "proofs").exists()
    site.write("bench/p.py", "print('v: 1')")
    site.cli("export")
    for host in ("mkdocs", "zensical"):
        site.run(host, "build", "--strict")
        assert site.values() == ["1"]
        assert site.html().select(".admonition")


@pytest.mark.slow
def test_plugins_in_a_group(site):
    config = site.write(
        "mkdocs.yml",
        """\
        site_name: T
        theme: {name: material, font: false}
        plugins:
          - group:
              enabled: !ENV WITH_PROOFS
              plugins: [macros, proofpress]
        """,
    )
    before = config.read_text()
    site.proof("p", "print('v: 1')")
    site.page("{{ claim(proof('p')['v'] > 3, 'big') }}")
    assert "Nothing was missing" in site.cli("init")
    for command in ("check", "status"):
        assert "Make `enabled` true in the `group`" in site.cli(command, fails=True)
    site.env["WITH_PROOFS"] = "true"
    log = site.cli("check", fails=True)
    assert "running p" in log
    assert "the claim 'big' is false" in log
    assert "which Zensical ignores" in site.cli("export", fails=True)
    assert config.read_text() == before

    config.write_text(before.replace("macros, ", ""))
    site.page(PAGE)
    site.cli("export")
    site.run("zensical", "build")
    assert site.values() == ["1"]
