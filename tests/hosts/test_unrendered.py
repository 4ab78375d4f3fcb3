"""A page that tries to cite a proof and fails is never published in a green build."""

import json

import pytest


@pytest.fixture
def site(site):
    site.proof("p", "print('v: 1')\nprint('version: 2')")
    site.page("{% set tiny = proof('p')['v'] %}{{ tiny }}")
    return site


def test_a_page_with_no_correct_call_fails_the_build(site):
    site.page('# A\n\n{{ p["v"] }}', "a.md")
    site.page('---\ntitle: B\n---\n{{ prof("p").link() }}', "b.md")
    site.page("{{ tiny / 2 }}", "z.md")
    site.write(
        "main.py",
        "def define_env(env):\n    env.macro(lambda: env.macros['proof']('p') and 1 / 0, 'mine')",
    )
    site.page("\n{{ 1 }}\n{{ mine() }}", "d.md")
    for log in (site.build(fails=True), site.cli("check", fails=True)):
        assert "docs/a.md:3: the name 'p' is not defined. A name holds only on the page" in log
        assert "docs/b.md:4: the name 'prof' is not defined. Did you mean 'proof'" in log
        assert "docs/z.md:1: the name 'tiny' is not defined" in log
        assert "docs/d.md:2: ZeroDivisionError" in log


def test_a_macro_error_that_is_not_ours_is_left_to_the_macros_plugin(site):
    site.page("{{ theirs.total }}", "a.md")
    site.build()
    assert "'theirs' is undefined" in site.html("a/index.html").text
    assert "proofpress" not in site.html("a/index.html").article.text


def test_a_lone_name_is_a_warning_unless_it_is_somebody_elses(site):
    site.configure(extra="hooks: [fill.py]\n")
    site.write(
        "fill.py", "def on_post_page(html, **_):\n    return html.replace('{{ version }}', '7')"
    )
    site.page("{{ version }} {{ theirs }} `{{ tiny }}`", "a.md")
    site.build("--strict")
    site.page("{{ theirs }}\n{{ tiny }}", "a.md")
    assert "docs/a.md:2: the name 'tiny' is not defined" in site.build("--strict", fails=True)
    (finding,) = json.loads(site.cli("check", "--json", fails=True))["findings"]
    assert (finding["kind"], finding["line"]) == ("unknown-name", 2)


def test_a_citing_page_that_is_not_rendered_by_default(site):
    site.write(
        "mkdocs.yml", "site_name: T\nplugins: [{macros: {render_by_default: false}}, proofpress]"
    )
    site.page("{{ claim(proof('p')['v'] > 5, 'large') }}")
    site.page("`{{ proof('p') }}`", "sample.md")
    for log in (site.build(fails=True), site.cli("check", fails=True)):
        assert "docs/index.md: it cites a proof" in log
        assert "Add `render_macros: true`" in log
        assert "snippets" not in log
        assert "sample.md" not in log


def test_a_snippet_that_uses_the_pages_names_is_a_warning(site):
    site.configure(extra="markdown_extensions: [pymdownx.snippets]\n")
    site.write("part.md", "{{ p['v'] }}")
    site.page("{% set p = proof('p') %}\n--8<-- \"part.md\"")
    assert "Macros do not run in snippets" in site.build("--strict", fails=True)


def test_the_authors_own_files_keep_their_addresses(site):
    site.page("# My notes", "proofs.md")
    site.build("--strict")
    assert site.html("proofs/index.html").h1.text == "My notes"
    for page, words in (("index.html", "All proofs"), ("proofs/p/index.html", "Proofs")):
        link = site.html(page).article.find("a", string=words)["href"]
        assert "p.py" in site.target(page, link).read_text()
    site.write("docs/proofs/p/p.py", "MINE = 1")
    assert "proofs/p/p.py, in the docs folder, would be replaced" in site.build(fails=True)
