"""Criterion: a benchmark's `estimates.json`, in nanoseconds for one iteration, and what it prints."""

import re
from collections.abc import Iterator, Sequence

from proofpress.values.benchmarks.measured import NAME, TIME, Benchmark, printed
from proofpress.values.benchmarks.saved import Node

_ESTIMATES = {"mean": "mean", "stdev": "std_dev", "median": "median", "slope": "slope"}
# The middle is the slope of time over iterations, or the mean; the ends are its confidence interval.
_TIME = re.compile(
    rf"(?P<name>{NAME}|) *+time: +\[(?P<ci_low>{TIME}) (?P<mean>{TIME}) (?P<ci_high>{TIME})\] *"
)
# With `--output-format bencher`. Rust's own harness prints the same, with a range after the +/-.
_BENCHER = re.compile(
    rf"test (?P<name>{NAME}) ++\.\.\. bench: +(?P<median>[\d,.]+ ns)/iter \(\+/- .*\)"
)


def is_estimates(root: Node) -> bool:
    """Unlike `change/estimates.json`, whose numbers are relative changes."""
    return bool(root["mean"]["point_estimate"] and root["std_dev"]["point_estimate"])


def from_estimates(root: Node, name: str) -> Iterator[Benchmark]:
    points = {ours: root[theirs]["point_estimate"] for ours, theirs in _ESTIMATES.items()}
    ends = root["mean"]["confidence_interval"].cells(
        {"ci_low": "lower_bound", "ci_high": "upper_bound"}, "ns"
    )
    measures = {key: point.cell("ns") for key, point in points.items() if point}
    yield Benchmark(name, root.line, measures | ends)


def from_output(lines: Sequence[str]) -> Iterator[Benchmark]:
    for index, line in enumerate(lines):
        if "time: " in line and (found := _TIME.fullmatch(line)):
            at = index if found["name"] else index - 1  # a long name has a line of its own
            times = {key: printed(found[key], index) for key in ("mean", "ci_low", "ci_high")}
            yield Benchmark(found["name"] or lines[max(at, 0)].strip(), max(at, 0), times)
        elif found := _BENCHER.fullmatch(line):
            yield Benchmark(found["name"], index, {"median": printed(found["median"], index)})
