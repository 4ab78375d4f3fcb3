"""One build of a site by MkDocs. A site in several languages goes through it once for each."""

import logging
import re
import threading
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

from markupsafe import Markup

from proofpress.errors import ProofpressError
from proofpress.hosts import generated, macros
from proofpress.hosts.bridge import Bridge
from proofpress.hosts.preview import Preview
from proofpress.hosts.software import software
from proofpress.pages import html, proof_pages
from proofpress.pages.page import Page
from proofpress.pages.site import SCRIPT, STYLES, Site
from proofpress.pages.tokens import has_tokens
from proofpress.project.files import unwritable
from proofpress.records.memo import memo
from proofpress.records.result import Results, State
from proofpress.running.runner import Runner

_CODE = re.compile(r"<code\b.*?</code>", re.DOTALL)
_UNRENDERED = re.compile(r"\{[{%][^{}\n]*\bproof\(")


class Build:
    def __init__(
        self, config: Any, runner: Runner, preview: Preview | None, say: Callable[[str, int], None]
    ) -> None:
        self._config, self._runner, self._preview, self._say = config, runner, preview, say
        self._project = runner.project
        self._site: Site | None = None
        self._told: set[str] = set()
        self._written: set[str] = set()
        self._language = "en"
        self._pages: dict[str, Page] = {}
        self._proof_pages: dict[str, str] = {}
        self.proof_html: dict[str, tuple[str, str]] = {}  # titles and contents, for an export
        memo.open(self._project.cache_dir, software(runner.plan.probe.packages))
        html.environment().bytecode_cache = generated.template_cache(self._project.cache_dir)

    @property
    def site(self) -> Site:
        self._site = self._site or self._new_site()
        return self._site

    def join_macros(self) -> None:
        self._bridge = Bridge(self._config, self._new_page)
        if STYLES not in self._config.extra_css:
            self._config.extra_css.insert(0, STYLES)
            self._config.extra_javascript.append(SCRIPT)

    def add_pages(self, files: Any) -> None:
        site, theme, i18n = self.site, self._config.theme, self._config.plugins.get("i18n")
        language = getattr(i18n, "current_language", None)
        site.prefix = "" if getattr(i18n, "is_default_language_build", True) else str(language)
        self._language = str(language or theme.get("language") or theme.get("locale") or "en")
        self._pages = {}
        if site.results:
            self._proof_pages = generated.add_pages(files, self._config, site.results, site.prefix)
        for file in files.documentation_pages():
            file.is_modified = lambda: True  # `--dirty` would keep a page's old numbers

    def fill_in(self, page: Any, content: str) -> str:
        macros.current.set(None)
        path = page.file.src_uri
        if path in self._proof_pages:
            result = self.site.results.get(self._proof_pages[path])
            title = result.script.title if result else html.words(self._language)["proofs"]
            _set_title(page, escape(title))
            if self._config.theme.name == "material":
                page.meta["template"] = generated.TEMPLATE
        if (ours := self._pages.get(path)) is None:
            return content
        if has_tokens(page.title or ""):
            _set_title(page, self.without_tokens(page.title))
        self._retitle(page.toc)
        if page.meta.get("render_macros") is not False and _UNRENDERED.search(
            _CODE.sub("", content)
        ):
            message = "a proof() call was published as text. Macros do not run in snippets: use {% include %}."
            self._tell([f"{ours.path}: {message}"], logging.WARNING)
        ours.title = Markup(page.title or "").striptags()
        return self.site.content(ours, content)

    def all_pages_read(self, theme: Any) -> None:
        generated.prepare_theme(theme, self._project.cache_dir)
        self._tell(self.site.remarks(), logging.INFO)
        self._tell(self.site.warnings(), logging.WARNING)
        failures = [*self._runner.plan.problems, *self.site.failures()]
        if self._preview:
            self._tell(failures, logging.ERROR)
        elif failures:
            count = f"{len(failures)} problems" if len(failures) > 1 else "a problem"
            raise ProofpressError(f"found {count}:\n\n" + "\n\n".join(failures) + "\n")

    def finish(self, page: Any) -> None:
        path = page.file.src_uri
        if (ours := self._pages.get(path)) is None:
            return
        if path not in self._proof_pages:
            page.content = self.site.finished(ours, page.content)
            return
        if result := self.site.results.get(self._proof_pages[path]):
            page.content = proof_pages.proof(ours, result, list(self._pages.values()))
        else:
            page.content = proof_pages.index(ours)
        if not self.site.prefix:
            self.proof_html[path] = ours.title, page.content

    def without_tokens(self, html: str) -> str:
        """Tokens reach titles, and wherever a plugin copies Markdown, such as a blog's excerpts."""
        return self.site.tokens.plain(html, escape)

    def write_downloads(self) -> None:
        files = self.site.downloads.files
        for path in files.keys() - self._written:
            target = Path(self._config.site_dir, path)
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(files[path])
            except OSError as error:
                raise unwritable(target, error) from None
        self._written.update(files)
        memo.save()
        if self._preview:
            self._preview.built(self.site.pages)

    def _new_site(self) -> Site:
        waiting = [r.script for r in self._runner.results().values() if r.state is State.WAITING]
        if waiting and not self._preview and not any(script.settings.timing for script in waiting):
            generated.get_ready(self._config, self._project.cache_dir)
        results = self._results()
        timed = [r.record for r in results.values() if r.script.settings.timing and not r.origin]
        if any(record and not record.remeasured for record in timed):
            rehearsal = Site(self._project, results)
            self._bridge.rehearse(rehearsal, Path(self._config.docs_dir))
            if names := rehearsal.worth_remeasuring():
                self._runner.remeasure(names)
                results = self._results()
        if not self._preview:
            threading.Thread(target=self._runner.close).start()  # while the pages render
        return Site(self._project, results, self._config.use_directory_urls)

    def _results(self) -> Results:
        return self._preview.snapshot() if self._preview else self._runner.wait()

    def _new_page(self, page: Any) -> Page:
        file = page.file
        source = Path(file.abs_src_path) if file.abs_src_path else None
        ours = Page(
            self.site,
            self._project.shown(source) if source else file.src_uri,
            page.url,
            getattr(file, "locale", None) or self._language,
            first_line=file.content_string.count("\n") - page.markdown.count("\n") + 1,
        )
        self._pages[file.src_uri] = ours
        if source:
            self.site.pages.append(ours)
        return ours

    def _retitle(self, entries: Iterable[Any]) -> None:
        for entry in entries:
            entry.title = self.without_tokens(entry.title)
            self._retitle(entry.children)

    def _tell(self, messages: Iterable[str], level: int) -> None:
        for message in messages:
            if message not in self._told:
                self._told.add(message)
                self._say(message, level)


def _set_title(page: Any, escaped: str) -> None:
    # Without one in the front matter, Material unescapes the title for the <title> tag.
    page.title = escaped
    page.meta.setdefault("title", escaped)
