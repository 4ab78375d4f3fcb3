"""Makes a script's SVG fit to stand in a page: inert, with ids of its own, in both colour schemes."""

import colorsys
import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from proofpress.document.pictures import SVG_NAMESPACE, parse_svg, unusable_svg
from proofpress.errors import ProofpressError
from proofpress.records.memo import Memo

ID_PREFIX = "\ufdd5"  # stands where each copy on a page puts its own prefix
LARGEST_INLINE = 150_000
_MOST_FLAT_COLOURS = 32  # more is a colour map, whose lightness carries the data
_ENLARGEMENT = 1.15

_XLINK = "{http://www.w3.org/1999/xlink}"
_ELEMENTS = frozenset(
    (
        "svg g defs use symbol path rect circle ellipse line polyline polygon text tspan textPath "
        "title desc clipPath mask pattern marker linearGradient radialGradient stop image style "
        "filter feGaussianBlur feOffset feBlend feColorMatrix feComposite feFlood feMerge "
        "feMergeNode feDropShadow"
    ).split()
)
_MATPLOTLIB_STYLE = re.compile(r"\s*\*\s*\{([^{}]*)\}\s*")
_OUTSIDE = re.compile(r"url\(\s*(?![\"']?(?:#|data:))|@import|\\|image-set", re.IGNORECASE)
_PAINT = re.compile(
    r"(?<![\w-])(fill|stroke|stop-color)\s*:\s*(#[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}|black|white)\b"
)
_NAMED = {"black": "#000000", "white": "#ffffff"}
_ACTIVE = re.compile(
    rb"""
      (?P<element> < (?:[\w.-]+:)?
        (?:script|foreignObject|a|set|animate\w*|iframe|embed|object|form|meta) \b )
    | (?P<handler> \s on\w+ \s* = )
    | (?P<declaration> <!ENTITY | <!ATTLIST | <\?xml-stylesheet | /xhtml )
    | (?P<disguise> &\# | \0 )
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Inline:
    """An SVG's markup, ready to stand in a page once `ID_PREFIX` is replaced."""

    markup: str
    width: int
    adapts: bool  # to a dark page


def inert(content: bytes) -> bytes:
    """Safe to publish as a file, which a reader may open by itself."""
    # Without its namespace, a browser would not draw it.
    if not _ACTIVE.search(content) and SVG_NAMESPACE[1:-1].encode() in content:
        return content
    root = _parse(content)
    root.set("xmlns", SVG_NAMESPACE[1:-1])
    return ElementTree.tostring(root, encoding="unicode").encode()


def size(content: bytes) -> tuple[int, int] | None:
    start = re.search(rb"<svg\b[^>]*>", content[:4000])
    lengths = [
        re.search(rb"\s%s=[\"'](\d+\.?\d*)(pt|px|in|mm|cm|)[\"']" % side, start[0])
        if start
        else None
        for side in (b"width", b"height")
    ]
    pixels = {b"pt": 4 / 3, b"in": 96, b"mm": 3.78, b"cm": 37.8}
    found = [round(float(m[1]) * pixels.get(m[2], 1) * _ENLARGEMENT) for m in lengths if m]
    return (found[0], found[1]) if len(found) == 2 else None


def inline(content: bytes, memo: Memo) -> Inline | None:
    """None for one that is better served as a file: large, or with a style sheet of its own."""
    prepared = memo.call(_prepare, content) if len(content) <= LARGEST_INLINE else None
    return Inline(*prepared) if prepared else None


def _prepare(content: bytes) -> tuple[str, int, bool] | None:
    try:
        root = _parse(content)
    except ProofpressError:
        return None  # nested too deep
    for parent in list(root.iter()):
        for sheet in parent.findall("style"):
            if not (rule := _MATPLOTLIB_STYLE.fullmatch(sheet.text or "")):
                return None
            root.set("style", f"{rule[1]};{root.get('style', '')}")
            parent.remove(sheet)
    width, height = size(content) or (0, 0)
    if "viewBox" not in root.attrib:
        if not width:
            return None
        root.set("viewBox", f"0 0 {width / _ENLARGEMENT:g} {height / _ENLARGEMENT:g}")
    if b"matplotlib.org" in content:
        _shorten(root, content.decode("utf-8", "replace"))
    for element in root.iter():
        _localise(element)
    style = ";".join(re.findall(r"(?:stroke|fill|font)[\w-]*\s*:[^;]*", root.get("style", "")))
    root.attrib = {"viewBox": root.attrib["viewBox"], "style": style, "aria-hidden": "true"} | {
        key: value
        for key, value in root.attrib.items()
        if key.startswith(("fill", "stroke", "font"))
    }
    styles = [element for element in root.iter() if "style" in element.attrib]
    colours = {found[2].lower() for e in styles for found in _PAINT.finditer(e.attrib["style"])}
    adapts = len(colours) <= _MOST_FLAT_COLOURS and root.find(".//image") is None
    for element in styles if adapts else []:
        element.set("style", _PAINT.sub(_for_both_schemes, element.attrib["style"]))
    markup = ElementTree.tostring(root, encoding="unicode")
    # Not one long line, which takes the patterns of some plugins minutes to search.
    return re.sub(r"\s*\n\s*", "\n", markup), width, adapts


def _shorten(root: Element, source: str) -> None:
    """matplotlib names every group, and places things to a millionth of a point."""
    referred_to = set(re.findall(r"#([^\"')\s]+)", source))
    for element in root.iter():
        if element.get("id") not in referred_to:
            element.attrib.pop("id", None)
        for key in {"d", "x", "y"} & element.attrib.keys():
            short = re.sub(r"(\.\d\d)\d+", r"\1", element.attrib[key])
            element.set(key, re.sub(r"\s*([A-Za-z])\s*", r"\1", short))


def _parse(content: bytes) -> Element:
    root = parse_svg(content)
    try:
        _clean(root)
    except RecursionError as error:
        raise unusable_svg(error) from None
    return root


def _clean(element: Element) -> None:
    element.tag = element.tag.removeprefix(SVG_NAMESPACE)
    if element.tag == "a":
        element.tag, element.attrib = "g", {}
    kept = {}
    for key, value in element.attrib.items():
        key = key.removeprefix(_XLINK)
        if key == "href" and not re.match(r"#|data:image/(?:png|jpeg|gif|webp)[;,]", value):
            continue
        if re.fullmatch(r"(?!on|data-)[\w-]+", key, re.IGNORECASE) and not _OUTSIDE.search(value):
            kept[key] = value
    element.attrib = kept
    if element.tag == "style" and _OUTSIDE.search(element.text or ""):
        element.text = ""
    for child in list(element):
        if child.tag.removeprefix(SVG_NAMESPACE) in (*_ELEMENTS, "a") and element.tag not in (
            "title",
            "desc",
        ):
            _clean(child)
        else:
            element.remove(child)


def _localise(element: Element) -> None:
    element.attrib.pop("class", None)
    for key, value in list(element.attrib.items()):
        if key == "id":
            element.set(key, ID_PREFIX + value)
        elif key == "href":
            # Material's instant navigation assigns to every `href`, which throws on SVG's.
            del element.attrib[key]
            element.set("xlink:href", f"#{ID_PREFIX}{value[1:]}" if value[0] == "#" else value)
        elif "url(" in value:
            element.set(key, re.sub(r"url\(\s*([\"']?)#", rf"url(\1#{ID_PREFIX}", value))
    for key in ("fill", "stroke", "stop-color"):
        if _PAINT.fullmatch(declaration := f"{key}:{element.get(key)}"):
            element.set("style", f"{declaration};{element.get('style', '')}")


def _for_both_schemes(paint: re.Match[str]) -> str:
    light = _NAMED.get(paint[2], paint[2].lower())
    light = light if len(light) == 7 else "#" + "".join(digit * 2 for digit in light[1:])
    if light == "#ffffff":
        return f"{paint[1]}:var(--proof-paper,#fff)"
    dark = _on_dark(light)
    return paint[0] if dark == light else f"{paint[0]};{paint[1]}:light-dark({light},{dark})"


@lru_cache(maxsize=1024)
def _on_dark(colour: str) -> str:
    """Greys, tints and deep shades trade lightness; colours in between read well on both."""
    rgb = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
    hue, lightness, saturation = colorsys.rgb_to_hls(*rgb)
    luma = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]
    if saturation < 0.15 or lightness > 0.75:
        lightness, saturation = 0.92 - 0.76 * lightness, saturation * 0.6
    elif luma < 0.5:
        lightness = max(lightness, 0.68 if luma < 0.25 else 0.58)
    else:
        return colour
    return "#" + "".join(
        f"{round(c * 255):02x}" for c in colorsys.hls_to_rgb(hue, lightness, saturation)
    )
