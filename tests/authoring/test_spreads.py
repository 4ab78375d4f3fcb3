"""A value's ± follows its unit and digits, and is dropped wherever it could be wrong."""

import pytest

from drafts import rendered

OUTPUT = """\
t: 12.5 ± 0.3 ms
other unit: 12.5 ms ± 300 µs
relative: 12.5 ms ± 2%
share: 96.4% ± 1.4%
doubt: 53.2 ± 3%
none: 5 ms ± nan
plain: 0.25
acc: 0.95
acc: 0.978
acc: 0.964
big=[55555, 56789, 58023]
same=[0.90, 0.90]"""
SETUP = "{% set t, m = p['t'], p.all('acc') | mean %}"


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("t, t.spread, t.pm", "12.5 ms, 0.3 ms, 12.5 ± 0.3 ms"),
        (
            "t.to('µs').pm, t.pm.to('s'), t.bare.pm",
            "12,500 ± 300 µs, 0.0125 ± 0.0003 s, 12.5 ± 0.3",
        ),
        ("t.format('.2f').pm, t.pm.format('+.0f')", "12.50 ± 0.30 ms, +12 ± 0.3 ms"),
        ("p['other unit'].pm, p['other unit'].spread", "12.5 ms ± 300 µs, 300 µs"),
        ("p['other unit'].to('ms').pm", "12.5 ± 0.3 ms"),
        ("p['relative'].to('µs').pm, (p['relative'] * 2).pm", "12,500 µs ± 2%, 25 ms ± 2%"),
        ("(p['relative'] + 100).pm, p['relative'].spread", "112.50 ± 0.25 ms, 2%"),
        ("p['share'].pm, p['share'].format('.0%').pm", "96.4% ± 1.4%, 96% ± 1%"),
        ("p['doubt'].pm, p['doubt'].spread", "53.2 ± 3%, 3%"),
        ("p['doubt'].unit('ms').pm, p['doubt'].unit('%').pm", "53.2 ms ± 3%, 53.2% ± 3%"),
        ("m, m.spread, m.pm", "0.964, 0.014, 0.964 ± 0.014"),
        (
            "m.to('%').pm, m.format('.1%').pm, (100 * m).pm",
            "96.4% ± 1.4%, 96.4% ± 1.4%, 96.4 ± 1.4",
        ),
        (
            "m.pm | round(2), (m | round(1)).pm, m.digits(4).pm",
            "0.96 ± 0.01, 1.0 ± 0.01, 0.9640 ± 0.0140",
        ),
        (
            "(1 - m).pm, (-m / 2).pm, m.unit('s').to('ms').pm",
            "0.036 ± 0.014, -0.482 ± 0.007, 964 ± 14 ms",
        ),
        ("(p['big'] | mean).pm, (p['same'] | mean).pm", "56,800 ± 1,200, 0.90 ± 0"),
        ("('100%' - p['share']).pm, ('1 s' - t).to('ms').pm", "3.6% ± 1.4%, 987.5 ± 0.3 ms"),
        ("m.pm * 2, m.pm > 0.9", "1.93, True"),
        ("p['plain'].unit('s').to('ms'), t.unit('ms')", "250 ms, 12.5 ms"),
        (
            "p['plain'].format('.1%'), p['share'].format('.1%'), t.format('.0f')",
            "25.0%, 96.4%, 12 ms",
        ),
    ],
)
def test_it_is_written(typed, text):
    document, shown = rendered(f"{SETUP}{{{{ [{typed}] | join(', ') }}}}", OUTPUT)
    assert (shown, document.errors) == (text, ())


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((f"({it}).pm", "has no spread") for it in ("t + t", "1 / m", "m ** 2", "m * p['plain']")),
        ("p['none'].spread", "has no spread"),
        ("(p.all('acc') | median).pm", "has no spread"),
        ("t.unit('s')", "already has a unit"),
        ("p['plain'].unit('5')", "is no unit"),
    ],
)
def test_a_mistake_is_explained(typed, message):
    (error,) = rendered(f"{SETUP}{{{{ {typed} }}}}", OUTPUT)[0].errors
    assert message in error.message
