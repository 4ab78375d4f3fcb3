"""What surrounds a spot in Markdown. A parser says so, as a link means nothing in code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from proofpress.document.markdown import FLAGS, MATHS

FRONT_MATTER = re.compile(r"\A---\n(?=[\w\"']+[\w \"'-]*:).*?\n---\n", re.DOTALL)
_MARK = re.compile(r"proofpress0spot(?P<number>\d+)z")
_HTML = re.compile(
    r"""
      (?P<comment> <!--.*?(?:-->|\Z) )
    | < (?P<closes>/?) (?P<element>[a-zA-Z][\w-]*) (?: "[^"]*" | '[^']*' | [^<>"'] )* >
    """,
    re.VERBOSE | re.DOTALL,
)
_IN_URL_ATTRIBUTE = re.compile(r"""\b(?:href|src|srcset)\s*=\s*["']?[^"'\s]*\Z""", re.IGNORECASE)
_IN_BARE_URL = re.compile(r"(?:https?://|www\.)[!-~]*\Z")
_NO_LINKS_INSIDE = {"a", "pre", "code", "script", "style", "textarea"}
_MATHS = re.compile(rf"(?=\$)(?:{MATHS})", FLAGS)


class Syntax(Enum):
    """The rules by which text is read there."""

    MARKDOWN = "Markdown"
    LABEL = "a link's title or a picture's text"  # Markdown, but no HTML
    HTML = "HTML"
    TAG = "an HTML tag or comment"
    CODE_SPAN = "inline code"
    CODE_BLOCK = "a code block"
    MATHS = "maths"
    ADDRESS = "an address"


@dataclass(frozen=True)
class Place:
    """The surroundings of one spot."""

    syntax: Syntax
    may_link: bool = False
    in_table: bool = False
    in_paragraph: bool = False  # so that a block can be set apart from it
    fence: str = ""  # what opens and closes the code around it


def places(texts: Sequence[str]) -> list[Place]:
    """The place of each gap between these texts."""
    probe = "".join(f"{text}proofpress0spot{n}z" for n, text in enumerate(texts[:-1])) + texts[-1]
    found: dict[int, Place] = {}
    if front := FRONT_MATTER.match(probe):
        found |= _all_in(front[0], Place(Syntax.CODE_SPAN))
        probe = probe[front.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    learnt: dict[str, Any] = {}
    # To this parser, a footnote of one word would define a link.
    tokens = parser.parse(re.sub(r"(?m)^( *)\[\^", r"\1^", probe), learnt)
    for more in _Walk().blocks(tokens):
        for number, place in more.items():
            found.setdefault(number, place)
    for reference in learnt.get("references", {}).values():
        found |= _all_in(reference["title"], Place(Syntax.LABEL))
    return [found.get(number, Place(Syntax.ADDRESS)) for number in range(len(texts) - 1)]


class _Walk:
    """Goes through a parse, and keeps count of the links and code elements that are open."""

    def __init__(self) -> None:
        self._open = 0

    def blocks(self, tokens: list[Token]) -> Iterator[dict[int, Place]]:
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token.type in ("fence", "code_block"):
                yield _all_in(token.content, Place(Syntax.CODE_BLOCK, fence=token.markup))
            elif token.type == "html_block":
                yield from self._html(token.content, Place(Syntax.HTML, True, in_paragraph=True))
            elif token.type == "inline" and before:
                in_table, in_paragraph = before.tag in ("td", "th"), before.tag == "p"
                around, opened = Place(Syntax.MARKDOWN, True, in_table, in_paragraph), self._open
                yield from self._inline(token.children or [], around)
                self._open = min(self._open, opened)  # an <a name=…> that is never closed

    def _inline(self, tokens: list[Token], around: Place) -> Iterator[dict[int, Place]]:
        unlinked = replace(around, may_link=False, in_paragraph=False)
        label = replace(unlinked, syntax=Syntax.LABEL)
        for token in tokens:
            self._open += {"link_open": 1, "link_close": -1}.get(token.type, 0)
            yield _all_in(str(token.attrs.get("title", "")), label)
            if token.type == "code_inline":
                code = replace(unlinked, syntax=Syntax.CODE_SPAN, fence=token.markup)
                yield _all_in(token.content, code)
            elif token.type == "html_inline":
                yield from self._html(token.content, unlinked)
            elif token.type == "image":
                yield _all_in(token.content, label)
            elif token.type == "text":
                for maths in _MATHS.finditer(token.content):
                    yield _all_in(maths[0], replace(unlinked, syntax=Syntax.MATHS))
                yield _addresses_in(token.content, _IN_BARE_URL)
                yield _all_in(token.content, unlinked if self._open else around)

    def _html(self, html: str, around: Place) -> Iterator[dict[int, Place]]:
        unlinked, position = replace(around, may_link=False, in_paragraph=False), 0
        for tag in _HTML.finditer(html):
            yield _all_in(html[position : tag.start()], unlinked if self._open else around)
            yield _addresses_in(tag[0], _IN_URL_ATTRIBUTE)
            yield _all_in(tag[0], replace(unlinked, syntax=Syntax.TAG))
            element = (tag["element"] or "").lower()
            is_anchor = element == "a" and not tag["closes"] and "href" not in tag[0].lower()
            if element in _NO_LINKS_INSIDE and not is_anchor:
                self._open = max(self._open + (-1 if tag["closes"] else 1), 0)
            position = tag.end()
        yield _all_in(html[position:], unlinked if self._open else around)


def _all_in(text: str, place: Place) -> dict[int, Place]:
    return {int(mark["number"]): place for mark in _MARK.finditer(text)}


def _addresses_in(text: str, start: re.Pattern[str]) -> dict[int, Place]:
    marks = (mark for mark in _MARK.finditer(text) if start.search(text, 0, mark.start()))
    return {int(mark["number"]): Place(Syntax.ADDRESS) for mark in marks}
