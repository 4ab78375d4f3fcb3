"""hyperfine: `--export-json` and `--export-csv`, in seconds of wall time, and what it prints."""

import csv
import re
from collections.abc import Iterator, Sequence

from proofpress.values.benchmarks.measured import TIME, Benchmark, printed, quantity
from proofpress.values.benchmarks.saved import Node
from proofpress.values.data import Text
from proofpress.values.grammar import NUMBER
from proofpress.values.grid import Cell

_TIMES = {"mean": "mean", "stdev": "stddev"} | {
    key: key for key in ("median", "min", "max", "user", "system")
}
_CSV_HEADER = "command,mean,stddev,median,user,system,min,max"
_TITLE = re.compile(r"Benchmark #?\d+: (?P<name>.*)")
_TIME = re.compile(
    rf" +Time \((?:mean ± σ|abs ≡)\): +(?P<mean>{TIME})(?: ± +(?P<stdev>{TIME}))?"
    rf"(?: +\[User: (?P<user>{TIME}), System: (?P<system>{TIME})\])? *"
)
_RANGE = re.compile(
    rf" +Range \(min … max\): +(?P<min>{TIME}) … +(?P<max>{TIME}) +(?P<runs>\d+) runs *"
)


def from_json(root: Node) -> Iterator[Benchmark]:
    for entry in root["results"]:
        if entry["command"].text and entry["mean"]:
            name, runs = entry["command"], entry["times"]
            details = {"runs": Cell(quantity(str(len(list(runs))), ""), runs.line)} if runs else {}
            given = {key: _parameter(n.text, n.line) for key, n in entry["parameters"].items()}
            yield Benchmark(name.text, name.line, entry.cells(_TIMES, "s"), details, given)


def _parameter(text: str, line: int) -> Cell:
    """It saves them all as strings."""
    return Cell(quantity(text, "") if re.fullmatch(NUMBER, text) else Text(text), line)


def from_output(lines: Sequence[str]) -> Iterator[Benchmark]:
    if lines[0].startswith(_CSV_HEADER):
        yield from _from_csv(lines)
    benchmark = None
    for index, line in enumerate(lines):
        if title := _TITLE.fullmatch(line):
            benchmark = Benchmark(title["name"], index)
        elif benchmark and (time := _TIME.fullmatch(line)):
            benchmark.measures = {k: printed(v, index) for k, v in time.groupdict().items() if v}
            if index + 1 < len(lines) and (ends := _RANGE.fullmatch(lines[index + 1])):
                benchmark.measures |= {key: printed(ends[key], index + 1) for key in ("min", "max")}
                benchmark.details["runs"] = Cell(quantity(ends["runs"], ""), index + 1)
            yield benchmark
            benchmark = None


def _from_csv(lines: Sequence[str]) -> Iterator[Benchmark]:
    reader = csv.DictReader(line + "\n" for line in lines)
    for row in reader:
        line = reader.line_num - 1
        benchmark = Benchmark(row["command"], line)
        for ours, theirs in _TIMES.items():
            # Here the deviation of a single run is 0, where the JSON has null.
            if re.fullmatch(NUMBER, row[theirs] or "") and (ours, row[theirs]) != ("stdev", "0"):
                benchmark.measures[ours] = Cell(quantity(row[theirs], "s"), line)
        for key, text in row.items():
            if key and key.startswith("parameter_") and text:
                benchmark.parameters[key.removeprefix("parameter_")] = _parameter(text, line)
        yield benchmark
