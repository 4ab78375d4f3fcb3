"""The documents of a project's pages, for the commands that report on them."""

from collections.abc import Collection

from proofpress.cli import terminal
from proofpress.document.document import Edition
from proofpress.hosts import folder
from proofpress.project.config import Location, load_project


def read_edition(location: Location, only: Collection[str] | None = None) -> Edition:
    """Runs what is out of date, and reads every page. No site is built.

    With `only`, what is wrong with other pages, or with proofs that only they cite, is no error.
    """
    if location.site_config is None:
        return folder.read_pages(load_project(location), terminal.note, only)
    from proofpress.hosts.mkdocs.loading import read_pages

    return read_pages(location.site_config, terminal.note, only)
