"""The project's real folders, as the place where a listed proof runs."""

from pathlib import Path

from proofpress.project.project import Project
from proofpress.running.surroundings import Surroundings
from proofpress.running.workspace import Workspace
from proofpress.system import remove


class RealTree(Workspace):
    """A workspace that copies and links nothing. Only its temporary folders are private."""

    def __init__(self, project: Project, home: Path) -> None:
        super().__init__(project, home)
        self.proofs = project.proofs_dir
        self.levels = []
        self.surroundings = Surroundings(project, {})
        self.figures = home / "figures"

    def reset(self, placed: dict[str, bytes], mentions: str = "") -> None:
        assert not placed, "nothing of ours is written among the author's files"
        assert self.figures
        for folder in (self.temp, self.figures):
            remove(folder)
            folder.mkdir(parents=True, exist_ok=True)
        self.trace.write_bytes(b"")
        self._write_programs(copy=self.real_top)
