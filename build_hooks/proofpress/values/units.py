"""Units as powers of symbols, and how they multiply and convert."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from proofpress.errors import ProofpressError
from proofpress.values.symbols import (
    BYTES_OR_BILLIONS,
    TIME,
    is_temperature,
    may_differ_by_prefix,
    meaning_of,
    thing_named,
    why_ambiguous,
)

_SPELLINGS = {"us": "µs", "μs": "µs", "％": "%"}
_COMMON = re.compile(r"[nµm]?s|min|h|[kKMGT]i?B|B|bytes?|bits?|[kMG]?Hz|[kMGT]?FLOPS?|[%x×]")
_RAISED = {"²": 2, "³": 3}
_RATIOS = ("%", "percent", "pct", "x", "×")


def everyday_unit(symbol: str) -> str:
    """A symbol that can only be a unit, as it is shown; or nothing."""
    symbol = _SPELLINGS.get(symbol, symbol)
    return symbol if _COMMON.fullmatch(symbol) else ""


@dataclass(frozen=True)
class Unit:
    """A product of symbols, each with its power: MB/s is `(("MB", 1), ("s", -1))`."""

    powers: tuple[tuple[str, int], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Unit":
        powers: dict[str, int] = {}
        for place, part in enumerate(text.split("/")):
            name, power = part.strip(), 1
            if name.endswith(tuple(_RAISED)):
                name, power = name[:-1], _RAISED[name[-1]]
            if symbol := _SPELLINGS.get(name, name):
                powers[symbol] = powers.get(symbol, 0) + (-power if place else power)
        return cls.of(powers)

    @classmethod
    def of(cls, powers: dict[str, int]) -> "Unit":
        return cls(tuple((symbol, power) for symbol, power in powers.items() if power))

    def __bool__(self) -> bool:
        return bool(self.powers)

    def __str__(self) -> str:
        def written(symbol: str, power: int) -> str:
            shown = "B" if symbol == BYTES_OR_BILLIONS else symbol
            return shown + {1: "", 2: "²", 3: "³"}.get(power, f"^{power}")

        above = "·".join(written(s, power) for s, power in self.powers if power > 0)
        return above + "".join(f"/{written(s, -power)}" for s, power in self.powers if power < 0)

    def __pow__(self, exponent: int) -> "Unit":
        return Unit.of({symbol: power * exponent for symbol, power in self.powers})

    @property
    def suffix(self) -> str:
        """Itself as it follows digits, with a space where one belongs."""
        text = str(self)
        touches = text in ("", "%", "x", "×") or text.startswith("/")
        return text if touches or self.powers[0] == (BYTES_OR_BILLIONS, 1) else f" {text}"

    @property
    def ratio(self) -> Fraction | None:
        """What it stands for, if it is only `%` or `x`."""
        return meaning_of(str(self)).size if str(self) in _RATIOS else None

    @property
    def why_ambiguous(self) -> str:
        """Why it cannot be converted, and the fix; or nothing."""
        return next(filter(None, (why_ambiguous(symbol) for symbol, _ in self.powers)), "")

    def words(self, keep_prefixes: bool = False) -> "Unit":
        """The things that it counts: `ops` for Mops/s, and `frames` for fps."""
        spellings: dict[str, str] = {}
        powers: Counter[str] = Counter()
        for symbol, power in self.powers:
            meaning = meaning_of(symbol)
            if meaning.thing and keep_prefixes and not meaning.dimensions:
                powers[symbol] += power
            elif thing := meaning.thing:
                powers[spellings.setdefault(thing_named(thing), thing)] += power
        return Unit.of(powers)

    def in_base_units(self) -> tuple[Fraction, dict[str, int]]:
        factor = Fraction(1)
        dimensions: Counter[str] = Counter()
        for symbol, power in self.powers:
            meaning = meaning_of(symbol)
            factor *= meaning.size**power
            for base, times in meaning.dimensions.items():
                dimensions[base] += times * power
        return factor, {base: power for base, power in dimensions.items() if power}

    def factor_to(self, other: "Unit") -> Fraction | None:
        """None where they measure different things. Words count only if both have some."""
        if self == other:
            return Fraction(1)
        (mine, my_dimensions), (theirs, dimensions) = self.in_base_units(), other.in_base_units()
        if my_dimensions != dimensions:
            return None
        my_words, words = self.words().powers, other.words().powers
        if my_words and words:
            alike = {(thing_named(w), p) for w, p in my_words} == {
                (thing_named(w), p) for w, p in words
            }
        else:
            alike = not (self and other and any(is_temperature(w) for w, _ in my_words + words))
        return mine / theirs if alike else None

    def times(self, other: "Unit") -> tuple[Fraction, "Unit"]:
        """The product, with like units merged, and the factor that merging them gives."""
        factor, powers = Fraction(1), dict(self.powers)
        for symbol, power in other.powers:
            if symbol not in powers:
                for mine, _ in self.powers:
                    if (size := _size_in(symbol, mine)) is not None:
                        factor, symbol = factor * size**power, mine
                        break
            powers[symbol] = powers.get(symbol, 0) + power
        product = Unit.of(powers)
        if len(product.powers) > 1:
            size, dimensions = product.in_base_units()
            if not dimensions:  # such as GHz·ms
                return factor * size, product.words()
        return factor, product


def _size_in(symbol: str, other: str) -> Fraction | None:
    """How many of `other` one `symbol` is, if they are of a kind."""
    mine, theirs = meaning_of(symbol), meaning_of(other)
    doubt = why_ambiguous(symbol) or why_ambiguous(other)
    if doubt and TIME not in (mine.dimensions, theirs.dimensions):
        raise ProofpressError(doubt)
    if mine.thing and theirs.thing and may_differ_by_prefix(mine.thing, theirs.thing):
        raise ProofpressError(
            f"{other!r} and {symbol!r} could be one thing at two scales, or two things. "
            "Print both in one unit, or drop the units with .bare."
        )
    if mine.dimensions != theirs.dimensions or thing_named(mine.thing) != thing_named(theirs.thing):
        return None
    return mine.size / theirs.size
