"""Tells which tool wrote some text, and has it read."""

import re
from collections.abc import Iterator
from contextlib import suppress

from proofpress.errors import ProofpressError
from proofpress.values.benchmarks import criterion, go, google, hyperfine, pyperf, pytest_benchmark
from proofpress.values.benchmarks.measured import Benchmark, grid_of
from proofpress.values.benchmarks.saved import Node
from proofpress.values.grid import Grid
from proofpress.values.json_files import DECODER, JsonFile

LONGEST_LINE = 2000  # characters; no tool prints a result on a longer one
_TOOLS = (pytest_benchmark, pyperf, hyperfine, google, go, criterion)
_STARTS_JSON = re.compile(r"^\{(?=\s*\")", re.MULTILINE)


def read_benchmarks(text: str, name: str = "") -> Grid:
    """`name` is for Criterion's file, which does not say whose it is."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    lines = [line if len(line) <= LONGEST_LINE else "" for line in text.split("\n")]
    found = list(_from_json(text, name)) or [b for tool in _TOOLS for b in tool.from_output(lines)]
    if found:
        return grid_of(found)
    if _STARTS_JSON.match(text.lstrip()):
        JsonFile(text, is_a_list=False)  # which says where, if it is broken
    raise ProofpressError(
        "it holds no results of pytest-benchmark, pyperf, hyperfine, Google Benchmark, "
        "`go test -bench` or Criterion. Check that a benchmark ran; "
        "for another tool, use p.file or p.grid."
    )


def _from_json(text: str, name: str) -> Iterator[Benchmark]:
    """From all of the text as JSON, or else from the first document among its lines."""
    start = _STARTS_JSON.search(text)
    if start is None:
        return
    file = None
    with suppress(ProofpressError):
        file = JsonFile(text[start.start() :], is_a_list=False)
    with suppress(ProofpressError, ValueError, RecursionError):
        file = file or JsonFile(
            text[start.start() : DECODER.raw_decode(text, start.start())[1]], is_a_list=False
        )
    if file is None:
        return
    root = Node(file, file.root, first_line=text.count("\n", 0, start.start()))
    if criterion.is_estimates(root):
        yield from criterion.from_estimates(root, name or "estimates")
    yield from go.from_json(root)
    for document in list(root) or [root]:
        for tool in (pytest_benchmark, pyperf, hyperfine, google):
            yield from tool.from_json(document)
