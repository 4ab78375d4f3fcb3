"""A number is read only when its whole extent is understood."""

import pytest

from proofpress.records.record import Line, Run
from proofpress.values.data import Number, Text
from proofpress.values.labels import NoSuchLabelError, find_all, find_one
from proofpress.values.reading import DEEPEST_JSON, read_value


def run_of(*lines):
    return Run(tuple(Line(text, 1) for text in lines), 0)


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("3 Mtok in total", "3 Mtok"),
        ("3 Mwidgets in total", "3 Mwidgets"),
        ("3 tokens in total", "3"),
        ("96.4% ± 1.4%", "96.4%"),
        ("12 ms ± 3%", "12 ms"),
        ("53.2 ms +- 0.3 ms", "53.2 ms"),
        ("1.23 ms ± 45.6 µs per loop (mean ± std. dev. of 7 runs)", "1.23 ms"),
        ("1,234 ops/sec ±0.52% (90 runs sampled)", "1,234 ops/sec"),
        ("1.10µs ± 1%  -10.57%  (p=0.000 n=10+10)", "1.10 µs"),
        ("4.35 ± 0.44 times faster", "4.35 times faster"),
        ("tensor(0.25) ± tensor(0.1)", "0.25"),
        ("1.03 usec per loop", "1.03 usec"),
        ("5 MB per second", "5 MB/second"),
        ("5 MB / s", "5 MB/s"),
        ("5 per cent", "5%"),
        ("30 degrees Celsius", "30 °C"),
        ("9.8 m/s²", "9.8 m/s²"),
        ("7B params", "7B"),
        ("5 ms = 5000 us", "5 ms"),
        ("3 ms: 4.5", "3"),
        ("3 min: 2 ms", "3"),
        ("3 k=9", "3"),
        ("5 ms, 3 runs", "5 ms"),
        ("12.5 ms, 300 us stdev", "12.5 ms"),
        ("100 entries, 0 to 99", "100 entries"),
        ("5 MB to 3 hosts", "5 MB"),
        ("5 GB of 16 GB", "5 GB"),
        ("233.288us        64.37%     268.210us", "233.288 µs"),
        ("0.25 - accuracy: 0.92", "0.25"),
        ("0.781  [ 6400/60000]", "0.781"),
        ("0.001 < 0.01 ✓", "0.001"),
        ("0.95 *", "0.95"),
        ("5 x86 cores", "5"),
    ],
)
def test_a_known_form_is_a_number(printed, shown):
    value = read_value(printed)
    assert isinstance(value, Number)
    assert str(value) == shown


UNSURE = {
    "several units": [
        *("1 day, 23:00:00", "0 days 00:01:30", "2 min, 59 s", "1 minute and 30 seconds"),
        *("2 hr. 5 min.", "1 min  5 s", "2 m, 30 s", "3 s, 200 ms elapsed", "5 lb, 3 oz"),
        *("1 y, 3 mo", "1min 3s ± 2 s"),
    ],
    "a range": ["10 ms to 20 ms", "900 ms to 2 s", "1.1 ms … 1.5 ms", "10 -> 20", "5 or 6", "3~4"],
    "a calculation": ["2 ** 10", "1 << 20", "1.00 x 10³", "5 + 3j", "3 times 4", "1.2 ± 0.1 × 10³"],
    "several numbers": ["22.5 msec, 22.8 msec", "1. 2. 3.", "3 and 4", "1 234"],
    "all its digits": [
        *("2 and a half hours", "2 hours and a half", "1 in 1000", "1 in a million", "5 万"),
        *("5 (thousands)", "12 Mio.", "3 k tokens", "5 per 1000", "2 to the power of 10"),
    ],
    "96.4% ± 1.4%": ["53.2 ± 3%", "53.2+/-3 %", "53.2 ± 3 percent"],
    "unit is not understood": ["5 kW h", "5 kilowatt hours", "5 m^2", "5 s⁻¹", "7 B params"],
    "follows its digits": ["53m 35s", "2 * pi", "1 ½", "5 ‰", "1234(7)", "5 ± 1 ± 2", "100+"],
    "decimal comma": ["1,5", "1.234,5 ms"],
}


@pytest.mark.parametrize(
    ("printed", "cause"), [(printed, cause) for cause in UNSURE for printed in UNSURE[cause]]
)
def test_anything_else_is_text_that_says_why(printed, cause):
    value = read_value(printed)
    assert isinstance(value, Text)
    assert value.text == printed
    assert cause in value.why_no_number


@pytest.mark.parametrize(
    ("line", "pattern", "shown"),
    [
        ("4.35 ± 0.44 times faster", "{} times faster", "4.35"),
        ("4.35 ± 0.44 times faster", "± {} times", "0.44"),
        ("accuracy: 96.4 ± 1.4%", "accuracy: {}%", "96.4"),
        ("took 10 ms to 20 ms", "to {} ms", "20"),
        ("took 10 ms to 20 ms", "took {} ms to", "10"),
        ("fell from 20 ms to 10 ms", "from {} ms", "20"),
        ("took 2 min, 59 s", "min, {} s", "59"),
        ("200 loops, best of 5: 1.03 usec per loop", "{} per loop", "1.03 usec"),
        ("200 loops, best of 5: 1.03 usec per loop", "{} usec", "1.03"),
        ("5 ms, 12 files 3 folders", "{} files", "12"),
        ("63/63 - 2s - loss: 0.25", "{}s -", "2"),
        ("63/63 - 2s - loss: 0.25 - 5ms/step", "{}ms/step", "5"),
        ("epoch 3/10", "epoch {}/", "3"),
        ("5 passed in 0.12s", "{}s", "0.12"),
    ],
)
def test_a_pattern_picks_out_a_number(line, pattern, shown):
    value = find_one(run_of(line), pattern).value
    assert isinstance(value, Number)
    assert str(value) == shown


@pytest.mark.parametrize(
    ("line", "pattern", "shown"),
    [
        ("ran 53m 35s", "{}s", "53m 35"),
        ("ran 53m 35s", "ran {}m", "53m 35s"),
        ("ran 1h 53m 35s", "{}m", "1h 53m 35s"),
        ("took 2 min, 59 s", "{} s", "2 min, 59"),
        ("took 2 min, 59 s", "took {},", "2 min, 59 s"),
        ("took 1 day, 23:00:00", "{} day", "1 day, 23:00:00"),
        ("took 10 to 20 ms", "{} ms", "10 to 20"),
        ("took 10 ms to 20 ms", "took {} ms", "10 ms to 20 ms"),
        ("2 ** 10 items", "{} items", "2 ** 10"),
        ("12 ms ± 300 µs", "{} µs", "12 ms ± 300"),
    ],
)
def test_a_pattern_gives_no_piece_of_something_longer(line, pattern, shown):
    value = find_one(run_of(line), pattern).value
    assert isinstance(value, Text)
    assert (value.text, bool(value.why_no_number)) == (shown, True)


@pytest.mark.parametrize("between", [",", " …", " ±"])
def test_a_pattern_that_matches_every_piece_lists_them(between):
    found = find_all(run_of(f"times: 22.5 msec{between} 22.8 msec"), "{} msec")
    assert [str(match.value) for match in found] == ["22.5", "22.8"]


def test_a_missing_label_has_its_own_error():
    with pytest.raises(NoSuchLabelError):
        find_one(run_of("a: 1"), "b")


def test_each_of_many_labels_finds_its_own_line():
    run = run_of(*(f"Größe\t {n}: {n * 2}" for n in range(2000)))
    assert all(find_one(run, f"größe {n}").value.amount == n * 2 for n in range(2000))


def test_a_very_long_line_is_read():
    assert find_one(run_of("n: 5 ms " + "word " * 1_800_000), "n").value == read_value("5 ms")
    found = find_all(run_of(("x" * 400 + " n=7 ") * 20_000), "n")
    assert [match.value.amount for match in found] == [7] * 20_000
    assert "fewer digits" in find_one(run_of("n: " + "9" * 9_000_000), "n").value.why_no_number


@pytest.mark.parametrize("depth", [DEEPEST_JSON + 1, 400, 100_000])
def test_json_that_is_nested_too_deep_is_text(depth):
    assert isinstance(read_value("[" * DEEPEST_JSON + "]" * DEEPEST_JSON), list)
    assert "nested" in read_value("[" * depth + "1" + "]" * depth).why_no_number
