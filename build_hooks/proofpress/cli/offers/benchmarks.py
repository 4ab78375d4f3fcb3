"""Offers the results of a benchmark tool."""

from collections.abc import Iterator

from proofpress.cli.offers.offer import Offer, counted, glimpse, quoted
from proofpress.values.data import written
from proofpress.values.row_set import RowSet

_MOST_BENCHMARKS = 50


def offers_of_benchmarks(title: str, rows: RowSet, expression: str) -> Iterator[Offer]:
    shown = [it for it in ("name", "mean", "stdev", "median", "min") if it in rows.columns]
    table = f"{expression}.table([{', '.join(map(quoted, shown))}])"
    yield Offer(title, f"({counted(len(rows), 'benchmark')})", table)
    for place, name in enumerate(rows.data("name")[:_MOST_BENCHMARKS]):
        key = quoted(written(name)) if len(rows.matching("name", name)) == 1 else place
        column = next((it for it in shown[1:] if rows.data(it)[place] is not None), None)
        if column:
            cell = f"{expression}[{key}][{quoted(column)}]"
            yield Offer(f"  {glimpse(name)}", glimpse(rows.data(column)[place]), cell)
    if (more := len(rows) - _MOST_BENCHMARKS) > 0:
        yield Offer("", f"It has {more:,} more benchmarks, which can be cited in the same way.")
