"""The pages that proofpress adds to a site, as MkDocs files."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from jinja2 import BytecodeCache, ChoiceLoader, DictLoader, Environment, TemplateError
from markdown import Markdown
from mkdocs.structure.files import File, Files, InclusionLevel

from proofpress.errors import ProofpressError
from proofpress.writers.addresses import Addresses

TEMPLATE = "proofpress/page.html"
# Material draws the whole navigation on every page, which is most of a page's cost.
_WITHOUT_NAVIGATION = """{% extends "main.html" %}{% block site_nav %}
<div class="md-sidebar md-sidebar--primary" data-md-component="sidebar" data-md-type="navigation" hidden>
<div class="md-sidebar__scrollwrap"><div class="md-sidebar__inner">
<nav class="md-nav md-nav--primary" aria-label="{{ lang.t('nav') }}">
<label class="md-nav__title" for="__drawer">{{ config.site_name }}</label><ul class="md-nav__list">
{% for item in nav.items[:20] %}
{% set first = namespace(item=item) %}
{% for _ in range(9) if first.item.children %}{% set first.item = first.item.children[0] %}{% endfor %}
<li class="md-nav__item"><a class="md-nav__link" href="{{ first.item.url | url }}">{{ item.title }}</a></li>
{% endfor %}
</ul></nav></div></div></div>{% endblock %}"""


def add_pages(
    files: Files, config: Any, proofs: Iterable[str], addresses: Addresses
) -> dict[str, str]:
    """Gives each new file's proof by its path; the list of proofs has none."""
    added = {}
    taken = {file.dest_uri: file.src_uri for file in files}
    header = "---\nrender_macros: false\nsearch:\n  exclude: true\n---\n"
    for proof in ("", *proofs):
        file = File.generated(
            config,
            addresses.page_source(proof),
            content=header,
            inclusion=InclusionLevel.NOT_IN_NAV,
        )
        file.dest_uri = addresses.built_page(proof)
        if file.dest_uri not in taken:
            files.append(file)
            added[file.src_uri] = proof
        else:
            ours = f"the page of the proof {proof!r}" if proof else "the list of proofs"
            raise ProofpressError(
                f"{taken[file.dest_uri]} would be published at {file.dest_uri}, which is "
                f"{ours}. Rename the page{' or the script' if proof else ''}."
            )
    return added


def prepare_theme(environment: Environment, compiled: BytecodeCache) -> None:
    assert environment.loader
    environment.loader = ChoiceLoader(
        [environment.loader, DictLoader({TEMPLATE: _WITHOUT_NAVIGATION})]
    )
    environment.bytecode_cache = environment.bytecode_cache or compiled


def get_ready(config: Any, compiled: BytecodeCache) -> None:
    """Work that rendering will need, done while the first proofs import their packages."""
    theme = config.theme.get_env()
    prepare_theme(theme, compiled)
    Markdown(
        extensions=config.markdown_extensions, extension_configs=config.mdx_configs or {}
    ).convert("# a")
    pending, seen = ["404.html", "main.html", TEMPLATE], set()
    while pending and theme.loader:
        seen.add(name := pending.pop())
        with suppress(TemplateError):
            theme.get_template(name)
            source = theme.loader.get_source(theme, name)[0]
            pending += set(re.findall(r'(?:extends|include|import) "([^"]+\.html)"', source)) - seen
