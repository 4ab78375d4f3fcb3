"""Under `mkdocs serve`: reloads pages as results arrive, and runs the open page's proofs first."""

import logging
import shutil
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from proofpress.hosts.mkdocs import internals
from proofpress.hosts.mkdocs.lookout import Lookout
from proofpress.records.result import Results, State
from proofpress.running.runner import Runner

if TYPE_CHECKING:
    from proofpress.document.document import Edition

GRACE = 0.6  # seconds that a rebuild waits for a quick proof, to spare the page a second reload
PATIENCE = 10  # seconds for which a proof that no page cites may hold up one that a page does
_PAUSE = 0.2  # seconds between looks for changes
_PAUSE_PER_LOOK = 10  # a site with very many inputs is looked at less often


class Preview:
    """The link between the server, which rebuilds, and the runner, which outlives each build."""

    def __init__(self) -> None:
        self._reloads = internals.serves_with_reload()
        self._signals = Path(tempfile.mkdtemp(prefix="proofpress-"))
        self._closed = threading.Event()
        self._server: Any = None
        self._lookout: Lookout | None = None
        self._watched: tuple[Path, int | None] | None = None  # the proofs folder, with its inode
        self._cited: dict[str, list[str]] = {}
        self._waiting: set[str] = set()
        self.runner: Runner

    def follow(self, runner: Runner) -> None:
        if runner is not getattr(self, "runner", None):
            self._lookout = None
        self.runner = runner
        runner.on_result = self._reload_if_arrived
        if self._reloads:
            runner.restart_on_changes()

    def snapshot(self) -> Results:
        """The results to build with. Any that are still out will cause one more build."""
        if not self._reloads:
            return self.runner.wait()  # there will be no other build
        self._waiting = set()
        if self._server:
            self.runner.settle(GRACE)
        results = self.runner.results()
        self._waiting = {name for name, r in results.items() if r.state is State.WAITING}
        self._lookout = self._lookout or Lookout(self.runner)
        self._lookout.expect(results)
        self._reload_if_arrived()
        return results

    def attach(self, server: Any) -> None:
        from proofpress.hosts.mkdocs.middleware import Middleware  # slow, and only for a preview

        self._server = server
        # The default is to look every half second, which is most of the time to a new number.
        internals.poll_every(server, _PAUSE)
        server.watch(str(self._signals))
        self._watch_proofs()
        server.set_app(Middleware(server.get_app(), self._opened, lambda: self.runner.waits()))
        threading.Thread(target=self._keep_looking, daemon=True).start()

    def built(self, edition: "Edition") -> None:
        pages = edition.documents
        if self._lookout:
            self._lookout.expect_of_git(edition.past.refs)
        self._cited = {unquote(p.url).removesuffix("index.html"): list(p.proofs) for p in pages}
        self.runner.prefer({name for names in self._cited.values() for name in names})
        if self._reloads and not self._waiting:
            self.runner.warm_up()

    def close(self) -> None:
        self._closed.set()
        shutil.rmtree(self._signals, ignore_errors=True)

    def _is_serving(self) -> bool:
        """Before then, the host's watcher has not started, and a signal would be lost."""
        return bool(self._server and self._server.serve_thread.is_alive())

    def _opened(self, path: str) -> None:
        url = path.removeprefix(self._server.mount_path).removesuffix("index.html")
        proof = url.partition("proofs/")[2].rstrip("/").removesuffix(".html")
        if url in self._cited:
            self.runner.hurry(self._cited[url])
        elif proof in self.runner.plan.scripts:
            self.runner.hurry([proof])

    def _keep_looking(self) -> None:
        pause = _PAUSE
        while not self._closed.wait(pause):
            began = time.thread_time()
            try:
                if self._is_serving():
                    self._look()
            except Exception:  # the preview would go blind with this thread
                logging.getLogger(__name__).exception("The preview could not look for changes.")
                self._closed.wait(5)
            pause = max(_PAUSE, _PAUSE_PER_LOOK * (time.thread_time() - began))

    def _look(self) -> None:
        lookout = self._lookout
        if self._watch_proofs() or (lookout and lookout.sees_a_change()):
            self._signal()
        self.runner.make_way(PATIENCE)
        self._reload_if_arrived()

    def _watch_proofs(self) -> bool:
        """Has the host watch the folder, which must exist for that. Says whether it is a new one."""
        folder, inode = self.runner.project.proofs_dir, None
        with suppress(OSError):
            inode = folder.stat().st_ino
        if self._watched == (folder, inode):
            return False
        if self._watched and self._watched[1] is not None:
            with suppress(KeyError):
                self._server.unwatch(str(self._watched[0]))
        if inode is not None:
            self._server.watch(str(folder))
        self._watched = folder, inode
        return True

    def _reload_if_arrived(self) -> None:
        waiting = self._waiting
        if waiting and self._is_serving() and not waiting <= self.runner.waiting():
            waiting.clear()  # this build's own set, though the next may have begun
            self._signal()

    def _signal(self) -> None:
        with suppress(OSError):
            (self._signals / "results").write_text(str(time.time_ns()))
