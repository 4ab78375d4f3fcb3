"""pytest-benchmark: `--benchmark-json`, in seconds for one call, and the tables that it prints."""

import re
from collections.abc import Iterator, Sequence

from proofpress.values.benchmarks.measured import NAME, Benchmark, quantity
from proofpress.values.benchmarks.saved import Node
from proofpress.values.data import Number, Text
from proofpress.values.grid import Cell

_STATISTICS = {"mean": "mean", "stdev": "stddev", "median": "median", "min": "min", "max": "max"}
_TITLE = re.compile(r"-* ?benchmark(?: ['\"](?P<group>.*)['\"])?: \d+ tests ?-*")
_HEADER = re.compile(r"Name \(time in (?P<unit>[num]?s)\)(?P<columns>.*)")
_CELL = r" ++([\d,.;]++|inf|nan)(?: \([>\w.]+\))?"  # with its ratio to the best


def from_json(root: Node) -> Iterator[Benchmark]:
    for entry in root["benchmarks"]:
        if entry["stats"] and entry["name"].text:
            benchmark = Benchmark(
                entry["name"].text,
                entry["name"].line,
                entry["stats"].cells(_STATISTICS, "s"),
                entry.cells({"group": "group"}) | entry["stats"].cells({"rounds": "rounds"}),
                {
                    key: node.cell()
                    for key, node in (*entry["extra_info"].items(), *entry["params"].items())
                    if node
                },
                entry["fullname"].text,
            )
            yield _without_false_stdev(benchmark)


def from_output(lines: Sequence[str]) -> Iterator[Benchmark]:
    for index, line in enumerate(lines):
        if header := _HEADER.fullmatch(line):
            title = _TITLE.fullmatch(lines[index - 1].strip())
            group = title and title["group"]
            details = {"group": Cell(Text(group), index - 1)} if group else {}
            table = _table(lines, index, header, details)
            # It sorts them by time, so their order would differ from one run to the next.
            yield from sorted(table, key=_by_name)


def _by_name(benchmark: Benchmark) -> list[tuple[int, str]]:
    parts = re.split(r"(\d+)", benchmark.name)
    return [(len(part) if place % 2 else 0, part) for place, part in enumerate(parts)]


def _table(
    lines: Sequence[str], start: int, header: re.Match[str], details: dict[str, Cell]
) -> Iterator[Benchmark]:
    columns = re.sub(r"\(\S*\)", "", header["columns"]).lower().split()
    pattern = re.compile(rf"({NAME}){_CELL * len(columns)} *")
    for index in range(start + 2, len(lines)):
        if not (row := pattern.fullmatch(lines[index])):
            return
        cells = dict(zip(columns, row.groups()[1:], strict=True))
        benchmark = Benchmark(row[1], index, details=dict(details))
        for ours, theirs in _STATISTICS.items():
            if cells.get(theirs, "")[:1].isdigit():
                benchmark.measures[ours] = Cell(quantity(cells[theirs], header["unit"]), index)
        if "rounds" in cells:
            benchmark.details["rounds"] = Cell(quantity(cells["rounds"], ""), index)
        yield _without_false_stdev(benchmark)


def _without_false_stdev(benchmark: Benchmark) -> Benchmark:
    """It reports 0 for a single round, which has no deviation."""
    count = benchmark.details.get("rounds") or benchmark.measures.get("stdev")
    none = 1 if "rounds" in benchmark.details else 0
    if count and isinstance(count.datum, Number) and count.datum.amount == none:
        benchmark.measures.pop("stdev", None)
    return benchmark
