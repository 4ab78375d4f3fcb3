"""Renders pages for Zensical, from an export."""

import sys
import time
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader

from proofpress.errors import ProofpressError
from proofpress.hosts import macros
from proofpress.pages import templating
from proofpress.pages.api import MACROS
from proofpress.pages.page import Page
from proofpress.pages.site import SCRIPT, STYLES, Site
from proofpress.project.config import locate

if TYPE_CHECKING:
    from proofpress.hosts.export import Export

_RECHECK_AFTER = 1  # seconds, under `zensical serve`


def is_running() -> bool:
    """A site may use Zensical's emoji or the like under MkDocs, so the command decides."""
    program = Path(sys.argv[0])
    return "zensical.config" in sys.modules and "zensical" in (program.stem, program.parent.name)


def _config_file() -> Path:
    for place, argument in enumerate(sys.argv):
        if argument in ("-f", "--config-file") and sys.argv[place + 1 :]:
            return Path(sys.argv[place + 1]).resolve()
        if argument.startswith("--config-file="):
            return Path(argument.partition("=")[2]).resolve()
    return locate().site_config or Path("mkdocs.yml")


@cache
def session() -> "Session":
    return Session()


class Session:
    def __init__(self) -> None:
        if "serve" in sys.argv:
            print(
                "proofpress: `zensical serve` does not watch the proofs, so it can show old "
                "numbers until a page is saved. Preview with `mkdocs serve`.",
                file=sys.stderr,
            )
        self._refresh()

    def _refresh(self) -> None:
        from proofpress.hosts.export import current_export

        program, sys.argv[0] = sys.argv[0], "proofpress"  # an export is a MkDocs build
        try:
            self.export: Export = current_export(
                _config_file(), lambda line: print(line, file=sys.stderr)
            )
        except ProofpressError as error:
            sys.exit(f"proofpress: {error}")
        finally:
            sys.argv[0] = program
        self._checked = time.monotonic()
        # Zensical drops its cache of pages when a macros module's file changes.
        if pluglet := sys.modules.get("proofpress.hosts.pluglet"):
            pluglet.__file__ = str(self.export.stamp)

    def define(self, env: Any) -> None:
        for name, function in macros.to_register({*env.macros, *env.variables}).items():
            env.macro(function, name)

    def convert(self, md: Any, source: str, convert: Callable[[str], str]) -> str:
        """Wraps the conversion of one page."""
        if "rendering_context" not in md.preprocessors or macros.current.get():
            return convert(source)  # not a page, or a piece of one
        if "serve" in sys.argv and time.monotonic() - self._checked > _RECHECK_AFTER:
            self._refresh()
        context = md.preprocessors["rendering_context"]
        config, theirs = context.config, context.page
        site = Site(self.export.project, self.export.results, config["use_directory_urls"])
        docs = Path(config["root_dir"], config["docs_dir"]).resolve()
        url = quote(theirs.path)  # Zensical reads every link as starting at the source file
        page = Page(
            site,
            site.project.shown(docs / theirs.path),
            url,
            config["theme"].get("language") or "en",
        )
        if theirs.path in self.export.proof_html:
            return self.export.proof_html[theirs.path] + _assets(page)
        if "macros" not in md.preprocessors:
            return convert(source)

        rendering = macros.Rendering(page, source)
        stand_in = _stand_in(md.preprocessors["macros"], theirs, rendering, docs)
        token = macros.current.set(rendering)
        try:
            converted = convert(stand_in)
        finally:
            macros.current.reset(token)
        theirs.meta.update(rendering.meta)
        _retitle(getattr(md, "toc_tokens", []), page)
        if problems := site.problems(page):
            sys.exit("proofpress: " + "\n".join(map(str, problems)))
        if not (page.proofs or page.quotes or page.claims):
            return site.content(page, converted)
        return site.finished(page, site.content(page, converted)) + _assets(page)


def _stand_in(host: Any, theirs: Any, rendering: macros.Rendering, docs: Path) -> str:
    """What Zensical's macros get in place of the page."""
    source, options = rendering.source, host.config
    if not host._should_render(theirs):
        return source
    delimiters = {
        f"{kind}_{side}_string": getattr(options, f"j2_{kind}_{side}_string")
        for kind in ("block", "variable", "comment")
        for side in ("start", "end")
    }
    includes = docs.parent / options.include_dir if options.include_dir else docs
    environment = Environment(loader=FileSystemLoader(includes), **delimiters)
    meta = macros.templated(theirs.meta, environment)
    if not templating.calls_any(MACROS, "\n".join([source, *meta.values()]), environment):
        return source
    rendering.meta = meta
    theirs.meta.update(dict.fromkeys(meta, ""))
    return macros.stand_in(environment)


def _retitle(entries: list[dict[str, Any]], page: Page) -> None:
    for entry in entries:
        for key in ("name", "html"):
            entry[key] = page.site.tokens.plain(entry[key], escape)
        _retitle(entry["children"], page)


def _assets(page: Page) -> str:
    styles, script = (escape(page.site.href(page, path)) for path in (STYLES, SCRIPT))
    return f'<link rel="stylesheet" href="{styles}"><script src="{script}"></script>'
