"""Units as powers of symbols. Pint converts those that it knows; the rest are words."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from proofpress.errors import ProofpressError

# Spares the import of Pint when a line is only read and shown.
_COMMON = re.compile(r"[nµm]?s|min|h|[kKMGT]i?B|B|bytes?|bits?|[kMG]?Hz|[kMGT]?FLOPS?|[%x×]")
_SPELLINGS = {"us": "µs", "μs": "µs"}
_FOR_PINT = {"KB": "kB"}
_BITS_OR_BYTES = re.compile(r"[kKmMgGtT]b")
RATIOS = {"%": Fraction(1, 100), "x": Fraction(1), "×": Fraction(1)}

Dimensions = dict[str, int]


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    registry.define("FLOP = [flop]")
    registry.define("FLOPS = FLOP / second")
    return registry


@cache
def _in_base_units(symbol: str) -> tuple[Fraction, Dimensions] | None:
    if symbol in RATIOS:
        return RATIOS[symbol], {}
    if _BITS_OR_BYTES.fullmatch(symbol):
        prefix = symbol[0].upper().replace("K", "k")
        raise ProofpressError(
            f"the unit {symbol!r} could mean bits or bytes. Print {prefix}B or {prefix}bit."
        )
    known = _ask_pint(symbol) if symbol.isalpha() else None
    return (Fraction(known[0]), known[1]) if known else None


def _ask_pint(symbol: str) -> tuple[str, Dimensions] | None:
    registry = _registry()
    try:
        (name,) = registry.parse_units(_FOR_PINT.get(symbol, symbol))._units
        # An English word can read as a prefixed unit in the plural: "pins" are not picoinches.
        plural = symbol.endswith("s") and len(symbol) > 3 and not name.startswith(symbol[:-1])
        if plural and not name.endswith(("second", "FLOP", "baud")):
            return None
        if registry.Quantity(0, name).to_root_units().magnitude != 0:
            return None  # a scale with an offset, such as °C
        factor, base = registry.get_root_units(name)
        return str(Fraction(factor)), {key: int(power) for key, power in base._units.items()}
    except Exception:  # Pint has many ways to say that it does not know a word
        return None


def common_unit(symbol: str) -> str:
    """An everyday unit as it is shown, or nothing."""
    symbol = _SPELLINGS.get(symbol, symbol)
    return symbol if _COMMON.fullmatch(symbol) else ""


def is_known(unit: str) -> bool:
    symbol = unit.partition("/")[0]
    return (
        bool(common_unit(symbol) or _BITS_OR_BYTES.fullmatch(symbol))
        or _in_base_units(symbol) is not None
    )


def _stem(word: str) -> str:
    return word.removesuffix("s")


@dataclass(frozen=True)
class Unit:
    powers: tuple[tuple[str, int], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Unit":
        powers: dict[str, int] = {}
        for place, part in enumerate(text.split("/")):
            if symbol := _SPELLINGS.get(part.strip(), part.strip()):
                powers[symbol] = powers.get(symbol, 0) + (-1 if place else 1)
        return cls.of(powers)

    @classmethod
    def of(cls, powers: dict[str, int]) -> "Unit":
        return cls(tuple((symbol, power) for symbol, power in powers.items() if power))

    def __bool__(self) -> bool:
        return bool(self.powers)

    def __str__(self) -> str:
        def written(symbol: str, power: int) -> str:
            return symbol + {1: "", 2: "²", 3: "³"}.get(power, f"^{power}")

        above = "·".join(written(s, power) for s, power in self.powers if power > 0)
        return above + "".join(f"/{written(s, -power)}" for s, power in self.powers if power < 0)

    def __pow__(self, exponent: int) -> "Unit":
        return Unit.of({symbol: power * exponent for symbol, power in self.powers})

    @property
    def ratio(self) -> Fraction | None:
        """What it stands for, if it is only `%` or `x`."""
        return RATIOS.get(str(self))

    def words(self) -> "Unit":
        return Unit(tuple(item for item in self.powers if _in_base_units(item[0]) is None))

    def in_base_units(self) -> tuple[Fraction, Dimensions]:
        factor = Fraction(1)
        dimensions: Dimensions = {}
        for symbol, power in self.powers:
            size, bases = _in_base_units(symbol) or (Fraction(1), {})
            factor *= size**power
            for base, times in bases.items():
                dimensions[base] = dimensions.get(base, 0) + times * power
        return factor, {base: power for base, power in dimensions.items() if power}

    def factor_to(self, other: "Unit") -> Fraction | None:
        """None where they measure different things. Words count only if both have some."""
        if self == other:
            return Fraction(1)
        (mine, my_dimensions), (theirs, dimensions) = self.in_base_units(), other.in_base_units()
        words = [{(_stem(s), p) for s, p in unit.words().powers} for unit in (self, other)]
        if my_dimensions != dimensions or (all(words) and words[0] != words[1]):
            return None
        return mine / theirs

    def times(self, other: "Unit") -> tuple[Fraction, "Unit"]:
        """The product, with like units merged, and the factor that merging them gives."""
        factor, powers = Fraction(1), dict(self.powers)
        for symbol, power in other.powers:
            if symbol not in powers:
                for mine in powers:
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
    mine, theirs = _in_base_units(symbol), _in_base_units(other)
    if mine is None and theirs is None:
        return Fraction(1) if _stem(symbol) == _stem(other) else None
    return mine[0] / theirs[0] if mine and theirs and mine[1] == theirs[1] else None
