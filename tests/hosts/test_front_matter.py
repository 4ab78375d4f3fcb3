"""Macros outside a page's own Markdown."""


def test_a_description_may_cite_a_proof(site):
    site.proof("p", "print('v: 3 ms')")
    site.page('---\ndescription: \'Took {{ proof("p")["v"] }}\'\n---\n# T')
    site.build("--strict")
    assert site.html().select_one("meta[name=description]")["content"] == "Took 3 ms"


def test_a_title_in_the_nav_may_cite_a_proof(site):
    site.configure(extra="nav:\n  - \"Took {{ proof('p')['v'] }}\": index.md\n  - Mine: b.md\n")
    site.proof("p", "print('v: 3 ms')")
    site.page("# Other {{ proof('p')['v'] }}", "b.md")
    site.build("--strict")
    assert [a.text.strip() for a in site.html().select(".md-nav--primary a.md-nav__link")] == [
        "Took 3 ms",
        "Mine",
    ]


def test_a_macro_in_a_snippet_is_a_warning(site):
    site.configure(extra="markdown_extensions: [pymdownx.snippets]\n")
    site.write("part.md", "{{ proof('p')['v'] }}")
    site.page('--8<-- "part.md"')
    assert "docs/index.md: a proof() call was published as text" in site.build(
        "--strict", fails=True
    )
