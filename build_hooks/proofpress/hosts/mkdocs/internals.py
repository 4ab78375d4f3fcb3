"""All that we use of MkDocs and its plugins beyond their documented APIs.

It holds for `mkdocs>=1.6.1,<2`, `mkdocs-material>=9.6,<10`, `watchdog>=2,<7` and `mkdocs-static-i18n` 1.
"""

from collections.abc import Callable, Iterator
from typing import Any


def title_from_nav(page: Any) -> str:
    """The title that the navigation gave a page. `page.title` would fall back to its heading."""
    return str(vars(page).get("title") or "")


def set_current_page(config: Any, page: Any) -> None:
    """What the `!relative` tag is relative to."""
    config._current_page = page


def serves_with_reload() -> bool:
    """False under `serve --no-livereload`, of which plugins are not told."""
    import click

    command = click.get_current_context(silent=True)
    return command is None or bool(command.params.get("livereload", True))


def poll_every(server: Any, seconds: float) -> None:
    """How often the preview's watcher looks at the files."""
    server.observer._timeout = seconds


def translation(config: Any) -> tuple[str | None, str]:
    """The language that mkdocs-static-i18n is building, and the folder that it goes to."""
    i18n = config.plugins.get("i18n")
    language = getattr(i18n, "current_language", None)
    return language, "" if getattr(i18n, "is_default_language_build", True) else str(language)


def blogs(config: Any) -> list[Any]:
    return [p for p in config.plugins.values() if type(p).__module__.endswith(".blog.plugin")]


def slugify_posts_with(blog: Any, slug: Callable[[Any, Any], str]) -> None:
    """`slug` gets a post and the blog's options. The `post_slugify` option gets only a title."""
    blog._slugify_post = lambda post: slug(post, blog.config)


def quoted_posts(page: Any) -> list[Any]:
    """The posts that a page of Material's blog takes excerpts of, from their `markdown`."""
    return list(getattr(page, "posts", ()))


def each_language(config: Any) -> Iterator[None]:
    """Turns mkdocs-static-i18n to each of its languages, as it does itself after a build."""
    yield
    i18n = config.plugins.get("i18n")
    for language in getattr(i18n, "build_languages", ()):
        if language != i18n.default_language:
            i18n.current_language = language
            yield
