"""One benchmark's statistics as a row, in a unit that reads well."""

import re
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal
from fractions import Fraction

from proofpress.values.data import NO_UNIT, Datum, Number, Text
from proofpress.values.grammar import NUMBER, exact
from proofpress.values.grid import Cell, Grid
from proofpress.values.units import Unit

STATISTICS = ("mean", "stdev", "median", "min", "max")
NAME = r"\S(?:.*?\S)??"  # it ends in no space, so that a run of spaces is tried only once
TIME = rf"{NUMBER} ?(?:[pnuµμm]?s|sec)"

# Each unit, by its size in the smallest of its kind.
_TIMES = {"ns": 1, "µs": 10**3, "ms": 10**6, "s": 10**9}
_SIZES = {"B": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30}
_SIZE_OF: dict[str, Fraction | int] = {"ps": Fraction(1, 1000), **_TIMES, **_SIZES}
_SPELLINGS = {"us": "µs", "μs": "µs", "sec": "s", "byte": "B", "bytes": "B"}
_MOST_DIGITS_KEPT = 4  # of a printed number; one with more is shown rounded
_PRECISE = Context(prec=30)


def quantity(digits: str, unit: str) -> Number:
    return Number(exact(digits), Unit.parse(_SPELLINGS.get(unit, unit)), digits)


def printed(text: str, line: int) -> Cell:
    """From digits and a unit, such as a match of `TIME`."""
    digits = re.match(NUMBER, text)
    assert digits
    return Cell(quantity(digits[0], text[digits.end() :].strip()), line)


@dataclass
class Benchmark:
    """What a tool says of one benchmark. What it does not say is absent."""

    name: str
    line: int
    measures: dict[str, Cell] = field(default_factory=dict)  # the statistics, and their like
    details: dict[str, Cell] = field(default_factory=dict)  # counts, groups and other metrics
    parameters: dict[str, Cell] = field(default_factory=dict)
    full_name: str = ""  # for when another has the same name


def summary(samples: Sequence[Cell]) -> dict[str, Cell]:
    """The statistics of samples in one unit. A single sample is only a mean."""
    numbers = [cell.datum for cell in samples if isinstance(cell.datum, Number)]
    if len(samples) < 2 or len(numbers) < len(samples):
        return {"mean": samples[0]} if len(samples) == 1 else {}
    unit = numbers[0].unit
    amounts = [_in_unit(number, str(unit)).amount for number in numbers]
    variance = statistics.variance(amounts)
    stdev = _PRECISE.divide(Decimal(variance.numerator), Decimal(variance.denominator))
    found = {
        "mean": statistics.mean(amounts),
        "stdev": Fraction(stdev.sqrt(_PRECISE)),
        "median": statistics.median(amounts),
    }
    return {
        **{key: Cell(Number(amount, unit), samples[0].line) for key, amount in found.items()},
        "min": samples[amounts.index(min(amounts))],
        "max": samples[amounts.index(max(amounts))],
    }


def grid_of(benchmarks: Iterable[Benchmark]) -> Grid:
    found = list(benchmarks)
    uses = Counter(benchmark.name for benchmark in found)
    own = {"name", *STATISTICS, *(key for b in found for key in (*b.measures, *b.details))}
    rows = [
        {
            "name": Cell(Text(b.full_name if uses[b.name] > 1 and b.full_name else b.name), b.line),
            **_readable(b.measures),
            **{f"param_{key}" if key in own else key: cell for key, cell in b.parameters.items()},
            **b.details,
        }
        for b in found
    ]
    present = dict.fromkeys(key for row in rows for key in row)
    first = [key for key in ("name", *STATISTICS) if key in present]
    return Grid([*first, *(key for key in present if key not in first)], rows)


def _readable(measures: Mapping[str, Cell]) -> dict[str, Cell]:
    """All in the unit that suits the mean, which gets its spread."""
    numbers = {key: c.datum for key, c in measures.items() if isinstance(c.datum, Number)}
    lead = numbers.get("mean") or numbers.get("median")
    unit = _suitable_unit(lead) if lead else ""
    shown: dict[str, Datum] = {key: _short(_in_unit(n, unit)) for key, n in numbers.items()}
    mean, stdev = shown.get("mean"), shown.get("stdev")
    if isinstance(mean, Number) and isinstance(stdev, Number) and stdev.unit == mean.unit:
        shown["mean"] = replace(mean, spread=stdev)
    return {key: Cell(shown.get(key, cell.datum), cell.line) for key, cell in measures.items()}


def _suitable_unit(number: Number) -> str:
    if str(number.unit) not in _SIZE_OF:
        return ""
    units = _SIZES if str(number.unit) in _SIZES else _TIMES
    size = abs(number.amount) * _SIZE_OF[str(number.unit)]
    fitting = [unit for unit, unit_size in units.items() if unit_size <= size]
    return fitting[-1] if fitting else next(iter(units)) if size else str(number.unit)


def _in_unit(number: Number, unit: str) -> Number:
    own = str(number.unit)
    if own == unit or own not in _SIZE_OF or unit not in _SIZE_OF:
        return number
    return Number(number.amount * _SIZE_OF[own] / _SIZE_OF[unit], Unit.parse(unit))


def _short(number: Number) -> Number:
    """It keeps its exact amount, and its printed digits if they are few."""
    digits = number.printed.replace(".", "").replace(",", "").lstrip("0")
    is_short = len(digits) <= _MOST_DIGITS_KEPT and "e" not in digits.lower()
    return number if is_short else replace(number, printed="")


def metric(cell: Cell, unit: Unit = NO_UNIT) -> Cell:
    """A further number of a benchmark, which is shown rounded if it is long."""
    if not isinstance(cell.datum, Number):
        return cell
    return Cell(_short(replace(cell.datum, unit=unit or cell.datum.unit)), cell.line)
