"""Where the two hosts meet: an export is built by MkDocs, and read under Zensical."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from proofpress.hosts.zensical.export import Export, write_export
from proofpress.hosts.zensical.session import Session


def export(config_file: Path, progress: Callable[[str], None]) -> Export:
    from proofpress.hosts.mkdocs.loading import build_unseen  # slow, and often not needed

    build = build_unseen(config_file, progress)
    return write_export(config_file, build.reader.edition, build.files.ours, build.proof_html)


@cache
def zensical_session() -> Session:
    """The one session of this process, since Zensical loads our two modules apart."""
    return Session(export)
