"""The order of rows, and the best among them. Both look at every row."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from proofpress.authoring.sheet import Sheet
from proofpress.errors import ProofpressError
from proofpress.values import evidence, rounding
from proofpress.values.data import NotFinite, Number


def sort_keys(sheet: Sheet, sort: Any) -> list[tuple[str, bool]]:
    """Each column of `sort`, and whether it descends: `"-mean"` does."""
    keys = []
    for wanted in [] if sort is None else sort if isinstance(sort, list | tuple) else [sort]:
        name = sheet.draft.text(wanted)
        descends = name.startswith("-") and name not in sheet.keys
        keys.append((sheet.key(name[descends:], "sort"), descends))
    return keys


def ordered(sheet: Sheet, sort: Any) -> Sequence[int]:
    """Rows with nothing to compare come last, either way."""
    rows: Sequence[int] = range(len(sheet))
    for key, descends in reversed(sort_keys(sheet, sort)):
        ranks = _ranks(sheet, key)
        ranked = sorted((r for r in rows if r in ranks), key=ranks.__getitem__, reverse=descends)
        rows = ranked + [row for row in rows if row not in ranks]
    return rows


def _ranks(sheet: Sheet, key: str) -> dict[int, Any]:
    filled = [r for r in range(len(sheet)) if not isinstance(sheet.datum(r, key), NotFinite | None)]
    if 2 * len(sheet.numbers(key)) > len(filled):
        return {row: _rank(it.amount) for row, it in sheet.comparable(key, "sort").items()}
    return {row: _naturally(sheet.text(row, key)) for row in filled}


def _rank(amount: Fraction) -> tuple[float, Fraction]:
    """Floats compare far faster, and leave only ties to the exact amount."""
    try:
        return float(amount), amount
    except OverflowError:
        return float("inf" if amount > 0 else "-inf"), amount


def _naturally(text: str) -> list[tuple[int, str]]:
    """So that 3.9 comes before 3.10."""
    parts = re.split(r"(\d+)", text.casefold())
    return [(len(p.lstrip("0")), p.lstrip("0")) if n % 2 else (0, p) for n, p in enumerate(parts)]


def best_rows(sheet: Sheet, key: str, end: Any, among: Sequence[int]) -> tuple[set[int], bool]:
    """Those of `among` that are best or within its spread, and whether any is only within."""
    if end not in ("min", "max"):
        raise ProofpressError(f'best= takes "min" or "max" for {key!r}, not {end!r}.')
    numbers = sheet.comparable(key, "best")
    top = (min if end == "min" else max)(_rank(number.amount) for number in numbers.values())[1]
    winners = [row for row, number in numbers.items() if number.amount == top]
    lows, highs = zip(
        *(_extent(sheet, row, key, numbers[row]) for row in winners[:100]), strict=True
    )
    marked = set()
    for row in (row for row in among if row in numbers):
        low, high = _extent(sheet, row, key, numbers[row])
        if low <= max(highs) and min(lows) <= high:
            marked.add(row)
    return marked, bool(marked.difference(winners))


def _extent(sheet: Sheet, row: int, key: str, number: Number) -> tuple[Fraction, Fraction]:
    """How far a cell reaches, by its ± and over a timing proof's repeats."""
    spread = sheet.spread(row, key)
    reach = abs(rounding.in_unit(spread, number.unit).amount) if spread else 0
    ends = [number.amount - reach, number.amount + reach]
    if repeats := evidence.spread(sheet.cell(row, key), number, sheet.draft.edition.results):
        ends += [rounding.in_unit(it, number.unit).amount for it in (repeats.low, repeats.high)]
    return min(ends), max(ends)
