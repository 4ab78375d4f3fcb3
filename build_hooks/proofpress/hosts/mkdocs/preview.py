"""Under `mkdocs serve`: reloads pages as results arrive, and runs the open page's proofs first."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from proofpress.hosts.mkdocs import internals
from proofpress.records.inputs import PATH_KINDS
from proofpress.records.result import Results, State
from proofpress.running.runner import Runner

if TYPE_CHECKING:
    from proofpress.document.document import Document

GRACE = 0.6  # seconds that a rebuild waits for a quick proof, to spare the page a second reload


class Preview:
    """The link between the server, which rebuilds, and the runner, which outlives each build."""

    def __init__(self) -> None:
        self._signals = Path(tempfile.mkdtemp(prefix="proofpress-"))
        self._server: Any = None
        self._outside: set[Path] = set()
        self._stamps: dict[Path, object] = {}
        self._cited: dict[str, list[str]] = {}
        self._waiting: set[str] = set()
        self.runner: Runner

    def follow(self, runner: Runner) -> None:
        self.runner = runner
        runner.on_result = self._reload_if_arrived

    def snapshot(self) -> Results:
        """The results to build with. Any that are still out will cause one more build."""
        self._waiting = set()
        if self._server:
            self.runner.settle(GRACE)
        results = self.runner.results()
        self._waiting = {name for name, r in results.items() if r.state is State.WAITING}
        self._reload_if_arrived()
        return results

    def attach(self, server: Any) -> None:
        self._server = server
        # The default is to look every half second, which is most of the time to a new number.
        internals.poll_every(server, 0.2)
        server.watch(str(self._signals))
        self._look_outside()
        application: Callable[..., Iterable[bytes]] = server.get_app()

        def noting_the_page(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
            path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
            if path.startswith("/livereload/"):
                path = unquote(urlsplit(environ.get("HTTP_REFERER", "")).path)
            self._opened(path.removeprefix(server.mount_path).removesuffix("index.html"))
            return application(environ, start_response)

        server.set_app(noting_the_page)
        # The server calls this several times a second, and only once its watcher has started.
        serve_actions = server.service_actions

        def service_actions() -> None:
            serve_actions()
            if self._server:
                self._look_outside()
                self._reload_if_arrived()

        server.service_actions = service_actions

    def built(self, pages: Iterable["Document"]) -> None:
        self._cited = {unquote(p.url).removesuffix("index.html"): list(p.proofs) for p in pages}
        folder = self.runner.project.proofs_dir
        keys = (key.partition(":") for key in self.runner.inputs())
        paths = (
            Path(os.path.normpath(folder / name)) for kind, _, name in keys if kind in PATH_KINDS
        )
        self._outside = {path for path in paths if not path.is_relative_to(folder)}
        if not self._waiting:
            self.runner.warm_up()

    def close(self) -> None:
        self._server = None
        shutil.rmtree(self._signals, ignore_errors=True)

    def _opened(self, url: str) -> None:
        if url in self._cited:
            self.runner.hurry(self._cited[url])
        elif (name := url.partition("proofs/")[2].rstrip("/")) in self.runner.plan.scripts:
            self.runner.hurry([name])

    def _reload_if_arrived(self) -> None:
        if not (self._waiting and self._server and self._server.serve_thread.is_alive()):
            return
        results = self.runner.results()
        if any(
            name in results and results[name].state is not State.WAITING for name in self._waiting
        ):
            self._waiting = set()
            self._signal()

    def _look_outside(self) -> None:
        """Polls what proofs read outside their folder. The host's watcher needs it to exist."""
        project = self.runner.project
        paths = [project.proofs_dir, *self._outside]
        stamps = {path: _stamp(path, listing=path != project.proofs_dir) for path in paths}
        if any(self._stamps.get(path, stamp) != stamp for path, stamp in stamps.items()):
            self._signal()
        if stamps[project.proofs_dir] != self._stamps.get(project.proofs_dir):
            with suppress(KeyError):
                self._server.unwatch(str(project.proofs_dir))
            if project.proofs_dir.is_dir():
                self._server.watch(str(project.proofs_dir))
        self._stamps = stamps

    def _signal(self) -> None:
        with suppress(OSError):
            (self._signals / "results").write_text(str(time.time_ns()))


def _stamp(path: Path, listing: bool) -> object:
    try:
        status = path.stat()
        if path.is_dir():
            return status.st_ino, listing and sorted(os.listdir(path))
        return status.st_ino, status.st_size, status.st_ctime_ns
    except OSError:
        return None
