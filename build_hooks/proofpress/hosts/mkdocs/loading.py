"""Drives MkDocs for our commands: to read a site's pages, or to build it out of sight."""

import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.exceptions import Abort, MkDocsException
from mkdocs.structure.files import InclusionLevel, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from proofpress.document.document import Edition
from proofpress.errors import ProofpressError
from proofpress.hosts import steps
from proofpress.hosts.mkdocs import internals
from proofpress.hosts.mkdocs.build import Build
from proofpress.hosts.mkdocs.plugin import ProofpressPlugin

Progress = Callable[[str], None]


def read_pages(config_file: Path, progress: Progress) -> Edition:
    """Runs what is out of date, and every page's macros. Nothing is converted, themed or written.

    The site's plugins take part up to `on_page_markdown`, since they add pages and variables.
    """
    with _loaded(config_file, progress) as (config, plugin):
        for _ in internals.each_language(config):
            config = config.plugins.on_config(config)
            for page in _read_sources(config):
                plugin.build.reader.finish_page(page)
        reader = plugin.build.reader
        steps.stop_at_failures(reader.runner, reader.edition)
        return reader.edition


def build_unseen(config_file: Path, progress: Progress) -> Build:
    """A whole build, into a temporary folder."""
    from mkdocs.commands.build import build

    with _loaded(config_file, progress) as (config, plugin):
        build(config)
        return plugin.build


def _read_sources(config: Any) -> Iterator[Page]:
    plugins = config.plugins
    plugins.on_pre_build(config=config)
    files = get_files(config)
    files.add_files_from_theme(config.theme.get_env(), config)
    files = plugins.on_files(files, config=config)
    set_exclusions(files, config)
    plugins.on_nav(get_navigation(files, config), config=config, files=files)
    for file in files.documentation_pages(inclusion=InclusionLevel.is_included):
        page = file.page or Page(None, file, config)
        internals.set_current_page(config, page)
        page = plugins.on_pre_page(page, config=config, files=files)
        try:
            page.read_source(config)
        except (OSError, ValueError) as error:
            raise ProofpressError(
                f"{file.src_uri}: cannot be read ({error}). Save it as UTF-8."
            ) from None
        page.markdown = plugins.on_page_markdown(
            page.markdown, page=page, config=config, files=files
        )
        yield page


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def _loaded(config_file: Path, progress: Progress) -> Iterator[tuple[Any, ProofpressPlugin]]:
    """The config with its plugins started, and MkDocs silent but for errors."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    logger, errors = logging.getLogger("mkdocs"), _Errors()
    propagate, logger.propagate = logger.propagate, False
    logger.addHandler(errors)
    try:
        config = load_config(str(config_file))
        ours = [p for p in config.plugins.values() if isinstance(p, ProofpressPlugin)]
        if not ours:
            raise ProofpressError(
                f"{config_file.name} does not list the plugin. Run `proofpress init` to add it."
            )
        ours[0].progress, ours[0].site_dir = progress, Path(config.site_dir)
        with tempfile.TemporaryDirectory() as unseen:
            config.site_dir, config.strict = unseen, False
            config.plugins.on_startup(command="build", dirty=False)
            try:
                yield config, ours[0]
            finally:
                config.plugins.on_shutdown()
    except (Abort, MkDocsException) as error:
        raise ProofpressError(
            "\n".join(errors.messages) or f"{config_file.name}: {error.message}"
        ) from None
    finally:
        logger.removeHandler(errors)
        logger.propagate = propagate
