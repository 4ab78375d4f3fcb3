"""What real formatters print reads back as the same quantity, or as text.

Each formatter yields its text, the quantity that it was given, and that quantity's unit.
"""

import os
import random
import re
import sys
import timeit
from contextlib import redirect_stdout
from datetime import timedelta
from decimal import Decimal
from io import StringIO
from unittest import mock

import babel.dates
import babel.numbers
import babel.units
import humanize
import pandas as pd
import pytest
from uncertainties import ufloat

from proofpress.errors import ProofpressError
from proofpress.records.record import Line, Run
from proofpress.values.arithmetic import convert
from proofpress.values.data import Number, Text
from proofpress.values.labels import find_one
from proofpress.values.units import Unit

pytestmark = pytest.mark.fuzz

ROUNDS = 5000 if os.environ.get("PROOFPRESS_TEST_LONG") == "1" else 100
ENGLISH = ["en_US", "en_GB", "en_IN"]
# Where a comma is the decimal mark, 1,234 and 1.234 have two meanings that no reader can tell
# apart. The manual says so, and those locales are tried only with other numbers of decimals.
DECIMAL_POINT = [*ENGLISH, "ja_JP", "zh_CN", "ko_KR", "de_CH"]
DECIMAL_COMMA = ["de_DE", "fr_FR", "es_ES", "pt_BR", "sv_SE", "ru_RU"]


def amount(chance, low=-6, high=10):
    """Of any size, and often round."""
    return float(f"{10 ** chance.uniform(low, high):.{chance.choice([1, 2, 4, 12])}g}")


def duration(chance):
    return timedelta(seconds=amount(chance, -5, 7))


def by_timedelta(chance):
    for span in (duration(chance), -duration(chance), timedelta(days=chance.randrange(9))):
        yield str(span), span.total_seconds(), "s"
        yield f"{span.total_seconds()} s", span.total_seconds(), "s"


def by_humanize(chance):
    span, count = duration(chance), int(amount(chance, 0, 14))
    yield humanize.precisedelta(span, minimum_unit="microseconds"), span.total_seconds(), "s"
    yield humanize.precisedelta(span, suppress=["months"]), span.total_seconds(), "s"
    yield humanize.naturaldelta(span, minimum_unit="microseconds"), span.total_seconds(), "s"
    for style in ({}, {"binary": True}, {"gnu": True}):
        yield humanize.naturalsize(count, **style), count, "B"
    for formatter in (humanize.intcomma, humanize.intword, humanize.scientific, humanize.ordinal):
        yield formatter(count), count, ""
    size, unit = amount(chance, -9, 12), chance.choice(["W", "Hz", "V", "J", "g", ""])
    if unit or size >= 1:  # a lone m for milli is a metre
        yield humanize.metric(size, unit), size, unit
    size = chance.randrange(1, 99) / 8
    yield humanize.fractional(size), size, ""


def by_babel(chance):
    size, share, span = amount(chance, -2), chance.random(), duration(chance)
    locale = chance.choice(DECIMAL_POINT)
    yield babel.numbers.format_decimal(size, locale=locale), size, ""
    yield babel.numbers.format_scientific(size, locale=locale), size, ""
    yield babel.numbers.format_percent(share, locale=locale), share, ""
    for style in ("short", "long"):
        yield babel.numbers.format_compact_decimal(size, format_type=style, locale=locale), size, ""
    yield babel.numbers.format_decimal(size, "#,##0.00", chance.choice(DECIMAL_COMMA)), size, ""
    locale, length = chance.choice(ENGLISH), chance.choice(["long", "short", "narrow"])
    if span.total_seconds() >= 1:
        text = babel.dates.format_timedelta(span, format=length, locale=locale)
        yield text, span.total_seconds(), "s"
    name, unit = chance.choice(BABEL_UNITS)
    yield babel.units.format_unit(size, name, length, locale=locale), size, unit


BABEL_UNITS = [
    *(("duration-millisecond", "ms"), ("duration-microsecond", "µs"), ("duration-hour", "h")),
    *(("digital-megabyte", "MB"), ("digital-gigabit", "Gbit"), ("frequency-gigahertz", "GHz")),
    *(("energy-kilowatt-hour", "kWh"), ("power-watt", "W"), ("temperature-celsius", "°C")),
    *(("speed-kilometer-per-hour", "km/h"), ("speed-meter-per-second", "m/s")),
    *(("mass-kilogram", "kg"), ("area-square-meter", "m²"), ("concentr-percent", "%")),
]


def by_uncertainties(chance):
    size = amount(chance) * chance.choice([1, -1])
    measured = ufloat(size, abs(size) * 10 ** chance.uniform(-4, 0))
    for style in ("", "P", "S", "L", ".2u", "e", "eP", "eS", ".3f", "%", "10.2e"):
        yield format(measured, style), size, ""
        if style != "%":
            yield f"{measured:{style}} ms", size, "ms"


def by_pandas(chance):
    span = pd.Timedelta(duration(chance))
    for text in (str(span), span.isoformat()):
        yield text, span.total_seconds(), "s"
    column = pd.Series([amount(chance) for _ in range(3)])
    for row, size in zip(column.to_string(index=False).splitlines(), column, strict=True):
        yield row, size, ""
    size = amount(chance)
    for prefixed in (False, True):
        if size >= 1 or not prefixed:
            yield pd.io.formats.format.EngFormatter(3, prefixed)(size), size, ""
    frame, report = pd.DataFrame({"n": range(int(amount(chance, 0, 5)))}), StringIO()
    frame.info(buf=report)
    text = report.getvalue().rpartition("memory usage:")[2]
    if "KB" not in text:  # pandas means KiB
        yield text.strip(), frame.memory_usage().sum(), "B"


def by_timeit(chance):
    seconds = amount(chance, -9, 3)
    unit = chance.choice([[], ["-u", "usec"], ["-u", "sec"]])
    with (
        mock.patch.object(timeit.Timer, "timeit", return_value=seconds),
        mock.patch("sys.path", list(sys.path)),  # which its main() adds to
        redirect_stdout(StringIO()) as printed,
    ):
        timeit.main(["-n", "1", "-r", "1", *unit, "pass"])
    yield printed.getvalue().partition(": ")[2].strip(), seconds, "s"


def is_same(number, size, unit):
    """Whether they agree to the last digit printed. None if the number refuses to convert."""
    try:
        factor = convert(Number(1, number.unit), unit).amount
    except ProofpressError:
        assert number.unit, f"{number} lost its unit, {unit}"
        return None
    if number.unit.words() and not Unit.parse(unit).words():
        return False  # such as a scale that was taken for a counted thing
    digits = Decimal(re.sub("[,_]", "", number.printed).replace("−", "-"))
    last_digit = 10.0 ** digits.as_tuple().exponent
    if number.unit.powers[:1] and re.match("month|year|yr", number.unit.powers[0][0]):
        last_digit += 0.02 * float(digits)  # formatters count 30 and 365 days
    error = abs(float(number.amount) - size / float(factor))
    return error <= last_digit + abs(float(number.amount)) * 1e-12


@pytest.mark.parametrize(
    ("formatter", "least_share"),
    [
        (by_timedelta, 0.5),
        (by_humanize, 0.35),
        (by_babel, 0.45),
        (by_uncertainties, 0.25),
        (by_pandas, 0.5),
        (by_timeit, 1),
    ],
)
def test_a_quantity_reads_back_as_itself_or_as_text(formatter, least_share):
    chance = random.Random(formatter.__name__)
    printed = numbers = 0
    for _ in range(ROUNDS):
        for text, size, unit in formatter(chance):
            trailer = chance.choice(["", "", " (median)", ", n: 3", " in total"])
            value = find_one(Run((Line(f"it: {text}{trailer}", 1),), 0), "it").value
            printed += 1
            if not isinstance(value, Text):
                same = is_same(value, size, unit)
                assert same is not False, f"{text!r} is {size} {unit}, but was read as {value}"
                numbers += bool(same)
    assert numbers / printed >= least_share
