"""One HTML page while it is written: its links, its words, and what it gathers for its end."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from proofpress.document.document import Document, Edition
from proofpress.document.nodes import Chart
from proofpress.document.words import words
from proofpress.records.result import Results
from proofpress.writers.addresses import Addresses, relative
from proofpress.writers.downloads import Downloads
from proofpress.writers.html.renderer import Renderer

_DRAWING = re.compile(r"<!--proofpress drawing (?P<number>\d+)-->")


@dataclass(frozen=True)
class Website:
    """What all the HTML pages of one language share."""

    edition: Edition
    downloads: Downloads
    renderer: Renderer
    addresses: Addresses


@dataclass(eq=False)
class Page:
    """What templates know as `page`. They only read it."""

    site: Website
    document: Document
    cards: dict[str, int] = field(default_factory=dict)
    charts: dict[Chart, Markup] = field(default_factory=dict)
    drawings: list[str] = field(default_factory=list)

    @property
    def words(self) -> dict[str, str]:
        return words(self.document.language)

    @property
    def results(self) -> Results:
        return self.site.edition.results

    @property
    def downloads(self) -> Downloads:
        return self.site.downloads

    def link(self, proof: str = "") -> str:
        """To a proof's page, or to the list of proofs."""
        return relative(self.document.url, self.site.addresses.page(proof))

    def href(self, path: str) -> str:
        """To a file of the site."""
        return relative(self.document.url, quote(path))

    def render(self, template: str, **context: Any) -> str:
        return self.site.renderer.render(template, {"page": self, "t": self.words, **context})

    def add_card(self, content: str) -> int:
        return self.cards.setdefault(Markup(content), len(self.cards))

    def add_drawing(self, markup: str) -> Markup:
        """Stands in for an SVG until `with_drawings`, so that search need not read through it."""
        self.drawings.append(markup)
        return Markup(f"<!--proofpress drawing {len(self.drawings) - 1}-->")

    def with_drawings(self, html: str) -> str:
        return _DRAWING.sub(lambda found: self.drawings[int(found["number"])], html)
