"""What GitHub's own parser makes of a rendered README."""

import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import cmarkgfm
import pytest
from bs4 import BeautifulSoup
from cmarkgfm.cmark import Options
from hypothesis import given
from hypothesis import strategies as st

from proofpress.errors import ProofpressError
from proofpress.records.machine import Machine
from proofpress.writers.files.github.escaping import prose
from rendering import HOSTILE, Repository

LINES = "one\n\n# two\n```\n~~~\n- three"
ROWS = [{"name": "a|b", "ms": 1.25, "mb": 3}, {"name": "<i>", "ms": 10.5, "mb": 1}]
OUTPUT = f"""\
time: 12.5 µs
slow: 80 µs
share: 96.4%
text: {HOSTILE}
lines: {json.dumps([LINES])}
rows: {json.dumps(ROWS)}"""


def parsed(markdown):
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    html = cmarkgfm.markdown_to_html_with_extensions(
        markdown, options, ["table", "autolink", "strikethrough", "tagfilter"]
    )
    return BeautifulSoup(html.replace("<br>", "\n"), "html.parser")


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path)
    made.record("p", OUTPUT)
    return made


@pytest.fixture
def shown(repository):
    """The page that a source gives, without the closing note."""

    def render(source):
        page = parsed(repository.render('{% set p = proof("p") %}' + source))
        rule = page.select("hr")[-1]
        for element in [*rule.find_next_siblings(), rule]:
            element.decompose()
        return page

    return render


def links(element):
    return [(a.text, a["href"]) for a in element.select("a[href]")]


def test_the_authors_text_is_unchanged_and_the_note_follows(repository):
    source = (
        "# Title {#id}\n\nTwo spaces  \n[p:1]: https://example.org\n\n"
        "```yaml\nref: ${{ github.ref }}\n{% if x %}\n```\n\n`${{ secrets.X }}` <!-- c -->\n\n"
    )
    text = repository.render(source + '{{ proof("p")["time"] }}\n')
    assert text.partition("\n")[2].startswith(source + "[12.5 µs][p:1-2]\n")
    note = parsed(text).select("sub")[-1].text
    for fact in ("Fast CPU, 4 cores", "Some OS", "Python 3.12.1, numpy 2.0", "2026-01-02"):
        assert fact in note
    assert "proofpress render README.md.in -o README.md --machine m" in note


def test_a_value_is_a_link_wherever_one_can_stand(shown):
    time = ("12.5 µs", "proofs/p.py#L1")
    for source in (
        "# In @ flat",
        "Wow!@(really)",
        "a\\@",
        "**@**です",
        "> - @",
        "| a |\n|---|\n| @ |",
        '<p align="center">@</p>',
        "<details><summary>@</summary></details>",
        '<a name="x"></a> [@]',
    ):
        page = shown(source.replace("@", '{{ p["time"] }}'))
        assert links(page) == [time], source
        assert "*" not in page.text
        assert not page.img
    page = shown('{{ claim(p["time"] < p["slow"], "*much* less") }} {{ p.link("see") }}')
    assert links(page) == [("much less", "proofs/p.py#L1"), ("see", "proofs/p.py")]


def test_elsewhere_it_is_plain(shown):
    for source in (
        "`@`",
        "```\n@\n```",
        "~~~~\n@\n~~~~~",
        "    @",
        "[@](x)",
        "[@][r]\n\n[r]: x",
        '<a href="x">@</a>',
        "<pre>@</pre>",
    ):
        page = shown(source.replace("@", '{{ p["time"] }}'))
        assert page.text.strip() == "12.5 µs", source
        assert {href for _, href in links(page)} <= {"x"}
    page = shown('![{{ p["share"] }}](https://b.io/{{ p["share"] }}-{{ p["time"] | urlencode }})')
    assert (page.img["alt"], unquote(page.img["src"])) == ("96.4%", "https://b.io/96.4%-12.5 µs")


@pytest.mark.parametrize("value", ['p["text"].text', 'p["text"].text.data'])
def test_a_scripts_text_stays_text(shown, value):
    for source in ("@", "# @", "| a |\n|---|\n| @ |", "| a |\n|---|\n| `@` |", "`@`", "<p>@</p>"):
        page = shown(source.replace("@", f"{{{{ {value} }}}}"))
        assert (page.td or page).text.strip() == HOSTILE, source
        assert {href for _, href in links(page)} <= {"proofs/p.py#L4"}
        assert not page.select("b, em, del")
        for text in page.find_all(string=True):  # where GitHub looks for mentions and emoji
            assert text.find_parent("code") or not re.search(r"@me|#1|:smile:|\$a", text)
    page = shown(f'![{{{{ {value} }}}}](x "{{{{ {value} }}}}") <img alt="{{{{ {value} }}}}">')
    assert [page.img["title"], *(img["alt"] for img in page.select("img"))] == [HOSTILE] * 3


def test_lines_of_text_stay_inside_what_holds_them(shown):
    for source in ("- @", "> ```\n> @\n> ```", "1. x\n\n   ~~~\n   @\n   ~~~"):
        page = shown(source.replace("@", '{{ p["lines"][0] }}') + "\n\nend")
        assert (page.pre or page.li).text.strip() == LINES
        assert page.find_all(recursive=False)[-1].text == "end"
        assert len(page.find_all(recursive=False)) == 2


@pytest.mark.fuzz
@given(st.text("ab1 \\`*_[]()<>&|~#!$@:.-+=^/w\n;", min_size=1))
def test_any_text_survives(text):
    page = parsed(prose(text))
    assert {tag.name for tag in page.find_all()} <= {"p", "span"}
    assert page.p.get_text().split() == text.split()


def test_blocks_stand_apart_in_any_container(shown):
    for source in ("a @ b", "- a\n  @\n  b", "> a\n> @\n> b", "<div>a\n    @\n</div>\n\nb"):
        page = shown(source.replace("@", '{{ p.table("rows") }}'))
        cells = [[cell.text.strip() for cell in row.select("th, td")] for row in page.select("tr")]
        assert cells == [["name", "ms", "mb"], ["a|b", "1.25", "3"], ["<i>", "10.5", "1"]], source
        assert [cell["align"] for cell in page.select("th")] == ["left", "right", "right"]
        assert {href for _, href in links(page)} == {"proofs/p.py#L6"}
        assert bool(page.table.find_parent(["li", "blockquote", "div"])) == (source[0] != "a")
    page = shown("{{ p.output() }}\n{{ p.source() }}")
    assert page.pre.text.strip() == OUTPUT
    assert "raise SystemExit" in page.details.pre.text


def test_best_cells_are_bold_and_a_chart_has_two_files(shown, repository):
    page = shown(
        '{{ p.table("rows", best={"ms": "min", "mb": "min"}) }}\n'
        '{{ p.chart("rows", kind="bar", x="name", y="ms", caption="At " ~ p["time"]) }}'
    )
    assert [cell.text for cell in page.select("td strong a")] == ["1.25", "1"]
    assert page.select("td")[4].text == "10.5\N{FIGURE SPACE}"  # its point is under that of 1.25
    assert ("12.5 µs", "proofs/p.py#L1") in links(page.select("p")[-1])
    assert page.picture.source["media"] == "(prefers-color-scheme: dark)"
    light, dark = repository.read(page.img["src"]), repository.read(page.source["srcset"])
    assert light != dark
    for drawing in (light, dark):
        assert {"<i>", "10.5 ms"} <= set(ElementTree.fromstring(drawing).itertext())


def test_what_cannot_be_shown_is_an_error_with_its_line(shown):
    with pytest.raises(ProofpressError, match=r"README\.md\.in:2: this table cannot stand in"):
        shown('\n# {{ p.table("rows") }}')
    with pytest.raises(ProofpressError, match="still open"):
        shown('{{ p["time"] }}\n\n```\ncode')


def test_the_note_names_each_machine_in_the_files_language(repository):
    repository.record("q", "time: 25 µs", machine=Machine("Old CPU", 1, "Else", "3.11.0"))
    source = '{{ proof("q")["time"] / proof("p")["time"] }} {{ cited("3 s", "A paper") }}'
    note = parsed(repository.render(source)).sub.text
    for words in (
        "Old CPU, 1 core",
        "Fast CPU",
        "different machines",
        "3 s is reported by A paper",
    ):
        assert words in note
    assert "再現するには" in repository.render(source, "README.ja.md.in", "README.ja.md")


def test_front_matter_stays_first(repository):
    text = repository.render('---\ntitle: In {{ proof("p")["time"] }}\n---\nWords\n')
    assert text.startswith("---\ntitle: In 12.5 µs\n---\n<!--")
