"""Runs a Jupyter notebook from top to bottom, and prints what its cells show.

    python run_notebook.py NOTEBOOK

It needs nbclient and ipykernel, and leaves the notebook as it is. Pictures go to `figures/`.
"""

import ast
import asyncio
import base64
import json
import logging
import os
import re
import shutil
import sys
import tempfile
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

_PICTURES = {"image/svg+xml": "svg", "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp"}
_NO_NAME = re.compile(r"(?:skip|raises|hide|remove|scroll|nbval)[-_].*|.*parameters|.*[^\w .-].*")
_LINE = re.compile(r"\x1b_cell-line(\d+)\x1b\\")  # a kernel may say which line printed
_CELL_FILE = re.compile(r"[^\s\"'\\]*(?:\\[^\s\"'\\_]+)*[/\\]ipykernel_\d+[/\\]\d+\.py")
_MERE_OBJECT = re.compile(r"[\[(]?<[\w.]+(?: object>|.* at 0x[0-9a-fA-F]+>)")
_BARE = re.compile(r"[-+\d\[{(]|[\w.]+\(|(?:True|False|nan|inf)$")
_FIT_FOR_A_LABEL = re.compile(r"[^:={}]{1,60}")
_NUMPY_NUMBER = re.compile(r"\bnp\.(?:float|u?int)\d+\(([^()]*)\)")
_KERNEL_OPTIONS = (
    "--HistoryManager.enabled=False",
    "--InlineBackend.figure_formats=svg",
    "--InteractiveShell.xmode=Plain",
    "--PlainTextFormatter.max_width=100000",
)


@dataclass
class Order:
    """How to run one notebook. proofpress gives it as JSON; by hand, the defaults do."""

    notebook: str
    shown: str  # its name in messages
    figures: str = "figures"
    python: list[str] = field(default_factory=list)  # starts a Python kernel, given more JSON
    settings: dict[str, Any] = field(default_factory=dict)  # that JSON
    prefix: list[str] = field(default_factory=list)  # starts any other kernel's command
    variables: dict[str, str] = field(default_factory=dict)
    unset: list[str] = field(default_factory=list)
    mark: str = ""  # a format for the number of the line that printed what follows
    first_lines: list[int] = field(default_factory=list)  # the number of each cell's first
    most_output: float = float("inf")


class Transcript:
    """Writes cells' outputs as they stood at the end: text to our streams, pictures to files."""

    def __init__(self, order: Order) -> None:
        self._order, self._pictures = order, 0
        self._named: Counter[str] = Counter()

    def write(self, cells: list[Any]) -> None:
        for index, cell in enumerate(cells):
            unended: set[TextIO] = set()
            for output in cell.get("outputs", []):
                stream, text = self._text(output, cell, index)
                if output.output_type != "stream" and text:
                    text = "\n" * (stream in unended) + text.rstrip("\n") + "\n"
                if text:
                    stream.write(self._marked(f"\x1b_cell-line0\x1b\\{text}", cell, index))
                    (unended.discard if text.endswith("\n") else unended.add)(stream)
            for stream in unended:
                stream.write("\n")
        sys.stdout.flush()

    def _text(self, output: Any, cell: Any, index: int) -> tuple[TextIO, str]:
        if output.output_type == "error":
            return sys.stderr, f"{output.ename}: {output.evalue}"
        if output.output_type == "stream" and output.name == "stderr":
            return sys.stderr, _CELL_FILE.sub("<cell>", output.text)
        if output.output_type == "stream":
            return sys.stdout, output.text
        data = output.data
        if kind := next((kind for kind in _PICTURES if kind in data), None):
            self._save(data[kind], _PICTURES[kind], _tag(cell))
            return sys.stdout, ""
        text = data.get("text/plain", "")
        if "application/vnd.jupyter.widget-view+json" in data:
            return sys.stdout, ""  # its text is its first state, such as a bar at 0%
        if _MERE_OBJECT.match(text):
            return sys.stdout, data.get("text/markdown", "")
        if output.output_type != "execute_result":
            return sys.stdout, text
        expression, line = _last_expression(cell.source)
        text = _as_data(text)
        if "\n" not in text and (_tag(cell) or _BARE.match(text)):
            name = expression if _FIT_FOR_A_LABEL.fullmatch(expression) else f"cell {index + 1}"
            text = f"Out[{_tag(cell) or name}]: {text}"
        return sys.stdout, f"\x1b_cell-line{line}\x1b\\{text}"

    def _marked(self, text: str, cell: Any, index: int) -> str:
        def mark(found: re.Match[str]) -> str:
            blank = re.match(r"(?:[ \t]*\n)*", cell.source)  # IPython counts from below these
            line = max(int(found[1]) - 1, 0) + (blank[0].count("\n") if blank else 0)
            line = min(line, cell.source.rstrip().count("\n"))
            return self._order.mark % (self._order.first_lines[index] + line)

        return _LINE.sub(mark if self._order.mark else "", text)

    def _save(self, picture: str, ending: str, tag: str) -> None:
        self._pictures += 1
        self._named[tag] += 1
        name = f"{tag}-{self._named[tag]}" if self._named[tag] > 1 else tag
        path = Path(self._order.figures, f"{name if tag else f'figure-{self._pictures}'}.{ending}")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture.encode() if ending == "svg" else base64.b64decode(picture))


def _tag(cell: Any) -> str:
    """The name that the author gave a cell. Tags that steer other tools are none."""
    return next((tag for tag in cell.metadata.get("tags", []) if not _NO_NAME.fullmatch(tag)), "")


def _last_expression(source: str) -> tuple[str, int]:
    """That whose value is the cell's result, on one line, and the line where it starts."""
    lines = re.sub(r"\A(?:[ \t]*\n)*", "", source).split("\n")
    python = "\n".join(re.sub(r"^(\s*)(?:%time +|[%!].*)", r"\1", line) for line in lines)
    with suppress(SyntaxError, ValueError, IndexError):
        last = ast.parse(python).body[-1]
        if isinstance(last, ast.Expr):
            return " ".join((ast.get_source_segment(python, last) or "").split()), last.lineno
    return " ".join(lines[-1].split()), len(lines)


def _as_data(text: str) -> str:
    """A string without its quotes, a dict or a list as JSON, and all else as it is."""
    if text.startswith(("'", '"', "{", "[")):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            if text[0] in "'\"" and isinstance(string := ast.literal_eval(text), str):
                return string
            return json.dumps(ast.literal_eval(_NUMPY_NUMBER.sub(r"\1", text)), ensure_ascii=False)
    return text


class Client(NotebookClient):
    """Stops a notebook that prints without end."""

    order: Order

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        sizes = cell.metadata.setdefault("sizes", {"stdout": 0, "stderr": 0})
        if msg["msg_type"] == "clear_output":
            sizes.update(stdout=0, stderr=0)
        output = super().process_message(msg, cell, cell_index)
        if output and output.output_type == "stream":
            sizes[output.name] += len(_LINE.sub("", output.text))
            if sizes[output.name] > self.order.most_output:
                Transcript(self.order).write(self.nb.cells)
                os._exit(1)
        return output


class Manager(AsyncKernelManager):
    """Starts the kernel that it is given, and loses none of its messages."""

    spec: KernelSpec

    @property
    def kernel_spec(self) -> KernelSpec:
        return self.spec

    def client(self, **options: Any) -> Any:
        client = super().client(**options)
        client.context.setsockopt(zmq.RCVHWM, 0)  # or a fast printer's lines would be dropped
        return client


def _manager(order: Order, wanted: Any, temp: str) -> Manager:
    manager = Manager(connection_file=os.path.join(temp, "kernel.json"), ip="127.0.0.1")
    if wanted.language != "python":
        manager.kernel_name, manager.spec = _installed_kernel(order, wanted)
        return manager
    if os.name == "posix" and len(os.fsencode(temp)) < 95:  # a socket's path is short
        manager.transport, manager.ip = "ipc", os.path.join(temp, "k")
    arguments = ["-f", manager.connection_file, *_KERNEL_OPTIONS]
    command = [sys.executable, "-m", "ipykernel_launcher", *arguments]
    if order.python:
        command = [*order.python, json.dumps(order.settings | {"arguments": arguments})]
    manager.spec = KernelSpec(argv=command, language="python")
    return manager


def _installed_kernel(order: Order, wanted: Any) -> tuple[str, KernelSpec]:
    """That of the notebook's name, or else any for its language."""
    specs = KernelSpecManager()
    for name in sorted(specs.find_kernel_specs(), key=lambda name: (name != wanted.name, name)):
        spec = specs.get_kernel_spec(name)
        program = shutil.which(spec.argv[0], path=order.variables.get("PATH"))
        if spec.language.lower() == wanted.language.lower() and program:
            spec.argv = [*order.prefix, program, *spec.argv[1:]]
            return name, spec
    sys.exit(
        f"{order.shown} is written in {wanted.language}, and no kernel for that is installed. "
        f"Install its kernel, {wanted.name!r}, so that `jupyter kernelspec list` shows it."
    )


async def _execute(order: Order, notebook: Any, temp: str) -> str:
    """Fills in the cells' outputs. Gives the cause and the fix if one fails."""
    manager = _manager(order, notebook.metadata.kernelspec, temp)
    client = Client(notebook, manager, record_timing=False, startup_timeout=600)
    client.order, client.iopub_timeout = order, 10**6
    environ = {name: value for name, value in os.environ.items() if name not in order.unset}
    environ |= {"IPYTHONDIR": temp, "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    log, place = Path(temp, "log"), f"{order.shown}, before its first cell"
    try:
        with log.open("wb") as file:
            streams = {"stdin": sys.stdin, "stdout": file, "stderr": file}
            await client.async_start_new_kernel(env=environ | order.variables, **streams)
        await client.async_start_new_kernel_client()
        for index, cell in enumerate(notebook.cells):
            place = f"{order.shown}, cell {index + 1}"
            _show_progress(order, f"It had come to {place}.")
            await client.async_execute_cell(cell, index)
    except CellExecutionError as error:
        return _failure(place, error.ename, notebook.cells, cell)
    except (DeadKernelError, RuntimeError):
        last = "".join(log.read_text("utf-8", "replace").splitlines(keepends=True)[-20:])
        return f"{last}{place}: the kernel died. Look for a crash, an exit or a lack of memory."
    finally:
        _show_progress(order, "")
        if await manager.is_alive():
            await manager.request_shutdown()
            await manager.finish_shutdown(waittime=30, pollinterval=0.02)
    return ""


def _show_progress(order: Order, words: str) -> None:
    """Each line replaces the last, so only a run that is stopped leaves one."""
    if order.mark:
        print(f"\r\x1b[2K{words}", end="", file=sys.stderr, flush=True)


def _failure(place: str, name: str, cells: list[Any], failed: Any) -> str:
    errors = [output for output in failed.outputs if output.output_type == "error"]
    failed.outputs = [output for output in failed.outputs if output not in errors]
    if name == "StdinNotImplementedError":
        return f"{place} asks for input, and nobody is there to type. Read it from `env` or a file."
    numbers = {str(cell.get("execution_count")): n for n, cell in enumerate(cells, 1)}
    traceback = "".join(f"{line}\n" for error in errors for line in error.traceback)
    traceback = re.sub(r"In\[(\d+)\]", lambda count: str(numbers.get(count[1], "?")), traceback)
    return (
        f"{traceback}{place} raised {name}. "
        "Mend the cell, or tag it `raises-exception` or `skip-execution`."
    )


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    given = sys.argv[1]
    order = Order(**json.loads(given)) if given.startswith('{"') else Order(given, given)
    logging.disable()  # standard error is the notebook's
    warnings.simplefilter("ignore")
    reader: Any = nbformat
    notebook = reader.read(order.notebook, as_version=4)
    with tempfile.TemporaryDirectory(prefix="", ignore_cleanup_errors=True) as temp:
        failure = asyncio.run(_execute(order, notebook, temp))
    Transcript(order).write(notebook.cells)
    sys.exit(failure or 0)


if __name__ == "__main__":
    main()
