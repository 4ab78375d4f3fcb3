"""Says what is running: a progress bar on a terminal, plain lines elsewhere."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """A log whose lines stay clear of the progress bar while one is shown."""

    def __init__(self, log: Callable[[str], None]) -> None:
        self._log = log

    def say(self, line: str) -> None:
        self._log(line)

    @contextmanager
    def bar(self, total: int) -> Iterator[Callable[[int, str], None]]:
        """Gives a function to call with the count of finished proofs and those now running."""
        if not sys.stderr.isatty() or os.environ.get("CI"):
            yield lambda done, running: None
            return
        from rich import progress
        from rich.console import Console

        console = Console(stderr=True, highlight=False, markup=False)
        columns = (
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", markup=False),
        )
        log, self._log = self._log, console.print  # above the bar, not through it
        try:
            with progress.Progress(
                *columns, console=console, transient=True, refresh_per_second=2
            ) as bar:
                task = bar.add_task("", total=total)
                yield lambda done, running: bar.update(task, completed=done, description=running)
        finally:
            self._log = log
