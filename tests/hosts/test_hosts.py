"""Installing, starting, and building on every host."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from sites import REPO

PAGE = """\
{% set p = proof("sub/my p") %}
# Top {{ p["v"] }}

## Takes {{ p["v"] }}

{{ p["v"] * 2 }} is {{ claim(p["v"] > 1 and p["v"] < 99, "fine") }}: `${{ secrets.X }}`

{{ p.figure(caption="A *plot*") }}

{{ p.source() }}
"""


@pytest.fixture
def citing(site):
    site.write("data/n.txt", "3")
    site.proof(
        "sub/my p",
        "import matplotlib.pyplot as plt\nprint('v:', open('../../data/n.txt').read(), 'ms')\nplt.plot([1])",
    )
    site.page(PAGE, "a/page.md")
    return site


def what_readers_get(site):
    page = "a/page/index.html"
    html = site.html(page)
    links = [
        (a.text, site.target(page, a["href"]), a["href"].partition("#")[2])
        for a in html.select("a.proof-value")
    ]
    assert 'id="L2"' in links[0][1].read_text()
    downloads = [site.target(page, a["href"]).read_bytes() for a in html.select("a[download]")]
    assert site.target(page, html.select_one('link[href$="proofpress.css"]')["href"]).is_file()
    assert "Top 3 ms" in html.title.text or "Top 4 ms" in html.title.text
    assert "\ufdd0" not in (site.root / "site" / page).read_text()
    assert "${{ secrets.X }}" in html.text
    assert html.select_one("h2#takes")
    return (
        links,
        downloads,
        html.select_one("figcaption").text,
        str(html.select_one(".proof-claim")),
    )


@pytest.mark.slow
def test_three_hosts_give_the_same_site(citing):
    citing.build("--strict")
    expected = what_readers_get(citing)
    assert [text for text, *_ in expected[0]] == ["3 ms", "3 ms", "6 ms"]
    citing.cli("export")
    for host in ("zensical", "properdocs", "mkdocs"):
        shutil.rmtree(citing.root / "site")
        citing.run(host, "build", "--strict")
        assert what_readers_get(citing) == expected, host
    assert "my p" not in citing.html().select_one(".md-nav--primary").text


@pytest.mark.slow
def test_zensical_never_publishes_an_old_number(citing):
    citing.cli("export")
    citing.run("zensical", "build")
    citing.write("data/n.txt", "4")
    citing.run("zensical", "build")
    assert citing.values("a/page/index.html")[0] == "4 ms"
    assert "v: 4 ms" in citing.html("proofs/sub/my p/index.html").text
    citing.write("data/n.txt", "5")
    citing.build("--strict")
    assert "v: 5 ms" in citing.html("proofs/sub/my p/index.html").text
    citing.proof("sub/my p", "raise SystemExit(3)")
    assert "exit status 3" in citing.run("zensical", "build", fails=True)


@pytest.mark.slow
def test_zensical_follows_the_config_that_it_was_given(citing):
    citing.write(
        "other/sub/my p.py", (citing.root / "proofs/sub/my p.py").read_text().replace("'ms'", "'s'")
    )
    citing.page("# Mine", "proofs.md")
    citing.cli("export")
    config = (citing.root / "mkdocs.yml").read_text()
    citing.write("other.yml", config.replace("proofpress: {}", "proofpress: {proofs_dir: other}"))
    citing.run("zensical", "build", "-fother.yml")
    assert citing.values("a/page/index.html")[0] == "3 s"
    link = citing.html("a/page/index.html").find("a", string="All proofs")["href"]
    assert "my p.py" in citing.target("a/page/index.html", link).read_text()

    own = citing.write("zensical.toml", '[project]\nsite_name = "T"\n')
    log = citing.cli("export", fails=True)
    assert "zensical.toml: Zensical reads this file" in log
    own.write_text(own.read_text() + log[log.index("[project.") :])
    citing.cli("export")
    citing.run("zensical", "build")
    assert citing.values("a/page/index.html")[0] == "3 ms"


def test_an_export_leaves_a_sites_own_opt_in_macros_working(site):
    site.write(
        "mkdocs.yml",
        "site_name: T\nplugins:\n- macros:\n    render_by_default: false\n- proofpress\n",
    )
    site.write("main.py", "def define_env(env):\n    env.variables['mine'] = 'kept'")
    site.proof("p", "print('v: 1')")
    site.page("---\nrender_macros: true\n---\n{{ proof('p')['v'] }} {{ mine }}")
    site.cli("export")
    site.build("--strict")
    assert "1 kept" in site.html().text


@pytest.mark.slow
def test_properdocs_counts_a_false_claim(citing):
    citing.write("data/n.txt", "100")
    assert "is false" in citing.run("properdocs", "build", "--strict", fails=True)


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
@pytest.mark.slow
def test_built_in_themes(citing, theme):
    citing.configure(theme=theme)
    citing.build("--strict")
    assert [text for text, *_ in what_readers_get(citing)[0]] == ["3 ms", "3 ms", "6 ms"]


@pytest.mark.slow
def test_the_wheel_works_outside_the_checkout(site, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, REPO]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    installed = sorted(path.name for path in (tmp_path / "installed").iterdir())
    assert [name.partition("-")[0] for name in installed] == ["proofpress", "proofpress"]
    assert (
        "Requires-Dist: torch"
        not in (tmp_path / "installed" / installed[1] / "METADATA").read_text()
    )
    site.env["PYTHONPATH"] = str(tmp_path / "installed")
    assert "installed" in site.run("python", "-c", "import proofpress; print(proofpress.__file__)")
    site.cli("init", str(tmp_path / "new"))
    site.root = tmp_path / "new"
    site.build("--strict")
    for part in ("a.proof-value", ".proof-claim", "figure svg"):
        assert site.html().select(part)
    assert (site.root / "site/assets/proofpress/proofpress.js").is_file()
    site.cli("check")
    assert "Nothing was missing" in site.cli("init")


@pytest.mark.parametrize(
    "plugins",
    [
        "",
        "plugins:\n  - search  # mine\n\n# trailing\n",
        "plugins:\n- search:\n    lang: en\n- macros:\n    verbose: false\n",
        "plugins: [search, macros]  # inline\n",
        "plugins:\n  search: {}\n  macros:\n    modules: []\n",
        "plugins:\n",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.slow
def test_init_and_export_only_add_to_an_existing_config(site, plugins, newline):
    before = (
        f"\ufeff# My site\nsite_name: !ENV [NAME, 'Café']\n{plugins}markdown_extensions:\n"
        "    - toc:\n        slugify: !!python/name:markdown.extensions.toc.slugify_unicode\n"
    ).replace("\n", newline)
    config = site.write("mkdocs.yml", b"")
    config.write_bytes(before.encode())
    site.cli("init")
    site.proof("p", "print('v: 1')")
    assert (site.root / "docs/index.md").read_text() == "# Home"
    site.page("{{ proof('p')['v'] }}")
    site.cli("export")
    after = config.read_bytes().decode()
    remaining = iter(after)
    assert all(character in remaining for character in before)
    assert after.count("\n") == after.count(newline)
    site.build("--strict")
    assert site.values() == ["1"]
    assert plugins or (site.root / "site/search/search_index.json").exists()


def test_run_lists_snippets_that_work(site):
    site.proof("p", """print('time: 2 ms\\nloss=1\\nloss=3\\nsay "x": nan\\nrows=[{"a": 5}]')""")
    lines = site.cli("run", "proofs/p.py").splitlines()
    assert any(line.startswith("time ") and "2 ms" in line for line in lines)
    site.page(
        "\n\n".join(
            line[max(line.find("{{ p"), 0) :] for line in lines if "{{ p" in line or "{%" in line
        )
    )
    site.build("--strict")
    assert site.values() == ["2 ms", "3", "nan", "5"]
    assert "Did you mean 'p'" in site.cli("run", "pp", fails=True)


def test_commands_explain_a_missing_or_broken_config(site):
    site.write("mkdocs.yml", "site_name: [")
    assert "mkdocs.yml" in site.cli("status", fails=True)
    assert "not valid YAML" in site.cli("init", fails=True)
    assert "error" in json.loads(site.cli("check", "--json", fails=True, stderr=subprocess.DEVNULL))
    (site.root / "mkdocs.yml").unlink()
    assert "proofpress init" in site.cli("status", fails=True)


def test_init_writes_the_workflow_that_this_site_uses(site):
    site.cli("init", "--github-pages")
    written = (site.root / ".github/workflows/pages.yml").read_text()
    assert written == (REPO / ".github/workflows/pages.yml").read_text()
    steps = yaml.safe_load(written)["jobs"]["build"]["steps"]
    assert any("--strict" in step.get("run", "") for step in steps)
    assert any(step.get("with", {}).get("path") == ".cache/proofpress" for step in steps)


def test_init_and_export_change_no_page_that_cites_nothing(site):
    site.write(
        "mkdocs.yml",
        "site_name: T\ntheme: {name: material, font: false}\nmarkdown_extensions: [fenced_code]\n",
    )
    site.write("main.py", "raise SystemExit('main.py was run')")
    site.page(
        "---\ntitle: '{{ context }}'\n---\n# T\n\n{{ config }} {# x #} {% if %}\n\n"
        "```\n{{ proof('sample')['v'] }}\n```\n"
    )

    def articles():
        for host in ("mkdocs", "zensical"):
            site.run(host, "build", "--clean", "--strict")
            yield str(site.html().article), site.html().title.text

    before = list(articles())
    site.cli("init")
    assert "macros" not in (site.root / "mkdocs.yml").read_text()
    site.proof("p", "print('v: 1')")
    site.page("# Cites\n\n{{ proof('p')['v'] }} `{{ config }}`", "cites.md")
    site.cli("export")
    for expected, article in zip(before, articles(), strict=True):
        assert article == expected
        assert site.values("cites/index.html") == ["1"]
        assert site.html("cites/index.html").article.code.text == "{{ config }}"
    site.proof("p", "print('v: 2')")
    site.run("zensical", "build")
    assert site.values("cites/index.html") == ["2"]
