"""Reads pages that are added after MkDocs has read the others.

Only a page's macros can tell which records it wants with `at=`, and each of those has a page.
"""

from typing import Any

from mkdocs.structure.pages import Page

from proofpress.hosts.mkdocs import internals


def read_late(files: Any, config: Any, path: str) -> None:
    """Takes a new file through the events that MkDocs has sent for every other."""
    plugins, file = config.plugins, files.get_file_from_path(path)
    file.is_modified = lambda: True
    page = Page(None, file, config)
    internals.set_current_page(config, page)
    try:
        page = plugins.on_pre_page(page, config=config, files=files)
        page.read_source(config)
        page.markdown = plugins.on_page_markdown(
            page.markdown, page=page, config=config, files=files
        )
        page.render(config, files)
        page.content = plugins.on_page_content(page.content, page=page, config=config, files=files)
    finally:
        internals.set_current_page(config, None)
