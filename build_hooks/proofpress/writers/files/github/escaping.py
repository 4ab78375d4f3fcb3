"""Text that stays text on GitHub, wherever it stands."""

import html
import re
from urllib.parse import quote

from proofpress.writers.files.github.places import Place, Syntax

_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef]")
_LINE_BREAK = re.compile(r"\r\n?|\n")
_MARKUP = re.compile(
    r"""
      [\\`*\[\]<>&|~]
    | (?<![^\W_])_ | _(?![^\W_])                  # but not inside a word
    | \#(?!\d)
    | ^[\^(] | ^[-+=:](?![\d.]) | !$              # with what the author wrote beside it
    | (?<=www)\. | :(?=//)                        # an address would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ITEM_NUMBER = re.compile(r"^(\d{1,9})([.)])(?=\s|$)")
_OUTER_SPACE = re.compile(r"^\s|\s$")
# GitHub finds these in the HTML that the Markdown gives, where only a tag can come between.
_NOTICED = re.compile(r"@(?=\w)|\#(?=\d)|:(?=[a-z0-9_+\\-]+:)|\bGH-(?=\d)")
_IN_TEX = {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim ", " ": "\\ "} | {
    character: f"\\{character}" for character in "%$#&_{}"
}


def escaped(text: str, place: Place) -> str:
    text = _LINE_BREAK.sub("\n", _UNPRINTABLE.sub("\ufffd", text))
    match place.syntax:
        case Syntax.CODE_BLOCK:
            return text
        case Syntax.CODE_SPAN:
            return text.replace("\n", " ").replace("|", "\\|" if place.in_table else "|")
        case Syntax.TAG:
            return html.escape(text).replace("\n", "&#10;").replace("|", "&#124;")
        case Syntax.HTML:
            return _unnoticed(html.escape(text, quote=False))
        case Syntax.LABEL:
            label = _backslashed(text).replace("\\&", "&amp;")  # a title's entities are read first
            return re.sub(r"""["']""", r"\\\g<0>", label).replace("\n", " ")
        case Syntax.MATHS:
            tex = "".join(
                _IN_TEX.get(character, character) for character in text.replace("\n", " ")
            )
            return _backslashed(tex).replace("$", "\\$")
        case Syntax.ADDRESS:
            return quote(text, safe="")
    return _unnoticed(_backslashed(text))


def prose(text: str) -> str:
    return escaped(text, Place(Syntax.MARKDOWN))


def attribute(text: str) -> str:
    return escaped(text, Place(Syntax.TAG))


def code_span(text: str, in_table: bool = False) -> str:
    text = escaped(text, Place(Syntax.CODE_SPAN, in_table=in_table))
    fence = "`" * (longest_run(text, "`") + 1)
    space = " " if "`" in text or text != text.strip() else ""
    return f"{fence}{space}{text}{space}{fence}" if text else ""


def code_block(text: str, language: str) -> str:
    fence = "`" * max(longest_run(text, "`") + 1, 3)
    lines = escaped(text, Place(Syntax.CODE_BLOCK)).rstrip("\n")
    return f"{fence}{language}\n{lines}\n{fence}"


def longest_run(text: str, character: str) -> int:
    return max(map(len, re.findall(f"{re.escape(character)}+", text)), default=0)


def _backslashed(text: str) -> str:
    text = _ITEM_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return _OUTER_SPACE.sub(lambda space: f"&#{ord(space[0])};", text)


def _unnoticed(text: str) -> str:
    """Safe from mentions, issue numbers, emoji and maths."""
    apart = _NOTICED.sub(r"\g<0><!-- -->", text).replace("&#<!-- -->", "&#")
    return apart.replace("$", "<span>$</span>").replace("\n", "<br>")
