"""Tells pytest's and `import`'s look through a folder from a listing that a result rests on."""

import os
import re
from collections.abc import Iterable

from proofpress.project.project import Project
from proofpress.records import scans
from proofpress.records.listings import path_of
from proofpress.running.trace import Access, Action, Actor, Fact, Trace

_LISTS_FILES = re.compile(r"\b(?:listdir|scandir|iterdir|[ir]?glob|f?walk)\b")
_GIVES_CODE = re.compile(r"""["'\s]-c["'\s]""")  # as in `python -c`
_BENCHMARK_STORE = ".benchmarks"  # which pytest-benchmark makes wherever it runs


class Scanning:
    """The scans of one job. A trace does not show why a folder was listed, so the rest decides.

    Nothing is a scan if the project's code that ran there lists files, or if prose was opened.
    """

    def __init__(
        self, project: Project, trace: Trace, own: str, loaded: Iterable[str], read: Iterable[str]
    ) -> None:
        """`own` and `loaded` are the proof's code and the rest; `read` has other files' names."""
        self._project = project
        others = "\n".join(loaded)
        self._code = f"{own}\n{others}"
        self._scanners: set[Actor] = set()
        self._has_pytest = any(
            os.path.basename(package) == "_pytest" for package in trace.subjects(Fact.IMPORTED)
        )
        opened = (path_of(project, name) for name in read)
        if _LISTS_FILES.search(others) or any(scans.is_passed_over(project, p) for p in opened):
            return
        own_lists = _LISTS_FILES.search(own)
        if not (own_lists and _GIVES_CODE.search(own)):
            self._scanners.add(Actor.PYTHON)
        if not own_lists and "_pytest" in trace.subjects(Fact.MODULES):
            self._scanners |= {Actor.PACKAGE, Actor.NATIVE}
            self._has_pytest = True

    def is_scan(self, access: Access, name: str) -> bool:
        """Whether this listing is one."""
        if access.by not in self._scanners:
            return False
        if self._has_pytest:
            return True
        names = access.seen if isinstance(access.seen, list) else []
        is_above = self._project.proofs_dir.is_relative_to(path_of(self._project, name))
        has_modules = any(str(entry).endswith(".py") for entry in names)
        return access.action is Action.SEARCH and (is_above or has_modules)

    def is_pytest(self, access: Access) -> bool:
        """Whether pytest may have made this access."""
        return self._has_pytest and access.by in self._scanners

    def is_in_passing(self, access: Access, name: str) -> bool:
        """Whether pytest asked about this path only because it stood in a listing."""
        path = path_of(self._project, name)
        if not self.is_pytest(access):
            return False
        if path.name == _BENCHMARK_STORE:
            return True
        is_unnamed = access.seen is not None and path.name not in self._code
        return is_unnamed and not scans.counts(self._project, path)
