"""Offers the files that a run saved: benchmarks, tables, and the values in JSON."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from proofpress.cli.offers.benchmarks import offers_of_benchmarks
from proofpress.cli.offers.offer import Offer, glimpse, offers_of_rows, quoted
from proofpress.errors import ProofpressError
from proofpress.records.record import Run
from proofpress.values.benchmark_sources import ESTIMATES, Benchmarks, CriterionFolder
from proofpress.values.data import NotFinite
from proofpress.values.json_rows import JsonPath
from proofpress.values.reading import datum_of
from proofpress.values.rows import row_set_of
from proofpress.values.sources import InJsonFile, saved_file

_MOST_FILES = 20
_MOST_OF_A_FILE = 20  # offers
_DEEPEST = 6  # levels of JSON
_DATA = (".json", ".jsonl", ".ndjson", ".jsonlines", ".csv", ".tsv", ".tab")


def criterion_folder(run: Run) -> str:
    """The folder, with its slash, that holds all of Criterion's results; or nothing."""
    benchmarks = [name.removesuffix(ESTIMATES) for name in run.files if name.endswith(ESTIMATES)]
    if not benchmarks:
        return ""
    before, word, _ = benchmarks[0].partition("criterion/")
    if word and all(name.startswith(before + word) for name in benchmarks):
        return before + word
    common = posixpath.commonpath(benchmarks)
    return common and common + "/"


def offers_of_files(run: Run) -> Iterator[Offer]:
    if folder := criterion_folder(run):
        with suppress(ProofpressError):
            name = folder.removesuffix("/")
            rows = CriterionFolder("", name).row_set({"": run})
            yield from offers_of_benchmarks(name, rows, f"p.benchmarks({quoted(name)})")
    others = [name for name in run.files if not (folder and name.startswith(folder))]
    names = [name for name in others if name.lower().endswith((*_DATA, ".txt", ".log", ".out"))]
    for name in names[:_MOST_FILES]:
        try:
            yield from list(_offers_of_file(run, name))
        except ProofpressError as error:
            yield Offer("", f"A saved file cannot be cited. {error}")
    if (more := len(names) - _MOST_FILES) > 0:
        yield Offer("", f"It saved {more:,} more files, which can be cited in the same way.")


def _offers_of_file(run: Run, name: str) -> Iterator[Offer]:
    runs = {"": run}
    with suppress(ProofpressError):
        rows = Benchmarks("", name).row_set(runs)
        yield from offers_of_benchmarks(name, rows, f"p.benchmarks({quoted(name)})")
        return
    if not name.lower().endswith(_DATA):
        return
    file = saved_file("", name, run)
    if isinstance(file, InJsonFile):
        found = list(islice(_offers_in_json(run, name, file.root(runs), ()), _MOST_OF_A_FILE + 1))
        yield from found[:_MOST_OF_A_FILE]
        if len(found) > _MOST_OF_A_FILE:
            yield Offer("", f"{name} has more values, which can be cited in the same way.")
    elif len(rows := row_set_of(file, runs)):
        yield from offers_of_rows(name, rows, f"p.file({quoted(name)})")


def _offers_in_json(run: Run, file: str, data: Any, path: JsonPath) -> Iterator[Offer]:
    expression = f"p.file({quoted(file)})" + "".join(f"[{quoted(step)}]" for step in path)
    name = f"{file} {'.'.join(map(str, path))}".strip()
    if isinstance(data, dict):
        for key, item in data.items() if len(path) < _DEEPEST else ():
            yield from _offers_in_json(run, file, item, (*path, key))
    elif isinstance(data, list):
        if data and all(isinstance(item, dict) and item for item in data):
            rows = row_set_of(InJsonFile("", file, path), {"": run})
            yield from offers_of_rows(name, rows, expression)
        elif data and len(path) < _DEEPEST:
            yield from _offers_in_json(run, file, data[0], (*path, 0))
    elif data is not None and not isinstance(data, NotFinite):
        yield Offer(name, glimpse(datum_of(data)), expression)
