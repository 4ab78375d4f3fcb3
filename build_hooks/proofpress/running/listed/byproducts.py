"""What a listed proof writes besides its outputs, on a system where no keeper can see it."""

from pathlib import Path

from proofpress.project.languages import FILE_TYPES
from proofpress.project.project import Project
from proofpress.records import listings
from proofpress.running.keeper.notes import Seen, look
from proofpress.running.listed.ledger import Ledger


class Byproducts:
    """Files that appear during a run are taken for its own, then and whenever they change in one.

    Otherwise each variant's log or checkpoint would outdate the variant before it.
    """

    def __init__(self, project: Project, family: str) -> None:
        """Make it just before the run."""
        self._project, self._family, self._ledger = project, family, Ledger(project)
        self._before = self._stamps()

    def written(self) -> list[Path]:
        found = [
            path
            for path, now in self._stamps().items()
            if now != self._before.get(path) and path.suffix not in FILE_TYPES
            if path not in self._before or self._ledger.writer(path)
        ]
        for path in found:
            self._ledger.note_output(path, self._family)
        return found

    def _stamps(self) -> dict[Path, Seen]:
        names = listings.fallback_files(self._project, listings.shared_files(self._project))
        return {
            path: look(path) for name in names if (path := listings.path_of(self._project, name))
        }
