"""Benchmark tools' results. The fixtures are what the real tools made: see their `make.sh`."""

import json
import re
import statistics
import time
from fractions import Fraction
from pathlib import Path

import pyperf
import pytest

from drafts import rendered, run_of
from proofpress.errors import ProofpressError
from proofpress.values.benchmarks import read_benchmarks
from proofpress.values.data import Number
from proofpress.values.units import Unit

MADE = Path(__file__).parents[1] / "fixtures/benchmarks/made"
STATISTICS = {"mean", "stdev", "median", "min"}


def text(name):
    return (MADE / name).read_text(encoding="utf-8")


def rows(name):
    found = read_benchmarks(text(name)).rows
    return {str(row["name"].datum): {k: cell.datum for k, cell in row.items()} for row in found}


def seconds(number):
    return float(number.amount * number.unit.factor_to(Unit.parse("s")))


def shown(source, output="", **files):
    document, plain = rendered(source, run_of(output, files=files))
    return " ".join([plain, *(error.message for error in document.errors)]).strip()


@pytest.mark.parametrize(
    ("name", "key", "given"),
    [
        ("pytest.json", "test_json", "mean stdev median min"),
        ("pytest.txt", "test_json", "mean stdev median min"),
        ("pytest.json", "test_once", "mean median min"),
        ("pytest.txt", "test_once", "mean median min"),
        ("pytest-columns.txt", "test_once", "median"),
        ("pyperf.json", "sum of two", "mean stdev median min"),
        ("pyperf.txt", "sum of two", "mean stdev"),
        ("pyperf-stats.txt", "sum of two", "mean stdev median min"),
        ("pyperf-timeit.txt", "timeit", "mean stdev"),
        ("hyperfine.json", "sleep 0.001", "mean stdev median min"),
        ("hyperfine.txt", "sleep 0.001", "mean stdev min"),
        ("hyperfine-once.json", "once", "mean median min"),
        ("hyperfine-once.csv", "once", "mean median min"),
        ("hyperfine-once.txt", "once", "mean"),
        ("google.json", "BM_ends_in_mean", "mean"),
        ("google.txt", "BM_ends_in_mean", "mean"),
        ("google.json", "BM_Fails", ""),
        ("google.txt", "BM_Fails", ""),
        ("google.csv", "BM_Fails", ""),
        ("google.csv", "BM_ends_in_mean", "mean stdev median min"),
        ("google-aggregates.json", "BM_Fill/64", "mean stdev median"),
        ("google-aggregates.txt", "BM_ends_in_mean", "mean stdev median"),
        ("go-verbose.txt", "BenchmarkTalks", "mean"),
        ("go-count.txt", "BenchmarkTalks", "mean stdev median min"),
        ("criterion.txt", "a name that is too long for its line", "mean"),
        ("criterion-bencher.txt", "sum 20", "median"),
    ],
)
def test_only_what_a_tool_gives_is_there(name, key, given):
    row = rows(name)[key]
    assert STATISTICS & set(row) == set(given.split())
    if "mean" in row:
        assert row["mean"].spread == row.get("stdev")
        assert 1 <= row["mean"].amount < 1000 or str(row["mean"].unit) == "ns"


@pytest.mark.parametrize(
    ("saved", "printed"),
    [
        ("pytest.json", "pytest.txt"),
        ("pyperf.json", "pyperf.txt"),
        ("pyperf.json", "pyperf-stats.txt"),
        ("pyperf-memory.json", "pyperf-memory.txt"),
        ("hyperfine.json", "hyperfine.txt"),
        ("hyperfine.json", "hyperfine.csv"),
        ("google.json", "google.txt"),
        ("google-repeated.json", "google-repeated.txt"),
        ("google-aggregates.json", "google-aggregates.txt"),
    ],
)
def test_a_file_and_the_output_of_one_run_agree(saved, printed):
    exact, rounded = rows(saved), rows(printed)
    assert set(exact) == set(rounded)
    for name, row in rounded.items():
        for key, datum in row.items():
            if isinstance(datum, Number):
                amount = datum.amount * datum.unit.factor_to(exact[name][key].unit)
                assert amount == pytest.approx(exact[name][key].amount, rel=0.005, abs=0.051)
            else:
                assert datum == exact[name][key]


def test_pyperf_has_the_statistics_that_pyperf_works_out():
    for benchmark in pyperf.BenchmarkSuite.load(str(MADE / "pyperf.json")):
        row = rows("pyperf.json")[benchmark.get_name()]
        expected = benchmark.mean(), benchmark.stdev(), benchmark.median()
        found = [seconds(row[key]) for key in ("mean", "stdev", "median")]
        assert found == pytest.approx(expected, rel=1e-12, abs=0)
    assert str(rows("pyperf-memory.json")["command"]["mean"].unit) == "MiB"


def test_a_mean_reads_well_and_keeps_its_amount():
    entry = {"command": "json", "mean": 3.4217e-05, "stddev": 1.5e-06}
    saved = json.dumps({"results": [entry | {"parameters": {"min": "2", "mode": "fast"}}]})
    row = read_benchmarks(saved).rows[0]
    assert row["mean"].datum.amount == Fraction("34.217")
    assert [str(row[key].datum) for key in ("param_min", "mode")] == ["2", "fast"]
    page = "{% set m = p.benchmarks('out')['json']['mean'] %}{{ m }}|{{ m.pm }}|{{ m.digits(5) }}"
    assert re.fullmatch(r"34.2 µs\|34.2 ± 1.5 µs\|34.217 µs", shown(page, out=saved))
    assert shown(page.replace("'out'", ""), f"starting\n{saved}\ndone").startswith("34.2 µs")


def test_parameters_groups_and_metrics_are_columns():
    def cells(name, benchmark, *keys):
        return [str(rows(name)[benchmark][key]) for key in keys]

    assert cells("pytest.json", "test_sorted[10]", "size", "group") == ["10", "sorting"]
    assert cells("hyperfine.json", "sleep 0.002", "n", "runs") == ["0.002", "3"]
    counted = "BM_Count/n:5000/real_time"
    assert cells("google.json", counted, "n", "hits", "label") == ["5000", "1,500", "a label"]
    assert cells("google.json", "BM_Fails", "error") == ["no device"]
    assert len(rows("google-repeated.json")) == len(rows("google-repeated.txt")) == 5
    repeat = "BenchmarkRepeat/size=10"
    assert cells("go-count.txt", repeat, "size", "procs", "B/op") == ["10", "2", "16 B/op"]


def test_go_names_do_not_depend_on_the_machine():
    names = list(rows("go-verbose.txt"))
    assert names == list(rows("go-count.txt")) == list(rows("go.jsonl"))
    assert names[2:] == ["BenchmarkSHA/sha-256", "BenchmarkTalks"]
    both = rows("go-cpus.txt")
    assert [str(both[f"BenchmarkSHA/sha-256{end}"]["procs"]) for end in ("", "-2")] == ["1", "2"]
    two = "".join(f"pkg: {it}\nBenchmarkA-4 \t 10\t 5 ns/op\n" for it in "xy")
    assert list(map(str, read_benchmarks(two).column("name"))) == ["x.BenchmarkA", "y.BenchmarkA"]


def test_the_results_of_go_count_are_samples():
    times = re.findall(r"size=10-2\s+\d+\s+(\S+) ns/op", text("go-count.txt"))
    samples = [float(it) * 1e-9 for it in times]
    row = rows("go-count.txt")["BenchmarkRepeat/size=10"]
    expected = statistics.mean(samples), statistics.stdev(samples), min(samples)
    found = [seconds(row[key]) for key in ("mean", "stdev", "min")]
    assert found == pytest.approx(expected, rel=1e-9, abs=0)


def test_criterion_prints_an_interval_round_its_slope_or_mean():
    printed = rows("criterion.txt")
    assert len(printed) == 5  # and no row for a change or a throughput
    for name, middle in [("sizes/sum/100", "slope"), ("flat/sum", "mean")]:
        saved = rows(f"criterion/{name}/new/estimates.json")["estimates"]
        assert seconds(printed[name]["mean"]) == pytest.approx(seconds(saved[middle]), 1e-4, 0)
        assert seconds(printed[name]["ci_low"]) < seconds(printed[name]["ci_high"])
    with pytest.raises(ProofpressError, match="no results"):
        read_benchmarks(text("criterion/flat/sum/change/estimates.json"))


def test_criterions_folder_is_rows_of_its_newest_results():
    paths = (MADE / "criterion").rglob("*.json")
    files = {f"target/{path.relative_to(MADE).as_posix()}": path.read_bytes() for path in paths}
    page = "{% set b = p.benchmarks('./target/criterion/') %}{{ b.column('name')|join(';') }} "
    median = rows("criterion/sum 20/new/estimates.json")["estimates"]["median"]
    names = "flat/sum;sizes/sum/100;sizes/sum/1000;sum 20"
    assert shown(page + "{{ b['sum 20']['median'] }}", **files) == f"{names} {median}"


@pytest.mark.parametrize("name", ["pytest.json", "pytest.txt", "go.jsonl", "google-repeated.json"])
def test_a_cell_knows_its_line_in_a_file_as_people_save_it(name):
    lines = text(name).split("\n")
    for row in read_benchmarks("\ufeff" + "\r\n".join(lines)).rows:
        assert str(row["name"].datum) in lines[row["name"].line]
        if "mean" in row:
            assert re.search(r'"mean"|"real_time"|ns/op|^test_', lines[row["mean"].line])


def test_lines_of_many_spaces_take_no_time():
    lines = ["Benchmark  Time  CPU  Iterations", *[f"test a{' ' * 1900}time: 1"] * 200]
    start = time.process_time()
    with pytest.raises(ProofpressError, match="no results"):
        read_benchmarks("\n".join(lines))
    assert time.process_time() - start < 1


def test_bad_input_is_named():
    page = "{{ p.benchmarks('out')[0]['mean'] }}"
    assert "out: line 7 is not JSON" in shown(
        page, out="\n".join(text("hyperfine.json").split("\n")[:7])
    )
    assert "out: it holds no results" in shown(page, out='{"benchmarks": [1, {"name": 2}]}')
    assert "name it: benchmarks('out')" in shown("{{ p.benchmarks() }}", "hello", out="{}")
    assert "stdev" in shown("{{ p.benchmarks()['once']['stdev'] }}", text("hyperfine-once.txt"))


def test_the_real_tools_are_cited_from_their_files_and_their_output(site):
    site.write("bench_one.py", "def test_sum(benchmark):\n    benchmark(sum, [1, 2])\n")
    commands = {
        "test_sum": "pytest -q -p no:cacheprovider bench_one.py --benchmark-max-time=0.0001 "
        "--benchmark-json=OUT",
        "timeit": "python -m pyperf timeit -q -p1 -n3 -l100 -o OUT 'sum([1, 2])'",
        "nap": "hyperfine -N -r3 -n nap 'sleep 0.002' --export-json OUT",
    }
    config = page = ""
    (site.root / "out").mkdir()
    for name, command in commands.items():
        saved = f"out/{name}.json"
        config += f'[proofs.{name}]\ncommand = "{command.replace("OUT", saved)}"\n'
        config += f'outputs = ["{saved}"]\n'
        for file in (repr(saved), ""):
            page += f"{{{{ proof('{name}').benchmarks({file})['{name}']['mean'].to('ms') }}}}\n\n"
    site.write("proofpress.toml", config)
    site.page(page)
    site.build("--strict")
    found = [float(value.removesuffix(" ms").replace(",", "")) for value in site.values()]
    assert found[::2] == pytest.approx(found[1::2], rel=0.04)
    nap = json.loads(site.record("nap").files["out/nap.json"])
    assert found[4] == pytest.approx(nap["results"][0]["mean"] * 1000, rel=0.01)
    for link in site.html().select("a.proof-value"):
        assert site.target("index.html", link["href"]).exists()
