"""Which typed numbers the audit takes for measurements."""

import pytest

from proofpress.reports.prose import typed_measurements


@pytest.mark.parametrize(
    "prose",
    [
        *("It takes 1.7 µs.", "a 414 MiB file", "42% of it", "3.5x faster", "20 times slower"),
        *(
            "all 3,598 names",
            "a loss of 0.25",
            "about 902 ops",
            "| 12ms |",
            "速度は3倍です",
            "約5秒",
        ),
        *("18–22 times", "In 2026 it took 2000 ms", "- item\n\n    takes 5 s", "Python took 1.5 s"),
        '{{ p.figure("a.svg", caption="It takes 5 ms") }}',
        '{{ claim(a > b, "3x faster") }}',
        *("40 usec", "20 GBps", "12k rows", "We found 4096.", "| a | 1234 |"),
    ],
)
def test_typed_measurements_are_found(prose):
    assert len(list(typed_measurements(prose))) == 1


@pytest.mark.parametrize(
    "prose",
    [
        *(
            "In 2026 the 1990s",
            "Python 3.11 and torch 2.13.0",
            "MkDocs 1.6 or 1.7",
            "Part 12, Figure 3.2",
        ),
        *(
            "`sleep 5 s`",
            "```\n12 ms\n```",
            "text\n\n    12 ms",
            "float32, x86-64, a 3x3 grid",
            "PEP 723 says",
        ),
        *(
            "[a](http://x/12.5)",
            "2026-01-05 at 12:30",
            "1. First",
            "## 2.1 Title",
            "$x = 0.5$",
            "2 cores",
        ),
        *(
            '{{ cited("5 ms", "M3 at 3 GHz") }}',
            '{{ p["add, 4 MB"] * 1.5 }}',
            "---\nt: 5 ms\n---\n",
        ),
        *("Ubuntu 22.04 works", "on macOS 14.2", "mkdocs>=1.6", "3.11+", "## [0.3] - 2026-01-01"),
        *("a 404 error", "equation (3.2)", "§ 3.2", "arXiv:1706.03762", "the 90s", "Llama 7B"),
        *("<!-- proofpress: ignore -->\n5 ms", '<img width="50%">', "図2と第3部"),
    ],
)
def test_other_numbers_are_not(prose):
    assert list(typed_measurements(prose)) == []


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        (r"We get $96.4 \pm 1.4$ here", r"96.4 \pm 1.4"),
        ("$$\n\\text{acc} = 96.4\\% \\pm 1.4\\%\n$$", r"96.4\% \pm 1.4\%"),
        (r"| a | \(96.4_{\pm 1.4}\) |", r"96.4_{\pm 1.4}"),
        (r"$\mathbf{96.4} \pm 1.4$", r"96.4} \pm 1.4"),
        (r"in $12\,\text{ms}$", r"12\,\text{ms}"),
        (r"$3.5\times$ faster", r"3.5\times"),
        ("in $12$ ms", "$12$ ms"),
        ("We get $0.93$ here", "$0.93$"),
        ("We get 96.4 ± 1.4 here", "96.4 ± 1.4"),
        ("It costs $5 and takes 12 ms, or $9.", "12 ms"),
        ("It is significant (p = 0.003).", "0.003"),
        ("> 0.93 on the test set", "0.93"),
        ("It takes <5 ms.", "5 ms"),
        ("It is at least 3x faster.", "3x"),
        ("By default it takes 5 ms.", "5 ms"),
        ("The default parser needs 12 ms.", "12 ms"),
        ("When cached it loads in under 5 ms.", "5 ms"),
        ("The model gets RMSE 0.52", "0.52"),
        ("This release has an accuracy of 0.93.", "0.93"),
        ("On Python 3.12 the loss is 3.12.", "3.12"),
        ("About 0.93 of them", "0.93"),
        ("| Version | % removed |\n|---|---|\n| 1.2 | 6.29 |", "6.29"),
        ("# Changelog\n\n## 1.4\n\n- Parsing is 30% faster than in 1.3.", "30%"),
    ],
)
def test_results_are_found_in_maths_and_beside_versions_and_bounds(prose, expected):
    assert [text for _, text in typed_measurements(prose)] == [expected]


@pytest.mark.parametrize(
    "prose",
    [
        *("Python 3.15", "Django 4.2 is out", "Works on Python 3.9, 3.10, and 3.11."),
        *(
            "Deprecated since 2.4.",
            "It will be removed in 3.0.",
            "Use 1.5 or later",
            "the 0.18.x line",
        ),
        *("## msgpack 1.0", "Unlike 1.4.2, all of 1.5 and v1.5 do", "We dropped support for 3.8."),
        *(
            "p < 0.05",
            "p<.05",
            "$p < 0.05$",
            "p &lt; 0.001",
            "accuracy > 0.9",
            "p ≤ 0.01",
            "α = 0.05",
        ),
        *("a threshold of 0.5", "a 95% confidence interval", r"a $95\%$ confidence interval"),
        *("Files > 10 MB are refused.", "The timeout is 30 s.", "It defaults to 128 KiB."),
        *("At least 10 GB of free space", "It responds with a 403 there.", "commit 064e492"),
        *(r"$\bar x \pm 1.96\sigma$", r"$2 \times 3$", "$0.5 x^2$", r"$\beta_1 = 0.9$", "$1$"),
        r"${{ p['a'] * 1.5 }} \pm {{ p['b'] * 2.5 }}\%$",
    ],
)
def test_versions_thresholds_and_formulas_are_not_results(prose):
    assert list(typed_measurements(prose)) == []


def test_a_changelog_is_known_by_its_name():
    entry = "- Work with 2.0 again"
    assert list(typed_measurements(entry, file_name="CHANGELOG.md")) == []
    assert list(typed_measurements(entry, file_name="results.md")) == [(1, "2.0")]


@pytest.mark.parametrize("name", ["quay", "*quay*", "**quay**", "`quay`", "[quay](a.md)"])
def test_a_version_after_since_and_a_name(name):
    assert list(typed_measurements(f"Since {name} 0.19, the keys are in YAML.")) == []
