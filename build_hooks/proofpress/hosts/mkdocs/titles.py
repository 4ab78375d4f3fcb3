"""A page's title and its table of contents, which can hold only plain text."""

from collections.abc import Iterable
from html import escape
from typing import Any

from proofpress.document.placeholders import Placeholders, has_placeholders


def set_title(page: Any, escaped: str) -> None:
    # Without one in the front matter, Material unescapes the title for the <title> tag.
    page.title = escaped
    page.meta.setdefault("title", escaped)


def make_plain(page: Any, placeholders: Placeholders) -> None:
    if has_placeholders(page.title or ""):
        set_title(page, placeholders.plain(page.title, escape))
    _make_entries_plain(page.toc, placeholders)


def _make_entries_plain(entries: Iterable[Any], placeholders: Placeholders) -> None:
    for entry in entries:
        entry.title = placeholders.plain(entry.title, escape)
        _make_entries_plain(entry.children, placeholders)
