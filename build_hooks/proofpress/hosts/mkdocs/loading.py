"""Drives MkDocs for our commands: to read a site's pages, or to build it out of sight."""

import logging
import os
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.exceptions import Abort, MkDocsException
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import InclusionLevel, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from proofpress.document.document import Edition
from proofpress.errors import ProofpressError
from proofpress.hosts import steps
from proofpress.hosts.mkdocs import internals
from proofpress.hosts.mkdocs.build import Build
from proofpress.hosts.mkdocs.plugin import ProofpressPlugin
from proofpress.project.site_config import read_site_config, why_not_loaded

Progress = Callable[[str], None]


def read_pages(
    config_file: Path, progress: Progress, only: Collection[str] | None = None
) -> Edition:
    """Runs what is out of date, and every page's macros. Nothing is converted, themed or written.

    The site's plugins take part up to `on_page_markdown`, since they add pages and variables.
    """
    with _loaded(config_file, progress) as (config, finder):
        for _ in internals.each_language(config):
            config = config.plugins.on_config(config)
            for page in _read_sources(config):
                finder.ours.build.reader.finish_page(page)
        reader = finder.ours.build.reader
        steps.stop_at_failures(reader.runner, reader.edition, only)
        return reader.edition


def build_unseen(config_file: Path, progress: Progress) -> Build:
    """A whole build, into a temporary folder."""
    from mkdocs.commands.build import build

    with _loaded(config_file, progress) as (config, finder):
        build(config)
        return finder.ours.build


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
    """Keeps the errors that MkDocs logs."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


class _Finder(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Finds our plugin in a config, and points it at the terminal and at the real site."""

    ours: ProofpressPlugin

    def __init__(self, config_file: Path, progress: Progress, site_dir: Path) -> None:
        self._config_file, self._progress, self._site_dir = config_file, progress, site_dir

    @event_priority(125)  # after Material's `group` has loaded its plugins, and before ours starts
    def on_config(self, config: Any) -> None:
        found = [p for p in config.plugins.values() if isinstance(p, ProofpressPlugin)]
        if not found:
            site = read_site_config(self._config_file)
            raise ProofpressError(why_not_loaded(self._config_file, site))
        self.ours = found[0]
        self.ours.progress, self.ours.site_dir = self._progress, self._site_dir


@contextmanager
def _loaded(config_file: Path, progress: Progress) -> Iterator[tuple[Any, _Finder]]:
    """The config with its plugins started, to build into a temporary folder."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    with _only_errors(config_file), chdir(_where_mkdocs_runs(config_file)):
        config = load_config(str(config_file))
        finder = _Finder(config_file, progress, Path(config.site_dir))
        config.plugins["proofpress-command"] = finder
        with tempfile.TemporaryDirectory() as unseen:
            config.site_dir, config.strict = unseen, False
            config.plugins.on_startup(command="build", dirty=False)
            try:
                yield config, finder
            finally:
                config.plugins.on_shutdown()


def _where_mkdocs_runs(config_file: Path) -> Path:
    """Plugins take some paths, such as macros' `include_dir`, from the working folder.

    From above the config, `mkdocs -f` is how the site is built. From below it, it never is.
    """
    here = Path.cwd()
    return config_file.parent if here.resolve().is_relative_to(config_file.parent) else here


@contextmanager
def _only_errors(config_file: Path) -> Iterator[None]:
    """Keeps MkDocs silent, and raises its errors as ours."""
    logger, errors = logging.getLogger("mkdocs"), _Errors()
    propagate, logger.propagate = logger.propagate, False
    logger.addHandler(errors)
    try:
        yield
    except (Abort, MkDocsException) as error:
        raise ProofpressError(
            "\n".join(errors.messages) or f"{config_file.name}: {error.message}"
        ) from None
    except FileNotFoundError as error:
        raise ProofpressError(
            f"{config_file.name}: a file or folder is missing: {error}\n"
            "Mend its path, or run this command in the folder where you build the site."
        ) from None
    finally:
        logger.removeHandler(errors)
        logger.propagate = propagate
