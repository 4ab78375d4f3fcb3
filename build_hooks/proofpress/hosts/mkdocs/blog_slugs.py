"""The address of a blog post whose title cites a value.

Material's blog makes it from the title before any macro runs. We leave the tags out, as anchors
do, so that the address does not move with the number.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import Any

from proofpress.writers.addresses import relative

_TAG = re.compile(r"\s*\{\{.*?\}\}")
_REDIRECT = (
    '<!doctype html><meta charset="utf-8"><title>Moved</title><link rel="canonical" href="{0}">'
    '<meta http-equiv="refresh" content="0; url={0}">'
    '<script>location.replace(document.querySelector("link").href + location.hash)</script>\n'
)


class Slugs:
    """A blog's `post_slugify`, which drops the tags from the title of a post that cites."""

    def __init__(self, slugify: Callable[[str, str], str], files: Any) -> None:
        self.slugify, self._files = slugify, files
        self._with_tags: dict[str, str] = {}  # by the slug without them

    def __call__(self, title: str, separator: str) -> str:
        theirs = self.slugify(title, separator)
        if not ((tag := _TAG.search(title)) and self._is_on_a_citing_page(tag[0].strip())):
            return theirs
        ours = self.slugify(_TAG.sub("", title).strip(), separator) or theirs
        self._with_tags[ours] = theirs
        return ours

    def redirects(self, pages: Iterable[Any]) -> Iterator[tuple[str, bytes]]:
        """A page at each address that a post has with its tags left in, as released sites do."""
        for page in pages:
            for ours, theirs in self._with_tags.items():
                slug = re.compile(rf"(?<![^/]){re.escape(ours)}(?=/index.html$|.html$)")
                if (old := slug.sub(theirs, page.file.dest_uri)) != page.file.dest_uri:
                    yield old, _REDIRECT.format(escape(relative(old, page.url))).encode()

    def _is_on_a_citing_page(self, tag: str) -> bool:
        sources = (file.content_string for file in self._files if file.is_documentation_page())
        return any("proof(" in source and _letters(tag) in _letters(source) for source in sources)


def install(config: Any, files: Any) -> list[Slugs]:
    installed = []
    for plugin in config.plugins.values():
        if type(plugin).__module__ == "material.plugins.blog.plugin":
            theirs = plugin.config["post_slugify"]
            installed.append(Slugs(theirs.slugify if isinstance(theirs, Slugs) else theirs, files))
            plugin.config["post_slugify"] = installed[-1]
    return installed


def _letters(text: str) -> str:
    """Front matter may escape the quotes of a title."""
    return re.sub(r"[\\'\"]", "", text)
