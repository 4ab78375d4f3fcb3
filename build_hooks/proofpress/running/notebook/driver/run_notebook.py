"""Runs a Jupyter notebook from top to bottom, and prints what its cells show.

    python run_notebook.py NOTEBOOK

It needs nbclient and ipykernel, and leaves the notebook as it is. Pictures go to `figures/`.
"""

import asyncio
import json
import logging
import os
import re
import shutil
import sys
import tempfile
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

if TYPE_CHECKING:
    from .notebook_outputs import LINE, Transcript
else:
    from notebook_outputs import LINE, Transcript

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

    def write(self, cells: list[Any]) -> None:
        Transcript(self.figures, self.mark, self.first_lines).write(cells)


class Client(NotebookClient):
    """Stops a notebook that prints without end."""

    order: Order

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        sizes = cell.metadata.setdefault("sizes", {"stdout": 0, "stderr": 0})
        if msg["msg_type"] == "clear_output":
            sizes.update(stdout=0, stderr=0)
        output = super().process_message(msg, cell, cell_index)
        if output and output.output_type == "stream":
            sizes[output.name] += len(LINE.sub("", output.text))
            if sizes[output.name] > self.order.most_output:
                self.order.write(self.nb.cells)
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
    order.write(notebook.cells)
    sys.exit(failure or 0)


if __name__ == "__main__":
    main()
