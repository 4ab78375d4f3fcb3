"""Ways to change a project that are hard to notice."""

import os
import subprocess
import threading
import uuid


def replace_keeping_time(path, old, new):
    status = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def commit_all(root):
    git = ["git", "-C", root, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "A change"]):
        subprocess.run([*git, *command], check=True)


class Gate:
    """Does something while a proof waits at the line `source`. It stops the first to come.

    The line reads a named pipe, which is no input: it has no content to compare.
    """

    def __init__(self, folder, action, name=None):
        self._pipe, self._action = folder / (name or uuid.uuid4().hex), action
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self.source = self.line(self._pipe)

    @staticmethod
    def line(pipe):
        return f"import os; os.system('cat {pipe} 2>/dev/null')"

    def __enter__(self):
        os.mkfifo(self._pipe)
        self._thread.start()
        return self

    def __exit__(self, *_):
        passed = not self._pipe.exists()
        if not passed:
            self._pipe.read_bytes()  # lets the thread go
        self._thread.join()
        assert passed, "no proof came to the gate"

    def _serve(self):
        with self._pipe.open("w"):
            self._action()
            self._pipe.unlink()
