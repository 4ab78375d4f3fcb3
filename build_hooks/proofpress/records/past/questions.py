"""What one build's pages ask of git. Each question is asked once, and none unless a page asks."""

from typing import TYPE_CHECKING

from proofpress.project import git
from proofpress.project.project import Project
from proofpress.records.memo import Memo

if TYPE_CHECKING:
    from proofpress.records.past.dated import Dated
    from proofpress.records.past.history import History


class Past:
    """A project's earlier revisions."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._revisions: dict[str, Dated] = {}
        self._history: list[History | None] = []
        self.refs: str | None = None  # the state of the branches and tags, once a page reads git

    def at(self, revision: str) -> "Dated":
        from proofpress.records.past.dated import Dated

        self.refs = self.refs or git.answers(self._project.root, "refs")
        if revision not in self._revisions:
            self._revisions[revision] = Dated(self._project, revision)
        return self._revisions[revision]

    def history(self, memo: Memo) -> "History | None":
        """None where there is no repository that git can read."""
        from proofpress.records.past.commits import read_log
        from proofpress.records.past.history import History

        self.refs = self.refs or git.answers(self._project.root, "refs")
        if not self._history:
            log = read_log(self._project, memo)
            self._history.append(log and History(self._project, log))
        return self._history[0]
