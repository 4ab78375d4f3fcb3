"""An IPython kernel that is watched and traced as a script's interpreter is.

It runs in the notebook's environment, which need not have proofpress.
"""

import atexit
import importlib
import json
import os
import sys
from importlib.machinery import PathFinder
from types import FrameType
from typing import Any

from ..python.child.drawings import as_svg
from ..python.child.main import fork_kept
from ..python.child.tracer import Tracer

MOST_ROWS, MOST_COLUMNS = 1000, 200  # of a data frame, before it is cut short
_MOST_MARKED_WRITES = 200_000  # past this, lines link to their cell's start
_MARK = "\x1b_cell-line%d\x1b\\"  # which `notebook_outputs` reads
_WIDTH = 100_000


def main() -> None:
    order = json.loads(sys.argv[1])
    if order["keeper"]:
        fork_kept(order)
    tracer = Tracer()
    tracer.watch_imports()
    if not order["timed"]:
        tracer.watch_calls()
    _show_whole_frames()
    sys.argv = [order["name"]]
    modules: dict[str, Any] = sys.modules
    modules["debugpy"] = None  # the debugger is slow to load, and hooks into later imports
    app = importlib.import_module("ipykernel.kernelapp").IPKernelApp.instance()
    app.initialize(order["arguments"])
    del modules["debugpy"]
    _draw_inline(app.shell)
    for stream in (sys.stdout, sys.stderr):
        _mark_lines(stream, app.shell)
    tracer.start(order["trace"])  # what came before was Jupyter's own business
    app.shell.events.register("post_run_cell", lambda result: tracer.finish())
    atexit.register(tracer.finish)
    app.start()


def _mark_lines(stream: Any, shell: Any) -> None:
    """Puts before each piece of text the line of the running cell that wrote it."""
    write, writes = stream.write, 0

    def marked(text: Any) -> Any:
        nonlocal writes
        writes += 1
        if isinstance(text, str) and text.strip() and writes <= _MOST_MARKED_WRITES:
            write(_MARK % _line_of_cell(sys._getframe(1), shell.user_global_ns) + text)
            return len(text)
        return write(text)

    stream.write = marked


def _line_of_cell(frame: FrameType | None, namespace: dict[str, Any]) -> int:
    """The nearest line of the outermost cell on the stack; 0 if there is none, as in a thread."""
    own = []
    while frame is not None:
        if frame.f_globals is namespace:
            own.append(frame)
        frame = frame.f_back
    if not own or not own[-1].f_code.co_name.startswith("<"):
        return 0
    cell = own[-1].f_code.co_filename
    return next(frame.f_lineno or 0 for frame in own if frame.f_code.co_filename == cell)


def _draw_inline(shell: Any) -> None:
    """Figures are inline whatever `%matplotlib` asks for, and are drawn as a script's are."""
    tools: Any = importlib.import_module("IPython.core.pylabtools")
    enable, draw = shell.enable_matplotlib, tools.print_figure

    def print_figure(figure: Any, fmt: str = "png", *args: Any, **options: Any) -> Any:
        if fmt != "svg" or not figure.axes:
            return draw(figure, fmt, *args, **options)
        # Without a salt, an SVG's ids are random.
        with sys.modules["matplotlib"].rc_context({"svg.hashsalt": "p"}):
            return as_svg(figure).decode()

    tools.print_figure = print_figure
    shell.enable_matplotlib = lambda gui=None: enable("inline")


def _show_whole_frames() -> None:
    """A table that is cut short or folded cannot be cited. The notebook's own options still win."""
    sys.meta_path.insert(0, _PandasFinder())
    for name, most in {
        "POLARS_FMT_MAX_ROWS": MOST_ROWS,
        "POLARS_FMT_MAX_COLS": MOST_COLUMNS,
        "POLARS_FMT_STR_LEN": 1000,
        "POLARS_TABLE_WIDTH": 10_000,
    }.items():
        os.environ.setdefault(name, str(most))


class _PandasFinder:
    """Sets pandas' options as it loads."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path) if name == "pandas" else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def exec_module(pandas: Any) -> None:
            execute(pandas)
            if hasattr(pandas, "options"):  # it may be the author's own module of that name
                display = pandas.options.display
                display.max_rows, display.max_columns = MOST_ROWS, MOST_COLUMNS
                display.width, display.max_colwidth = _WIDTH, None

        spec.loader.exec_module = exec_module
        return spec
