"""A chart's axis: where a number falls, and which ticks to draw."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

_SUFFIXES = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))


@dataclass(frozen=True)
class Scale:
    """Numbers from `low` to `high`, laid between the positions `start` and `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool
    ticks: tuple[float, ...]

    def place(self, number: float) -> float:
        low, high, at = (math.log10(n) if self.log else n for n in (self.low, self.high, number))
        return round(self.start + (at - low) / (high - low) * (self.end - self.start), 1)

    @property
    def marks(self) -> list[tuple[float, str]]:
        return [
            (self.place(tick), label) for tick, label in zip(self.ticks, self.labels, strict=True)
        ]

    @property
    def labels(self) -> list[str]:
        """With as many digits as it takes to tell the ticks apart."""
        for digits in range(8, 18):
            labels = [self._label(tick, digits) for tick in self.ticks]
            if len(set(labels)) == len(labels):
                break
        return labels

    def between(self, start: float, end: float) -> "Scale":
        return replace(self, start=start, end=end)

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
        ticks = ticks[:: math.ceil(len(ticks) / 7)] if ticks else [min(numbers)]
        return Scale(low, high, start, end, log, tuple(ticks))
    if from_zero:
        low, high = min(low, 0), max(high, 0)
    if low == high:
        low, high = low - (abs(low) / 2 or 1), high + (abs(high) / 2 or 1)
    size = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(s * size for s in (1, 2, 5, 10) if (high - low) / (s * size) <= 6.001)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    ticks = [place * step for place in range(first, last + 1)]
    return Scale(ticks[0], ticks[-1], start, end, log, tuple(ticks))
