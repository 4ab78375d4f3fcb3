"""Whether a saved picture can be shown."""

import io

import pytest
from PIL import Image

from proofpress.document.pictures import fault
from proofpress.records.memo import Memo

SVG = b'<svg xmlns="http://www.w3.org/2000/svg">' + b'<path d="M0 0"/>' * 20_000 + b"</svg>"


def raster(format):
    buffer = io.BytesIO()
    Image.effect_noise((64, 64), 50).save(buffer, format)
    return buffer.getvalue()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_whole_picture_passes_and_half_of_one_does_not(format):
    whole = raster(format)
    assert fault(f"a.{format}", whole, Memo()) == fault("a.png", whole, Memo()) == ""
    assert fault(f"a.{format}", whole[: len(whole) // 2], Memo())


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.png", b"", "it is empty"),
        ("a.png", SVG, "ends in .svg"),
        ("a.jpg", raster("TIFF"), "holds no PNG"),
        ("a.SVG", SVG[:200_000], "not a usable SVG"),
        ("a.svg", raster("PNG"), "not a usable SVG"),
        ("a.svg", b"<html/>", "root is not <svg>"),
    ],
    ids=range(6),
)
def test_the_fault_is_named(name, content, words):
    assert words in fault(name, content, Memo())
    assert fault("a.svg", SVG, Memo()) == ""


def test_a_broken_picture_fails_where_it_is_cited_and_is_shown_nowhere(site):
    site.proof("p", "open('a.png', 'w')")
    site.build("--strict")
    assert not site.html("proofs/p/index.html").select("article img")
    site.page("\n\nx\n{{ proof('p').figure() }}")
    assert "docs/index.md:2: proofs/p.py saved 'a.png', but it is empty" in site.build(fails=True)
