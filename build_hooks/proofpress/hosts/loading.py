"""Builds a site out of sight, for commands that read its pages."""

import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config import load_config
from mkdocs.exceptions import Abort, MkDocsException

from proofpress.errors import ProofpressError
from proofpress.hosts.plugin import ProofpressPlugin

if TYPE_CHECKING:
    from proofpress.hosts.build import Build


def build_unseen(config_file: Path, progress: Callable[[str], None]) -> tuple[Any, "Build"]:
    """A real build, running whatever is out of date. Gives its config, and our side of it."""
    from mkdocs.commands.build import build

    with _loaded(config_file, progress) as (config, plugin), tempfile.TemporaryDirectory() as out:
        config.site_dir, config.strict = out, False
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
        return config, plugin.build


class _Collector(logging.Handler):
    def __init__(self, progress: Callable[[str], None] | None) -> None:
        super().__init__()
        self.errors: list[str] = []
        self._progress = progress

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.ERROR:
            self.errors.append(message)
        elif self._progress and message.startswith(("proofpress: running", "proofpress: finished")):
            self._progress(message.removeprefix("proofpress: "))


@contextmanager
def _loaded(
    config_file: Path, progress: Callable[[str], None] | None = None
) -> Iterator[tuple[Any, ProofpressPlugin]]:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    logger, collector = logging.getLogger("mkdocs"), _Collector(progress)
    level, propagate = logger.level, logger.propagate
    logger.addHandler(collector)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    try:
        config = load_config(str(config_file))
        ours = [p for p in config.plugins.values() if isinstance(p, ProofpressPlugin)]
        if not ours:
            raise ProofpressError(
                f"{config_file.name} does not list the plugin. Run `proofpress init` to add it."
            )
        yield config, ours[0]
    except (Abort, MkDocsException) as error:
        raise ProofpressError(
            "\n".join(collector.errors) or f"{config_file.name}: {error.message}"
        ) from None
    finally:
        logger.removeHandler(collector)
        logger.setLevel(level)
        logger.propagate = propagate
