"""Google Benchmark, as JSON, CSV or its table. Our statistics are of real time for one iteration."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from proofpress.values.benchmarks.measured import (
    NAME,
    TIME,
    Benchmark,
    metric,
    printed,
    quantity,
    summary,
)
from proofpress.values.benchmarks.saved import Node
from proofpress.values.data import Text
from proofpress.values.grammar import NUMBER
from proofpress.values.grid import Cell
from proofpress.values.units import Unit

_AGGREGATES = {"mean": "mean", "median": "median", "stddev": "stdev", "min": "min", "max": "max"}
_NO_COUNTERS = {
    *"family_index per_family_instance_index repetitions repetition_index threads".split(),
    *"iterations real_time cpu_time".split(),
}
_RATES = {"bytes_per_second": Unit.parse("B/s"), "items_per_second": Unit.parse("items/s")}
_HEADER = re.compile(r"Benchmark +Time +CPU +Iterations\b.*")
_ROW = re.compile(rf"(?P<name>{NAME}) ++(?P<real>{TIME}) +(?P<cpu>{TIME}) +(?P<count>\d+)(?: .*)?")
_FAILED = re.compile(rf"(?P<name>{NAME}) ++(?:ERROR OCCURRED|SKIPPED): '(?P<why>.*)'")
_CSV_HEADER = "name,iterations,real_time,cpu_time,time_unit,"
_NAMED_ARGUMENT = re.compile(r"/(?P<key>[^\W\d]\w*):(?P<value>-?\d+)(?=/|$)")
_SETTINGS = ("iterations", "repeats", "min_time", "min_warmup_time")


@dataclass
class _Report:
    """One line of its table: a repetition, an aggregate of repetitions, or a failure."""

    name: str
    line: int
    real: Cell | None = None
    cpu: Cell | None = None
    aggregate: str = ""
    count: str = ""  # of iterations; for an aggregate, of repetitions
    details: dict[str, Cell] = field(default_factory=dict)


def from_json(root: Node) -> Iterator[Benchmark]:
    reports = []
    for entry in root["benchmarks"]:
        if not entry["name"].text or not (entry["time_unit"] and entry["real_time"]):
            continue  # a fit of complexity, or another tool's file
        report = _Report((entry["run_name"] or entry["name"]).text, entry["name"].line)
        if why := entry["error_message"] or entry["skip_message"]:
            report.details["error"] = why.cell()
        else:
            report.aggregate = entry["aggregate_name"].text
            unit = entry["time_unit"].text
            report.real, report.cpu = entry["real_time"].cell(unit), entry["cpu_time"].cell(unit)
            report.details = entry.cells({"label": "label"}) | {
                key: metric(node.cell(), _RATES.get(key, Unit()))
                for key, node in entry.items()
                if isinstance(node.data, bytes) and key not in _NO_COUNTERS
            }
        reports.append(report)
    return _gathered(reports)


def from_output(lines: Sequence[str]) -> Iterator[Benchmark]:
    for start, line in enumerate(lines):
        if line.startswith(_CSV_HEADER):
            yield from _gathered(_with_aggregates(list(_csv_reports(lines, start))))
        elif _HEADER.fullmatch(line):
            yield from _gathered(_with_aggregates(list(_table_reports(lines, start))))


def _table_reports(lines: Sequence[str], start: int) -> Iterator[_Report]:
    """Counters are left out: their `k` and `M` are powers of 1000 or of 1024, unmarked."""
    for index in range(start + 1, len(lines)):
        if _HEADER.fullmatch(lines[index]):
            return
        if failed := _FAILED.fullmatch(lines[index]):
            yield _Report(
                failed["name"], index, details={"error": Cell(Text(failed["why"]), index)}
            )
        elif row := _ROW.fullmatch(lines[index]):
            real, cpu = printed(row["real"], index), printed(row["cpu"], index)
            yield _Report(row["name"], index, real, cpu, count=row["count"])


def _csv_reports(lines: Sequence[str], start: int) -> Iterator[_Report]:
    reader = csv.DictReader(lines[start:])
    for row in reader:
        line, unit = start + reader.line_num - 1, row["time_unit"]
        times = [row["real_time"] or "", row["cpu_time"] or ""]
        if row["iterations"] == "iterations":
            return
        if why := row.get("error_message"):
            yield _Report(row["name"], line, details={"error": Cell(Text(why), line)})
        elif unit in ("ns", "us", "ms", "s") and all(re.fullmatch(NUMBER, t) for t in times):
            real, cpu = (Cell(quantity(time, unit), line) for time in times)
            yield _Report(row["name"], line, real, cpu, count=row["iterations"])


def _with_aggregates(reports: list[_Report]) -> list[_Report]:
    """Only its name marks an aggregate here, and a benchmark's own may end in `_mean` too."""
    base = count = ""
    for place, report in enumerate(reports):
        stem = report.name.removesuffix("_mean")
        following = [other.name for other in reports[place + 1 : place + 3]]
        if stem != report.name and following == [f"{stem}_median", f"{stem}_stddev"]:
            base, count = stem, report.count
        if base and report.name.startswith(f"{base}_") and report.count == count:
            report.name, report.aggregate = base, report.name[len(base) + 1 :]
        else:
            base = ""
    return reports


def _gathered(reports: Iterable[_Report]) -> Iterator[Benchmark]:
    by_name: dict[str, list[_Report]] = {}
    for report in reports:
        by_name.setdefault(report.name, []).append(report)
    for name, own in by_name.items():
        benchmark = Benchmark(name, own[0].line)
        repetitions = [report for report in own if report.real and not report.aggregate]
        benchmark.measures = summary([report.real for report in repetitions if report.real])
        if cpu := summary([report.cpu for report in repetitions if report.cpu]):
            benchmark.measures["cpu"] = cpu["mean"]
        if len(repetitions) == 1:
            benchmark.details |= repetitions[0].details
        for report in own:
            if report.real and report.aggregate in _AGGREGATES:
                benchmark.measures[_AGGREGATES[report.aggregate]] = report.real
            if report.cpu and report.aggregate == "mean":
                benchmark.measures["cpu"] = report.cpu
            if report.aggregate == "mean" or "error" in report.details:
                benchmark.details |= report.details
        for found in _NAMED_ARGUMENT.finditer(name):
            if found["key"] not in _SETTINGS:
                benchmark.parameters[found["key"]] = Cell(quantity(found["value"], ""), own[0].line)
        yield benchmark
