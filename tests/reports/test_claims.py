"""Timing, claims and the audit."""

import json
import subprocess
import sys

import pytest

from proofpress.reports.prose import typed_measurements
from proofpress.system import core_count

WATCHED = 777  # printed by the run before the timed ones, which is never published


def in_turn(counter, *values):
    """A script that prints the next value each time that it runs."""
    return (
        f"with open('{counter}', 'a') as f: turn = f.tell(); f.write('x')\n"
        f"t = {list(values)}[turn]\nprint('t:', t, 'ms')\nopen('t.txt', 'w').write(str(t))\n"
    )


def test_everything_comes_from_the_most_typical_run(site, tmp_path):
    site.proof("p", in_turn(tmp_path / "n", WATCHED, 9.0, 1.0, 1.2), timing=True)
    site.proof("draw", "print(input())", after=["p"])
    site.page("{{ proof('p')['t'] }} {{ proof('draw')['t'] }}")
    log = site.build("--strict")
    assert site.values() == ["1.2 ms", "1.2 ms"]
    assert site.record("p").files == {"t.txt": b"1.2"}
    assert "wide range over the repeats: 1.0 ms to 9.0 ms" in log
    assert site.html().select_one(".proof-value--noisy")
    assert "1.0 ms to 9.0 ms over 3 runs" in str(site.html().template)


def test_a_timing_proof_runs_alone_even_across_builds(site, tmp_path):
    site.configure("jobs: 4")
    log = tmp_path / "log"
    body = "import time\nfor mark in '<>':\n    open('{}', 'a').write(mark + '{} ')\n    time.sleep(0.3)"
    for name in "abcd":
        site.proof(name, body.format(log, name))
    for name in "TU":
        site.proof(name, body.format(log, name), timing=True, repeat=2)
    builds = [site.start("proofpress", "run", *names) for names in ("TU", "abcd", "")]
    assert [build.wait(120) for build in builds] == [0, 0, 0]
    events, running = log.read_text().split(), set()
    assert len(events) == 20
    for mark, name in events:
        (running.add if mark == "<" else running.remove)(name)
        assert len(running) == 1 or running.isdisjoint("TU")


def test_a_busy_machine_is_told_and_fails_nothing(site):
    site.proof("p", "import time\ntime.sleep(1)\nprint('t: 1 s')", timing=True, repeat=1)
    site.page("{{ proof('p')['t'] }}")
    spin = [sys.executable, "-c", "while True: pass"]
    hogs = [subprocess.Popen(spin) for _ in range(core_count())]
    try:
        assert "timed on a busy machine" in site.build("--strict")
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert "The machine was busy" in str(site.html().template)


def test_a_false_claim_is_marked_and_fails_only_a_strict_build(site):
    site.proof("p", "print('a: 2 ms')\nprint('b: 3 ms')")
    site.page(
        "{% set p = proof('p') %}\n{{ claim(p['a'] > p['b'], 'a is *slower*') }} {{ claim(p['a'] < 5, 'ok') }}"
    )
    assert "docs/index.md:2: the claim 'a is *slower*' is false: 2 ms > 3 ms" in site.build(
        "--strict", fails=True
    )
    site.build()
    false, true = site.html().select(".proof-claim")
    assert (false["class"], true["class"]) == (
        ["proof-claim", "proof-claim--failed"],
        ["proof-claim"],
    )
    assert false.em.text == "slower"
    assert "2 ms > 3 ms" in site.html().select_one(false.a["href"]).text


@pytest.mark.parametrize(("second", "fails"), [(1, False), (8, True)])
def test_a_failed_timing_claim_is_measured_once_more(site, tmp_path, second, fails):
    site.proof("p", in_turn(tmp_path / "n", WATCHED, 9, WATCHED, second), timing=True, repeat=1)
    site.proof("draw", "print(input())", after=["p"])
    site.page("{{ proof('p')['t'] }} {{ proof('draw')['t'] }}")
    site.page("{{ claim(proof('p')['t'] < 5, 'quick') }}", "z.md")
    site.build("--strict", fails=fails)
    assert "running" not in site.build()
    assert site.values() == [f"{second} ms"] * 2
    assert site.record("p").remeasured
    assert "Measured once more" in site.html("proofs/p/index.html").text


def test_check_reports_page_and_line(site):
    site.proof("p", "print('a: 2')")
    site.page(
        "# T\n\n{{ claim(proof('p')['a'] > 3, 'big') }}\nIt takes 12 ms.\n5 MB <!-- proofpress: ignore -->"
    )
    log = site.cli("check", fails=True)
    assert "docs/index.md:3: the claim 'big' is false" in log
    assert "docs/index.md:4: '12 ms' looks like a measurement" in log
    findings = json.loads(site.cli("check", "--json", fails=True))["findings"]
    assert [(f["kind"], f["line"]) for f in findings] == [
        ("false-claim", 3),
        ("typed-measurement", 4),
    ]
    site.page("{{ proof('p')['a'] }} and {{ cited('12 ms', 'a paper') }}")
    assert "Findings: 0" in site.cli("check")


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
