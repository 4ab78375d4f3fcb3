"""How far a number moved between two sets of records, and how much of that noise explains."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from proofpress.records.record import Record
from proofpress.values.data import Datum, Number
from proofpress.values.evidence import attempt, runs_of_repeats
from proofpress.values.expressions import Adjusted, Expression, Runs
from proofpress.values.listing import resolved
from proofpress.values.operations import Calculation
from proofpress.values.statistics import Statistic
from proofpress.values.units import Unit

Records = Mapping[str, Record]


@dataclass(frozen=True)
class Range:
    """The least and the most that a number was, over its repeats and within its ±."""

    low: Fraction
    high: Fraction
    typical: tuple[Fraction, ...]  # of each measurement


@dataclass(frozen=True)
class Move:
    """A number then and now, both in today's unit."""

    before: Fraction
    after: Fraction
    range_before: Range
    range_after: Range

    @property
    def share(self) -> Fraction | float:
        """The signed change, as a share of what it was. From zero, it is infinite."""
        return self._share_of(self.after - self.before)

    @property
    def size(self) -> Fraction | float:
        return self._share_of(abs(self.after - self.before))

    @property
    def is_noise(self) -> bool:
        """Whether the two ranges meet."""
        old, new = self.range_before, self.range_after
        return new.low <= old.high and old.low <= new.high

    @property
    def least_size(self) -> Fraction | float:
        """Its size in whichever of today's measurements moved least."""
        (then,) = self.range_before.typical
        return self._share_of(min(abs(now - then) for now in self.range_after.typical))

    def _share_of(self, change: Fraction) -> Fraction | float:
        if self.before or not change:
            return change / (abs(self.before) or 1)
        return inf if change > 0 else -inf


def move(
    expression: Expression,
    then: Datum,
    now: Datum,
    old: Records,
    new: Iterable[Records],
    is_timed: bool,
) -> Move | None:
    """None unless both are numbers of one kind. `new` has today's records, once or more."""
    if not (isinstance(then, Number) and isinstance(now, Number)):
        return None
    if (factor := then.unit.factor_to(now.unit)) is None:
        return None
    before, after = then.amount * factor, now.amount
    return Move(
        before,
        after,
        _range(expression, now.unit, [old], is_timed) or Range(before, before, (before,)),
        _range(expression, now.unit, new, is_timed) or Range(after, after, (after,)),
    )


def _range(
    expression: Expression, unit: Unit, measurements: Iterable[Records], is_timed: bool
) -> Range | None:
    while isinstance(expression, Adjusted) and expression.how == "round":
        expression = expression.inner  # 1.49 and 1.51 are no doubling
    are_samples = is_timed and len(expression.proofs()) == 1
    ends: list[Fraction] = []
    typical: list[Fraction] = []
    for records in measurements:
        used = {name: records[name] for name in expression.proofs()}
        quoted = {name: record.run for name, record in used.items()}
        typical += (number.amount for number in _numbers(expression, quoted, unit))
        for runs in runs_of_repeats(used):
            for number in _numbers(expression, runs, unit):
                is_noise = number.spread and (are_samples or not _is_a_mean(expression, runs))
                margin = number.spread.amount if number.spread and is_noise else 0
                ends += number.amount - margin, number.amount + margin
    return Range(min(ends), max(ends), tuple(typical)) if ends and typical else None


def _numbers(expression: Expression, runs: Runs, unit: Unit) -> Iterator[Number]:
    """Its value in that unit, or nothing."""
    for datum in attempt(expression, runs):
        if isinstance(datum, Number) and (factor := datum.unit.factor_to(unit)):
            yield datum.rescaled(factor, unit)


def _is_a_mean(expression: Expression, runs: Runs) -> bool:
    """Its ± tells how its numbers differ, as over sizes or settings, which need not be noise."""
    whole = resolved(expression, runs)
    if isinstance(whole, Adjusted | Calculation):
        return any(_is_a_mean(part, runs) for part in whole.parts())
    return isinstance(whole, Statistic)
