"""The address of a blog post that cites proofs.

Material's blog makes it from the heading before any macro runs, and falls back on the file's name
if a `set` stands above the heading. We leave the tags out, so that citing moves no post.
"""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from mkdocs.utils import get_markdown_title

from proofpress.hosts.mkdocs import internals
from proofpress.writers.addresses import relative

_CITES = re.compile(r"\{[{%][^}]*?\b(?:proof|claim|cited)\(")
_LEADING_STATEMENTS = re.compile(r"\A(?:\s*(?:\{%.*?%\}|\{\#.*?\#\}))+", re.DOTALL)
_TAG = re.compile(r"\s*\{\{.*?\}\}")
_REDIRECT = (
    '<!doctype html><meta charset="utf-8"><title>Moved</title><link rel="canonical" href="{0}">'
    '<meta http-equiv="refresh" content="0; url={0}">'
    '<script>location.replace(document.querySelector("link").href + location.hash)</script>\n'
)


class BlogSlugs:
    """Gives citing posts their slugs, in each of a site's blogs."""

    def __init__(self, config: Any) -> None:
        self._moved: list[tuple[Any, str, str]] = []  # a post, its slug, and the blog's own for it
        for blog in internals.blogs(config):
            internals.slugify_posts_with(blog, self._slug)

    def redirects(self) -> Iterator[tuple[str, bytes]]:
        """A page at the address that the blog would have chosen, which released sites have."""
        for post, ours, theirs in self._moved:
            before, found, after = post.file.dest_uri.rpartition(ours)
            if found:
                old = before + theirs + after
                yield old, _REDIRECT.format(escape(relative(old, post.url))).encode()

    def _slug(self, post: Any, options: Any) -> str:
        def slugify(title: str) -> str:
            return str(options.post_slugify(title, options.post_slugify_separator))

        theirs = slugify(post.title)
        if not _CITES.search(f"{post.title}\n{post.markdown}"):
            return theirs
        heading = get_markdown_title(_LEADING_STATEMENTS.sub("", post.markdown))
        title = post.meta.get("title") or heading or post.title
        ours = slugify(_TAG.sub("", title).strip()) or theirs
        if ours != theirs:
            self._moved.append((post, ours, theirs))
        return ours
