"""The last resort against placeholders: in files that a plugin wrote from a page's Markdown."""

import json
import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from html import escape
from pathlib import Path

from proofpress.document.placeholders import Placeholders, has_placeholders

_TEXT_FILES = (".xml", ".json", ".txt", ".md", ".html")
_ESCAPED = re.compile(r"\\u(?P<code>fd[de][0-9a-f])")  # as JSON writes one


def sweep(site_dir: Path, placeholders: Placeholders, clean: Collection[str]) -> None:
    """Makes each placeholder plain text. `clean` has the paths that need no look."""
    for folder, _, names in os.walk(site_dir):
        for file in (Path(folder, name) for name in names if name.endswith(_TEXT_FILES)):
            if file.relative_to(site_dir).as_posix() not in clean:
                with suppress(UnicodeDecodeError):
                    _sweep_file(file, placeholders)


def _sweep_file(file: Path, placeholders: Placeholders) -> None:
    text = file.read_bytes().decode()
    if file.suffix == ".json":
        text = _ESCAPED.sub(lambda found: chr(int(found["code"], 16)), text)
    if has_placeholders(text):
        quote = _QUOTES.get(file.suffix, str)
        file.write_bytes(placeholders.plain(text, quote).encode())


def _in_json(text: str) -> str:
    return json.dumps(text)[1:-1]


_QUOTES: dict[str, Callable[[str], str]] = {".json": _in_json, ".xml": escape, ".html": escape}
