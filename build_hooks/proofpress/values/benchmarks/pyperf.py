"""pyperf: its file holds values and no statistics, so those are worked out as pyperf does."""

import re
from collections.abc import Iterator, Sequence

from proofpress.errors import ProofpressError
from proofpress.values.benchmarks.measured import TIME, Benchmark, printed, quantity, summary
from proofpress.values.benchmarks.saved import Node
from proofpress.values.grid import Cell

_UNITS = {"second": "s", "byte": "B", "integer": ""}
_VALUE = rf"{TIME}|[\d.]+(?: (?:bytes?|[KM]iB))?"
_MEAN = re.compile(
    rf"(?:(?P<name>.+): )?Mean \+- std dev: (?P<mean>{_VALUE}) \+- (?P<stdev>{_VALUE})"
)
# What `pyperf stats` prints around the mean, by distance from it.
_AROUND = {
    -2: re.compile(rf"Minimum: +(?P<min>{_VALUE})"),
    -1: re.compile(rf"Median \+- MAD: +(?P<median>{_VALUE}) \+- .*"),
    1: re.compile(rf"Maximum: +(?P<max>{_VALUE})"),
}


def from_json(root: Node) -> Iterator[Benchmark]:
    for entry in root["benchmarks"]:
        # Warmups have a key of their own, and a calibration run has only those.
        values = [value for run in entry["runs"] for value in run["values"]]
        name, unit = (entry["metadata"][key] or root["metadata"][key] for key in ("name", "unit"))
        if not values or not name.text:
            continue
        if (unit.text or "second") not in _UNITS:
            raise ProofpressError(
                f"{name.text!r} is in the unit {unit.text!r}, which pyperf does not define. "
                "Cite its values with p.file."
            )
        samples = [value.cell(_UNITS[unit.text or "second"]) for value in values]
        count = Cell(quantity(str(len(samples)), ""), samples[0].line)
        yield Benchmark(name.text, name.line, summary(samples), {"samples": count})


def from_output(lines: Sequence[str]) -> Iterator[Benchmark]:
    heading: tuple[str, int] | None = None
    for index, line in enumerate(lines):
        if index and line and line == "-" * len(lines[index - 1]):
            heading = (lines[index - 1], index - 1)
        if "Mean +- std dev: " not in line or not (found := _MEAN.fullmatch(line.rstrip())):
            continue
        name, at = (found["name"], index) if found["name"] else heading or ("timeit", index)
        benchmark = Benchmark(name, at, {k: printed(found[k], index) for k in ("mean", "stdev")})
        for distance, pattern in _AROUND.items():
            place = index + distance
            if 0 <= place < len(lines) and (near := pattern.fullmatch(lines[place])):
                benchmark.measures |= {k: printed(v, place) for k, v in near.groupdict().items()}
        heading = None
        yield benchmark
