"""A chart's axis: where a number falls, and which ticks to draw."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise

from proofpress.document.nodes import Point

_SUFFIXES = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))
_HOUR, _DAY = 3600, 86400
_MOST_DATES = 6


@dataclass(frozen=True)
class Scale:
    """Numbers from `low` to `high`, laid between the positions `start` and `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool
    ticks: tuple[float, ...]
    date_format: str = ""  # if its numbers are POSIX times

    def place(self, number: float) -> float:
        low, high, at = (math.log10(n) if self.log else n for n in (self.low, self.high, number))
        return round(self.start + (at - low) / (high - low) * (self.end - self.start), 1)

    def span(self, point: Point) -> tuple[float, float]:
        """Where an error bar's low and high ends fall. The axis cuts one that reaches below it."""
        return self.place(max(point.y - point.error, self.low)), self.place(point.y + point.error)

    @property
    def marks(self) -> list[tuple[float, str]]:
        return [
            (self.place(tick), label) for tick, label in zip(self.ticks, self.labels, strict=True)
        ]

    @property
    def labels(self) -> list[str]:
        """With as many digits as it takes to tell the ticks apart."""
        if self.date_format:
            return [datetime.fromtimestamp(t, UTC).strftime(self.date_format) for t in self.ticks]
        for digits in range(8, 18):
            labels = [self._label(tick, digits) for tick in self.ticks]
            if len(set(labels)) == len(labels):
                break
        if self.log or not all(re.fullmatch(r"[-\d.]+", label) for label in labels):
            return labels
        places = max((len(label.partition(".")[2]) for label in labels), default=0)
        return [f"{float(label):.{places}f}" if label != "0" else label for label in labels]

    def between(self, start: float, end: float) -> "Scale":
        return replace(self, start=start, end=end)

    def at_measured(self, numbers: list[float]) -> "Scale":
        """With its ticks at a few even steps that were measured, or at least at whole numbers."""
        stops = sorted(set(numbers))
        steps = {round(b / a if self.log else b - a, 9) for a, b in pairwise(stops)}
        if len(steps) == 1 and len(stops) <= 9 and all(len(f"{s:.8g}") <= 4 for s in stops):
            if self.log:
                return replace(self, ticks=tuple(stops)) if stops[-1] < 1000 else self
            spare = (stops[-1] - stops[0]) / 30
            return replace(self, low=stops[0] - spare, high=stops[-1] + spare, ticks=tuple(stops))
        whole = tuple(tick for tick in self.ticks if tick % 1 == 0)
        return replace(self, ticks=whole) if whole and not any(s % 1 for s in stops) else self

    def thinned(self, room: float) -> "Scale":
        """Without the ticks that would stand nearer than `room` to the one before."""
        places = [self.place(tick) for tick in self.ticks]
        for step in range(1, len(places) + 1):
            if all(abs(b - a) >= room for a, b in pairwise(places[::step])):
                return replace(self, ticks=self.ticks[::step])
        return self

    def _label(self, tick: float, digits: int) -> str:
        if tick and not 1e-4 <= abs(tick) < 1e15:
            return f"{tick:.{digits}g}"
        short = self.log or max(self.high, -self.low) >= 1e5
        size, suffix = next(((s, x) for s, x in _SUFFIXES if short and abs(tick) >= s), (1, ""))
        return f"{tick / size:.{digits}g}{suffix}"


def fit(numbers: list[float], start: float, end: float, log: bool, from_zero: bool) -> Scale:
    low, high = min(numbers), max(numbers)
    if log:
        low, high = low / 1.3, high * 1.3
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        steps = (1,) if len(powers) > 4 else (1, 2, 5)
        ticks = [t for p in powers for s in steps if low <= (t := s * 10.0**p) <= high]
        if len(ticks) < 2:
            ticks = [t for t in fit([low, high], 0, 1, False, False).ticks if low <= t <= high]
        return Scale(low, high, start, end, log, tuple(ticks[:: math.ceil(len(ticks) / 7)]))
    if from_zero:
        low, high = min(low, 0), max(high, 0)
    if high - low <= 1e-13 * abs(high):  # floats cannot hold ticks between them
        low, high = low - (abs(low) / 2 or 1), high + (abs(high) / 2 or 1)
    size = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(s * size for s in (1, 2, 5, 10) if (high - low) / (s * size) <= 6.001)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    ticks = [place * step for place in range(first, last + 1)]
    return Scale(ticks[0], ticks[-1], start, end, log, tuple(ticks))


def reached(points: Iterable[Point], log: bool) -> list[float]:
    """The heights that points and their error bars reach."""
    ends = (point.y + side * point.error for point in points for side in (-1, 0, 1))
    return [end for end in ends if end > 0 or not log]


def power_below(number: float) -> float:
    return 10.0 ** math.floor(math.log10(number / 1.5))


def of_names(count: int, start: float, end: float) -> Scale:
    """A slot for each name, with its index in the middle."""
    return Scale(-0.5, count - 0.5, start, end, False, ())


def of_dates(times: list[float], start: float, end: float) -> Scale:
    spare = (max(times) - min(times)) / 40 or _DAY
    low, high = min(times) - spare, max(times) + spare
    choices = (it for it in _date_ticks(low, high) if len(it[0]) <= _MOST_DATES)
    ticks, date_format = next(choices, ([], "%Y"))
    return Scale(low, high, start, end, False, tuple(ticks or [min(times)]), date_format)


def _date_ticks(low: float, high: float) -> Iterator[tuple[range | list[float], str]]:
    """Round times between two, ever further apart."""
    for step in (60, 300, 900, *(n * _HOUR for n in (1, 3, 6)), *(n * _DAY for n in (1, 2, 7, 14))):
        ticks = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
        yield ticks, "%m-%d %H:%M" if step < _DAY else "%Y-%m-%d"
    first, last = (datetime.fromtimestamp(time, UTC).year for time in (low, high))
    for step in (1, 2, 3, 6, 12, 24, 60, 120):
        months = range(first * 12 // step * step, last * 12 + 12, step)
        times = (datetime(n // 12, n % 12 + 1, 1, tzinfo=UTC).timestamp() for n in months)
        yield [time for time in times if low <= time <= high], "%Y-%m" if step < 12 else "%Y"
