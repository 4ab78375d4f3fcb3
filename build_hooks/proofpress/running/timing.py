"""Which repeat is the most typical, and whether the machine was busy."""

import math
import os
import re
import time
from collections.abc import Sequence
from statistics import median

from proofpress.records.record import Run
from proofpress.system import core_count
from proofpress.values.grammar import UNSIGNED, plain_digits


def most_typical(runs: Sequence[Run]) -> int:
    """The run whose numbers lie nearest, by ratio, to the median of each."""
    printed = [_numbers(run) for run in runs]
    shared = set(printed[0]).intersection(*printed)
    middle = {place: median(numbers[place] for numbers in printed) for place in shared}
    distances = [sum(abs(numbers[p] - middle[p]) for p in shared) for numbers in printed]
    return distances.index(min(distances))


def _numbers(run: Run) -> dict[tuple[int, int, int], float]:
    """Logarithms of a run's numbers, by script line, its nth output, and place in that."""
    numbers = {}
    seen: dict[int, int] = {}
    for line in run.lines:
        nth = seen[line.printed_by] = seen.get(line.printed_by, 0) + 1
        for place, digits in enumerate(re.findall(UNSIGNED, line.text)):
            value = min(max(float(plain_digits(digits)), 1e-300), 1e300)
            numbers[line.printed_by, nth, place] = math.log(value)
    return numbers


class LoadMeter:
    """A meter of how much of the machine other processes use, from the moment it is made."""

    def __init__(self) -> None:
        self._began, self._others = time.monotonic(), self._used_by_others()

    def was_busy(self, unseen_cpu: float = 0) -> bool:
        """Whether they averaged over half a core, and over a quarter of all cores.

        `unseen_cpu` is the seconds that our children used, where `os.times` omits them.
        """
        used = self._used_by_others() - self._others - unseen_cpu
        cores = used / max(time.monotonic() - self._began, 1e-3)
        return cores > max(0.5, core_count() / 4)

    @staticmethod
    def _used_by_others() -> float:
        import psutil

        machine, ours = psutil.cpu_times(), os.times()
        used = sum(getattr(machine, kind, 0.0) for kind in ("user", "nice", "system", "steal"))
        return float(used) - ours.children_user - ours.children_system
