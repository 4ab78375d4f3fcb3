"""Changes to a page that the theme has already drawn."""

import re
from collections.abc import Sequence
from html import escape

from proofpress.document.placeholders import has_placeholders
from proofpress.writers.addresses import SCRIPT, STYLES
from proofpress.writers.html.article import expanded
from proofpress.writers.html.page import Page

_CARDS = re.compile(r'<template id="proof-cards".*?</template>', re.DOTALL)


def with_copied_nodes(page: Page, html: str) -> str:
    """Puts in the nodes that a plugin copied from other pages, as a blog does for excerpts."""
    if not has_placeholders(html):
        return html
    html = expanded(page, html, may_link=True)
    return _in_content(_CARDS.sub("", html), page.render("cards")) if page.cards else html


def with_assets(page: Page, html: str, site_styles: Sequence[str]) -> str:
    """Adds our style sheet, ahead of the site's own, and our script."""
    theirs = (html.find(escape(str(path)), 0, html.find("</head>")) for path in site_styles)
    starts = [html.rfind("<", 0, place) for place in theirs if place > 0]
    place = min(starts, default=max(html.find("</head>"), 0))
    html = f"{html[:place]}{style_tag(page)}{html[place:]}"
    return _in_content(html, script_tag(page))


def style_tag(page: Page) -> str:
    return f'<link rel="stylesheet" href="{escape(page.href(STYLES))}">'


def script_tag(page: Page) -> str:
    return f'<script src="{escape(page.href(SCRIPT))}"></script>'


def _in_content(html: str, addition: str) -> str:
    """Inside the part that a theme's instant navigation swaps in, and whose scripts it runs."""
    ends = (html.rfind(end) for end in ("</main>", "</body>"))
    place = next((end for end in ends if end >= 0), len(html))
    return html[:place] + addition + html[place:]
