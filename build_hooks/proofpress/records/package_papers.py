"""The README and licence that building a local dependency needs, though no result depends on them."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from proofpress.project.project import Project
from proofpress.records.listings import path_of

_RECIPES = ("pyproject.toml", "setup.py", "setup.cfg")
_PAPER = re.compile(r"(?i)readme|licen[cs]e|copying|notice|authors|change|history|version")
_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice")  # often named by a pattern
_PATH = re.compile(r"\w[\w./-]*")


def papers_of(project: Project, found: Mapping[str, object]) -> Iterator[str]:
    """Their names, for each recipe among a proof's files."""
    for recipe, content in found.items():
        folder, file = posixpath.split(recipe)
        if file in _RECIPES and isinstance(content, bytes):
            spelled = set(_PATH.findall(content.decode("utf-8", "replace")))
            paths = {it for it in spelled if _PAPER.match(posixpath.basename(it))}
            with suppress(OSError):
                beside = path_of(project, recipe).parent.iterdir()
                paths.update(it.name for it in beside if _LICENCE.match(it.name))
            for path in sorted(paths):
                name = posixpath.normpath(posixpath.join(folder, path))
                with suppress(OSError):
                    yield from [name] if path_of(project, name).is_file() else []
