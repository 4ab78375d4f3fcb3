"""Listed proofs' outputs, as they stand among the project's files.

They come and go with each run, so a folder's listing is taken without them.
"""

from collections.abc import Iterable
from pathlib import Path

from proofpress.project.outputs import outputs_of
from proofpress.project.project import Project
from proofpress.records import listings


def is_made_by_proofs(project: Project, path: Path) -> bool:
    """Whether it is an output, or a folder with nothing but outputs or records."""
    if not project.tables:
        return False
    if not path.is_dir():
        return listings.is_output(project, path)
    if path != project.proofs_dir and not project.outputs.touches(path):
        return False
    return all(listings.is_output(project, f) for f in listings.files_below(project, path, set()))


def without_outputs(project: Project, folder: Path, names: Iterable[str]) -> list[str]:
    return [name for name in names if not is_made_by_proofs(project, folder / name)]


def outputs_among(project: Project, family: str, folder: Path, names: Iterable[str]) -> list[str]:
    """The names that `without_outputs` drops, but for those of this proof's own outputs."""
    own = outputs_of(project.root, (table for table in project.tables if table.name == family))
    paths = (folder / name for name in listings.counted(project, folder, names))
    return [
        path.name for path in paths if is_made_by_proofs(project, path) and not own.touches(path)
    ]
