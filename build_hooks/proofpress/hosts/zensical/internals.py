"""All that we use of Zensical beyond its documented API. It holds for `zensical>=0.1.6,<0.2`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

TESTED_SERIES = "0.1."
_DEFAULT_CONFIGS = ("zensical.toml", "mkdocs.yml", "mkdocs.yaml")


def is_running() -> bool:
    """A site may use Zensical's emoji or the like under MkDocs, so the command decides."""
    program = Path(sys.argv[0])
    return "zensical.config" in sys.modules and "zensical" in (program.stem, program.parent.name)


@contextmanager
def paused() -> Iterator[None]:
    """For a build by MkDocs inside Zensical's process, which loads our modules again."""
    program, sys.argv[0] = sys.argv[0], "proofpress"
    try:
        yield
    finally:
        sys.argv[0] = program


def is_serving() -> bool:
    return sys.argv[1:2] == ["serve"]


def config_file() -> Path:
    """The config that this command reads, by Zensical's own parsing of its arguments."""
    from zensical.main import cli

    name, *arguments = sys.argv[1:]
    given = cli.commands[name].make_context(name, arguments, resilient_parsing=True)
    found = (default for default in _DEFAULT_CONFIGS if Path(default).exists())
    return Path(given.params.get("config_file") or next(found)).resolve()


def rendering_context(md: Any) -> Any:
    """The config and the page that a Markdown instance converts. None if it is not for a page."""
    return _preprocessor(md, "rendering_context")


def macros_environment(md: Any, page: Any, root: Path, docs: Path) -> Environment | None:
    """One with the syntax and the includes of Zensical's own. None if the page has no macros."""
    macros = _preprocessor(md, "macros")
    if macros is None or not macros._should_render(page):
        return None
    options = macros.config
    delimiters = {
        f"{kind}_{side}_string": getattr(options, f"j2_{kind}_{side}_string")
        for kind in ("block", "variable", "comment")
        for side in ("start", "end")
    }
    includes = root / options.include_dir if options.include_dir else docs
    return Environment(loader=FileSystemLoader(includes), **delimiters)


def tie_page_cache_to(module: str, stamp: Path) -> None:
    """Zensical drops its cache of pages when a macros module's file changes."""
    if loaded := sys.modules.get(module):
        loaded.__file__ = str(stamp)


def _preprocessor(md: Any, name: str) -> Any:
    return md.preprocessors[name] if name in md.preprocessors else None  # noqa: SIM401  (no dict)
