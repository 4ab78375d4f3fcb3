"""`go test -bench`, with or without `-json`. A result is a mean; `-count` gives several of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from proofpress.values.benchmarks.measured import Benchmark, metric, quantity, summary
from proofpress.values.benchmarks.saved import Node
from proofpress.values.data import Text
from proofpress.values.grammar import NUMBER
from proofpress.values.grid import Cell

_NAME = re.compile(r"(?P<name>Benchmark(?![a-z])\S*) *\t")
# A benchmark that prints comes between its name and its result.
_RESULT = re.compile(rf"(?:^|\t) *\d+(?P<metrics>(?:\t *{NUMBER} \S+)+)\s*$")
_PROCS = re.compile(r"-(\d+)$")
_PARAMETER = re.compile(r"/(?P<key>[^/=]+)=(?P<value>[^/]*)")


class _Result(NamedTuple):
    """One line of results."""

    name_line: int
    metrics: dict[str, Cell]


def from_json(root: Node) -> Iterator[Benchmark]:
    """Its events hold the output in pieces, each of which is no more than a line."""
    lines: list[tuple[str, int]] = []
    unfinished: dict[str, tuple[str, int]] = {}
    for event in root:
        package = event["Package"].text
        start, start_line = unfinished.pop(package, ("", 0))
        text = start + event["Output"].text
        if text.endswith("\n"):
            lines += [(f"pkg: {package}", 0), (start, start_line)]
            lines.append(
                (text.removeprefix(start if _NAME.fullmatch(start) else "")[:-1], event.line)
            )
        elif text:
            unfinished[package] = text, event.line
    return _benchmarks(lines)


def from_output(lines: Sequence[str]) -> Iterator[Benchmark]:
    return _benchmarks((line, index) for index, line in enumerate(lines))


def _results(lines: Iterable[tuple[str, int]]) -> dict[tuple[str, str], list[_Result]]:
    """By package and name."""
    results: dict[tuple[str, str], list[_Result]] = {}
    package, name, name_line = "", "", 0
    for line, index in lines:
        if line.startswith("pkg: "):
            package = line.removeprefix("pkg: ")
        elif named := _NAME.match(line):
            name, name_line = named["name"], index
        if name and (found := _RESULT.search(line)):
            pairs = (pair.split() for pair in found["metrics"].split("\t")[1:])
            metrics = {
                unit: Cell(quantity(digits, "ns" if unit == "ns/op" else unit), index)
                for digits, unit in pairs
            }
            results.setdefault((package, name), []).append(_Result(name_line, metrics))
            name = ""
    return results


def _benchmarks(lines: Iterable[tuple[str, int]]) -> Iterator[Benchmark]:
    results = _results(lines)
    endings = {name: found[1] if (found := _PROCS.search(name)) else "" for _, name in results}
    # The `-8` is GOMAXPROCS, and is left off when that is 1. A part such as `sha-256` looks alike.
    is_shared = len(set(endings.values())) == 1
    procs = {end for name, end in endings.items() if end and (is_shared or "/" not in name)}
    for (package, name), own in results.items():
        line, ending = own[0].name_line, endings[name]
        bare = name.removesuffix(f"-{ending}") if ending in procs else name
        shown = bare if is_shared else name
        benchmark = Benchmark(shown, line, full_name=f"{package}.{shown}")
        for unit in dict.fromkeys(unit for result in own for unit in result.metrics):
            statistics = summary([result.metrics[unit] for result in own if unit in result.metrics])
            if unit == "ns/op":
                benchmark.measures = statistics
            else:
                benchmark.details[unit] = metric(statistics["mean"])
        if procs:
            benchmark.details["procs"] = Cell(quantity(ending if bare != name else "1", ""), line)
        for part in _PARAMETER.finditer(bare):
            value = part["value"]
            datum = quantity(value, "") if re.fullmatch(NUMBER, value) else Text(value)
            benchmark.parameters[part["key"]] = Cell(datum, line)
        yield benchmark
