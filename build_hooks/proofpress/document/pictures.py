"""The pictures among a proof's saved files, and whether one can be shown."""

from xml.etree import ElementTree

from proofpress.errors import ProofpressError
from proofpress.records.result import Result

PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"


def pictures(result: Result) -> list[str]:
    files = result.record.files if result.record else {}
    return [name for name in files if name.lower().endswith(PICTURES)]


def is_svg(name: str) -> bool:
    return name.lower().endswith(".svg")


def svg_fault(content: bytes) -> str:
    """Why a browser could not show it, or nothing."""
    try:
        parse_svg(content)
    except ProofpressError as error:
        return str(error)
    return ""


def parse_svg(content: bytes) -> ElementTree.Element:
    try:
        if b"<!ENTITY" in content:
            raise ElementTree.ParseError("it declares entities")
        root = ElementTree.fromstring(content)
        if root.tag.removeprefix(SVG_NAMESPACE) != "svg":
            raise ElementTree.ParseError("its root is not <svg>")
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise unusable_svg(error) from None
    return root


def unusable_svg(error: Exception) -> ProofpressError:
    return ProofpressError(f"it is not a usable SVG ({error}). Mend the code that saves it.")
