"""The pages that proofpress adds to a site, as MkDocs files."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, ChoiceLoader, Environment, FileSystemLoader, TemplateError
from markdown import Markdown
from mkdocs.structure.files import File, Files, InclusionLevel

from proofpress.errors import ProofpressError
from proofpress.writers.addresses import Addresses

TEMPLATE = "proofpress/page.html"
_THEME = Path(__file__).with_name("theme")
_SOURCE = Path(__file__).with_name("proof_page.md")


def is_ours(file: File) -> bool:
    return file.abs_src_path == str(_SOURCE)


def add_pages(
    files: Files, config: Any, proofs: Iterable[str], addresses: Addresses
) -> dict[str, str]:
    """Gives each new file's proof by its path; the list of proofs has none."""
    added = {}
    taken = {file.dest_uri: file.src_uri for file in files}
    for proof in proofs:
        file = File.generated(
            config,
            addresses.page_source(proof),
            abs_src_path=str(_SOURCE),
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
    environment.loader = ChoiceLoader([environment.loader, FileSystemLoader(_THEME)])
    environment.bytecode_cache = environment.bytecode_cache or compiled


def get_ready(config: Any, compiled: BytecodeCache) -> None:
    """Work that rendering will need, done while the first proofs import their packages."""
    theme = config.theme.get_env()
    prepare_theme(theme, compiled)
    with suppress(Exception):  # an extension may work only on a page
        configs = config.mdx_configs or {}
        Markdown(extensions=config.markdown_extensions, extension_configs=configs).convert("# a")
    pending, seen = ["404.html", "main.html", TEMPLATE], set()
    while pending and theme.loader:
        seen.add(name := pending.pop())
        with suppress(TemplateError):
            theme.get_template(name)
            source = theme.loader.get_source(theme, name)[0]
            pending += set(re.findall(r'(?:extends|include|import) "([^"]+\.html)"', source)) - seen
