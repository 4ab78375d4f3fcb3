"""Reads a folder of Markdown into documents, with no site generator at work."""

from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment
from mkdocs.utils.meta import get_data

from proofpress.authoring import guest, tags
from proofpress.authoring.api import MACROS
from proofpress.authoring.draft import Draft
from proofpress.authoring.lines import Lines
from proofpress.authoring.value import Value
from proofpress.document.document import Document, Edition
from proofpress.hosts import macros, steps
from proofpress.hosts.macros import HostedMacros, Rendering
from proofpress.project.project import Project
from proofpress.records.memo import Memo
from proofpress.running.runner import Runner


@dataclass(frozen=True)
class FolderReader:
    """Templates the pages of the docs folder in one Jinja environment."""

    hosted: HostedMacros
    memo: Memo
    environment: Environment
    variables: Mapping[str, Any]
    silenced: Collection[str] = ()  # macros that give a blank instead of running
    alone: bool = False  # see `Draft`

    def rehearse(self, edition: Edition) -> None:
        """Evaluates the claims of every page, in every language."""
        self.read(edition, calling=["claim"])

    def read(self, edition: Edition, calling: Collection[str] = MACROS) -> None:
        """Adds a document for each page. Only those that call one of these macros are templated."""
        docs = edition.project.docs_dir
        for path in sorted(docs.rglob("*.md")) if docs else []:
            if path.is_file():
                edition.documents.append(self._document(edition, path, calling))

    def _document(self, edition: Edition, path: Path, calling: Collection[str]) -> Document:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        source, meta = get_data(text)
        lines = Lines.of(text, source)
        draft = Draft(
            edition, self.memo, edition.project.shown(path), lines=lines, alone=self.alone
        )
        rendering = Rendering(draft, source, macros.templated(meta, self.environment))
        whole = "\n".join([source, *rendering.meta.values()])
        if meta.get("render_macros") is False or not self._calls(calling, whole, edition):
            return draft.finish(source)
        blanks = dict.fromkeys(self.silenced, Value(draft, None))
        variables = {**self.variables, **blanks}
        if not self.alone:
            variables |= {"page": SimpleNamespace(meta=meta), **meta}
        before = self.hosted.current.set(rendering)
        try:
            return draft.finish(macros.render(rendering, self.environment, variables))
        finally:
            self.hosted.current.reset(before)

    def _calls(self, names: Collection[str], source: str, edition: Edition) -> bool:
        if self.alone and not guest.cites(source, self.environment, edition.results):
            return False
        return tags.calls_any(names, source, self.environment)


def read_pages(
    project: Project, progress: Callable[[str], None], only: Collection[str] | None = None
) -> Edition:
    """For a project with no site: runs what is out of date, and reads its docs folder."""
    hosted = HostedMacros()
    environment = guest.environment(project.docs_dir or project.root)
    reader = FolderReader(hosted, Memo(), environment, hosted.to_register(), alone=True)
    with closing(Runner(project, progress)) as runner:
        runner.start()
        edition = Edition(project, steps.measure(runner, runner.wait, reader.rehearse))
    reader.read(edition)
    steps.stop_at_failures(runner, edition, only)
    return edition
