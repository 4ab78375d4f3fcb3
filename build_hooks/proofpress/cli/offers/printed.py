"""Offers what a run printed: labels, tables, benchmarks, lines of JSON, and labels in its log."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from proofpress.cli.offers.benchmarks import offers_of_benchmarks
from proofpress.cli.offers.offer import Offer, glimpse, offers_of_rows, quoted
from proofpress.errors import ProofpressError
from proofpress.records.record import Run
from proofpress.values.benchmark_sources import Benchmarks
from proofpress.values.data import NotFinite, Text
from proofpress.values.grid import Grid
from proofpress.values.guessing import MOST_LINES_GUESSED, guess_labels
from proofpress.values.labels import Match, find_all
from proofpress.values.logs import logged
from proofpress.values.sources import JsonLines, PrintedGrid
from proofpress.values.tables import all_tables
from proofpress.values.tables.finding import tables_with
from proofpress.values.tables.printed import PrintedTable

_MOST_TABLES = 20
_PLAINLY_LABELLED = re.compile(r"[^\W\d][^:=/]*[:=] *[-+]?\.?\d")
_NEXT_KEY = re.compile(r"(?<=[)\]])[,;]?\s+[^\W\d][\w.]*[=:]")  # after a shape or a list


class Printed:
    """A run's output, with each line given to a benchmark, a table, JSON or a label."""

    def __init__(self, run: Run) -> None:
        self._run, self._runs = run, {"": run}
        self._of_benchmarks = self._lines_of(Benchmarks("", ""))
        self._of_json = self._lines_of(JsonLines("", ""))
        self._all_tables = all_tables([line.text for line in run.lines])
        self._tables = [
            table
            for table in self._all_tables
            if self._of_benchmarks.isdisjoint(table.lines) and self._of_json.isdisjoint(table.lines)
        ]

    def labels(self) -> list[tuple[str, str, list[Match]]]:
        """Each as it is printed, as it is cited, and its matches."""
        taken = self._of_benchmarks | self._of_json
        for table in self._all_tables:
            if not table.plain:
                taken |= set(table.lines)
            elif not table.doubt:  # the rows of two bare columns are labels just as well
                taken |= set(table.lines[: 1 if len(table.columns) == 2 else None])
        if self._of_benchmarks:  # their tools also print progress, legends and advice
            lines = enumerate(self._run.lines)
            taken |= {at for at, line in lines if not _PLAINLY_LABELLED.match(line.text)}
        return list(_labels(self._run, self._run, taken, "output"))

    def offers(self) -> Iterator[Offer]:
        for guess, label, found in self.labels():
            yield _offer_of_label(guess, label, found, "p")
        for guess, label, found in _labels(logged(self._run)[0], self._run, (), "stderr"):
            if not isinstance(found[-1].value, Text):  # or each warning would be a label
                yield _offer_of_label(guess, label, found, "p.stderr")
        if self._of_benchmarks:
            rows = Benchmarks("", "").row_set(self._runs)
            yield from offers_of_benchmarks("(its benchmarks)", rows, "p.benchmarks()")
        if self._of_json and not self._of_benchmarks:
            rows = JsonLines("", "").row_set(self._runs)
            yield from offers_of_rows("(its lines of JSON)", rows, "p.all()")
        for table in self._tables[:_MOST_TABLES]:
            yield from self._offers_of_table(table)
        if (more := len(self._tables) - _MOST_TABLES) > 0:
            yield Offer("", f"It printed {more:,} more tables, which can be cited in the same way.")

    def _lines_of(self, source: Benchmarks | JsonLines) -> set[int]:
        grid = Grid([], [])
        with suppress(ProofpressError):
            grid = source.grid(self._runs)
        return {cell.line for row in grid.rows for cell in row.values()}

    def _offers_of_table(self, table: PrintedTable) -> Iterator[Offer]:
        name = f"table at line {table.lines.start + 1}"
        if table.doubt:
            if not table.plain or len(table.columns) > 2:
                yield Offer("", f"The {name} of the output cannot be read: {table.doubt}")
            return
        if not table.rows or not any(table.columns):
            return
        column = min(
            filter(None, [*table.columns[1:], table.columns[0]]),
            key=lambda it: len(tables_with(self._all_tables, [it])),
        )
        alike = tables_with(self._all_tables, [column])
        index = None if len(alike) == 1 else [it is table for it in alike].index(True)
        expression = f"p.grid({quoted(column)}{'' if index is None else f', index={index}'})"
        rows = PrintedGrid("", "", (column,), index).row_set(self._runs)
        yield from offers_of_rows(name, rows, expression)
        if rows.left_out:
            yield Offer("", f"Only named rows can be cited where {rows.left_out}")


def _labels(
    view: Run, run: Run, taken: Collection[int], stream: str
) -> Iterator[tuple[str, str, list[Match]]]:
    lines = enumerate(view.lines[:MOST_LINES_GUESSED])
    for guess in guess_labels(Run(tuple(line for at, line in lines if at not in taken), 0)):
        with suppress(ProofpressError):
            yield guess, *_narrowed(run, guess, stream)


def _offer_of_label(guess: str, label: str, found: list[Match], owner: str) -> Offer:
    datum, expression = found[-1].value, f"{owner}[{quoted(label)}]"
    shown = glimpse(datum)
    if len(found) > 1:
        expression, shown = f"{owner}.all({quoted(label)})[-1]", f"{shown} (last of {len(found)})"
    elif isinstance(datum, list | dict) and datum:
        expression = f"p.table({quoted(label)})" if owner == "p" else f"{expression}.table()"
    return Offer(guess, shown, expression + ".text" * isinstance(datum, NotFinite))


def _narrowed(run: Run, label: str, stream: str) -> tuple[str, list[Match]]:
    """The label with its matches, or a pattern for it where its text runs on into the next key."""
    found = find_all(run, label, stream)
    last = found[-1]
    if isinstance(last.value, Text) and (following := _NEXT_KEY.search(last.rest)):
        separator = last.text[: last.start].rpartition(label.split()[-1])[2]
        pattern = f"{label}{separator}{{}}{following[0]}"
        with suppress(ProofpressError):
            if len(narrowed := find_all(run, pattern, stream)) == len(found):
                return pattern, narrowed
    return label, found
