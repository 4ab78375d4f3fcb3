"""A chart's axis."""

from hypothesis import given
from hypothesis import strategies as st

from proofpress.writers.charts.scales import fit

SIZES = {"k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}
numbers = st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=5)


def read(label):
    return float(label[:-1]) * SIZES[label[-1]] if label[-1] in SIZES else float(label)


@given(numbers, st.integers(-20, 20), st.booleans(), st.booleans())
def test_points_lie_inside_and_each_label_says_its_tick(whole, power, log, from_zero):
    points = [(abs(n) + 1 if log else n) * 10.0**power for n in whole]
    scale = fit(points, 60, 580, log, from_zero)
    assert all(59.9 <= scale.place(point) <= 580.1 for point in points)
    assert 1 <= len(scale.ticks) == len(set(scale.labels)) <= 9
    for tick, label in zip(scale.ticks, scale.labels, strict=True):
        assert abs(read(label) - tick) <= abs(tick) * 1e-6


def test_ticks_are_round_and_short():
    assert fit([3, 95], 0, 100, False, True).labels == ["0", "20", "40", "60", "80", "100"]
    assert fit([1, 1e4], 0, 100, True, False).labels == ["1", "10", "100", "1k", "10k"]
    assert fit([-1e5], 0, 100, False, True).labels[0] == "-100k"
    assert fit([0, 100], 0, 100, False, True).thinned(35).labels == ["0", "40", "80"]
