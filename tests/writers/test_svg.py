"""A script's SVG, made fit for a page."""

import pytest

from proofpress.records.memo import Memo
from proofpress.writers import svg


def drawing(body, attributes='viewBox="0 0 9 9"'):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {names} {attributes}>{body}</svg>".encode()


@pytest.mark.parametrize(
    "body",
    [
        "<script>outside()</script>",
        '<g onclick="outside()"/>',
        '<a href="https://outside.invalid"><g/></a>',
        '<image xlink:href="https://outside.invalid/a.png" onload="x"/>',
        '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">outside</p></foreignObject>',
    ],
)
def test_nothing_active_survives_in_a_page_or_in_a_file(body):
    content = drawing(f"<rect/>{body}")
    for made in (svg.inline(content, Memo()).markup, svg.inert(content).decode()):
        assert "<rect" in made
        assert "outside" not in made


def test_ids_and_their_uses_get_the_same_prefix():
    body = '<path id="a"/><use xlink:href="#a" clip-path="url(#a)"/>'
    assert svg.inline(drawing(body), Memo()).markup.count(f"{svg.ID_PREFIX}a") == 3


def test_flat_colours_follow_the_scheme_and_a_colour_map_does_not():
    flat = svg.inline(drawing('<rect fill="black"/><rect style="fill:#fff"/>'), Memo())
    assert flat.adapts
    assert "light-dark(#000000," in flat.markup
    assert "var(--proof-paper" in flat.markup
    ramp = "".join(f'<rect fill="#0000{n:02x}"/>' for n in range(64))
    assert not svg.inline(drawing(ramp), Memo()).adapts


def test_what_is_served_as_a_file():
    assert svg.inline(drawing("<style>.a { fill: red }</style>"), Memo()) is None
    assert svg.inline(drawing("<g/>" * svg.LARGEST_INLINE), Memo()) is None
    assert svg.inert(plain := drawing("<g/>")) == plain
    assert b'xmlns="http://www.w3.org/2000/svg"' in svg.inert(b"<svg><g/></svg>")


def test_a_size_in_points():
    assert svg.size(drawing("", 'width="300pt" height="150pt"')) == (460, 230)
