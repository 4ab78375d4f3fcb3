"""One build's pages, and what can be said only once all of them are rendered."""

import posixpath
from collections.abc import Iterator
from urllib.parse import quote

from proofpress.pages import figures, html
from proofpress.pages.downloads import Downloads
from proofpress.pages.page import Note, Page
from proofpress.pages.tokens import Tokens
from proofpress.project.project import Project
from proofpress.project.script import with_upstream
from proofpress.records.result import Results, State
from proofpress.values import evidence

STYLES, SCRIPT = "assets/proofpress/proofpress.css", "assets/proofpress/proofpress.js"


class Site:
    def __init__(self, project: Project, results: Results, directory_urls: bool = True) -> None:
        self.project, self.results = project, results
        self.tokens = Tokens()
        self.downloads = Downloads(project, results)
        self.pages: list[Page] = []
        self.prefix = ""  # the folder of the language being built
        self._index = "" if directory_urls else "index.html"
        for path in (STYLES, SCRIPT):
            self.downloads.files[path] = (
                html.HERE / "assets" / posixpath.basename(path)
            ).read_bytes()

    def shown(self, proof: str) -> str:
        return self.project.shown(f"{proof}.py")

    def url(self, proof: str = "") -> str:
        """Of a proof's page, or of the list of proofs."""
        return quote(posixpath.join(self.prefix, "proofs", proof, "")) + self._index

    def link(self, page: Page, proof: str = "") -> str:
        return relative(page.url, self.url(proof))

    def href(self, page: Page, path: str) -> str:
        return relative(page.url, quote(path))

    def problems(self, page: Page) -> list[Note]:
        """What is wrong on a page. While a proof that it cites has no result, mistakes are unsure."""
        failures = [
            Note(page.path, line, self.results[name].reason)
            for name, line in page.proofs.items()
            if self.results[name].state is State.FAILED
        ]
        return failures + ([] if page.has(State.WAITING) else page.errors)

    def failures(self) -> list[str]:
        """Everything that fails the build."""
        messages = []
        for name, result in self.results.items():
            if result.state is State.FAILED:
                citing = [f"{p.path}:{p.proofs[name]}" for p in self.pages if name in p.proofs]
                where = f"\nCited by {', '.join(dict.fromkeys(citing))}." if citing else ""
                messages.append(result.reason + where)
        errors = (e for page in self.pages if not page.has(State.WAITING) for e in page.errors)
        return messages + list(dict.fromkeys(map(str, errors)))

    def false_claims(self) -> list[Note]:
        notes = (
            Note(page.path, claim.line, f"the claim {claim.words!r} is false: {claim.formula}")
            for page in self.pages
            for claim in page.claims
            if not claim.holds
        )
        return list(dict.fromkeys(notes))

    def warnings(self) -> Iterator[str]:
        yield from map(str, self.false_claims())
        for name, result in self.results.items():
            if glyphs := figures.missing_glyphs(result):
                yield (
                    f"{self.shown(name)}: its font has no glyph for {', '.join(glyphs[:5])}, so the "
                    "figure shows boxes. Set matplotlib's font.family to a font that has them."
                )

    def remarks(self) -> Iterator[str]:
        """Worth telling the author, but no fault of the site."""
        noisy: dict[str, str] = {}
        for page in self.pages:
            for shown in page.values:
                runs = evidence.current_runs(shown.expression, self.results) or {}
                for datum in evidence.attempt(shown.expression, runs):
                    spread = evidence.spread(shown.expression, datum, self.results)
                    if spread and spread.wide:
                        noisy.setdefault(
                            shown.expression.proofs()[0],
                            f"{page.path}:{shown.line} shows {datum}, with a wide range over "
                            f"the repeats: {spread.low} to {spread.high}",
                        )
        for name, result in self.results.items():
            if name in noisy:
                yield f"{self.shown(name)} is noisy. {noisy[name]}"
            if result.record and result.record.busy and not result.origin:
                yield f"{self.shown(name)} was timed on a busy machine. Later, try `proofpress run {name} --force`."
            for machine, reason in result.outdated.items():
                yield f"{self.shown(name)}: the record of {machine!r} is out of date ({reason}), and is not shown."

    def worth_remeasuring(self) -> set[str]:
        """Timing proofs behind false claims, if they have not had their second chance."""
        names = {
            n for p in self.pages for c in p.claims if not c.holds for n in c.expression.proofs()
        }
        scripts = {name: result.script for name, result in self.results.items()}
        return {
            name
            for name in with_upstream(names, scripts)
            if (result := self.results[name]).script.settings.timing
            and result.record
            and not (result.record.remeasured or result.origin)
        }

    def content(self, page: Page, converted: str) -> str:
        """A page's HTML, with its mistakes on top and its tokens replaced."""
        problems = self.problems(page)
        stalled = page.has(State.WAITING) and bool(page.errors)
        notice = (
            page.render("problems", problems=problems, stalled=stalled)
            if problems or stalled
            else ""
        )
        return notice + self.tokens.expand(converted)

    def finished(self, page: Page, content: str) -> str:
        """Adds what is not for search: the drawings, the list of sources and the cards."""
        if not (page.proofs or page.claims or page.quotes):
            return content
        quotes = {(quote.text, quote.source): quote for quote in page.quotes}
        return page.with_drawings(content) + page.render("ending", quotes=list(quotes.values()))


def relative(page_url: str, target_url: str) -> str:
    path = posixpath.relpath(f"/{target_url}", "/" + posixpath.dirname(page_url))
    return path + ("/" if target_url.endswith("/") or not target_url else "")
