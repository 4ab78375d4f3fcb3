"""A site written for the first release keeps working, unedited.

These tests hold only what a site or a program may rely on. If one fails, mend the package.
"""

import hashlib
import json
import re
import subprocess
import sys
import zipfile

import pytest
from distributed import LocalCluster

from released import CLAIMS, FIXTURE, HOME, TABLES, VALUES, Copy

pytestmark = pytest.mark.builds

RUN_HERE = {"café au lait", "declared", "figures/plot", "figures/shown", "forms", "reads", "speed"}
PROOFS = RUN_HERE | {"hardware/nowhere", "hardware/special"}


@pytest.fixture
def released(tmp_path):
    return Copy(tmp_path / "released site")


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def status(released, *flags, **options):
    report = json.loads(released.cli("status", "--json", *flags, **options))
    assert report["problems"] == []
    return {proof["name"]: proof for proof in report["proofs"]}


def named(state, proofs):
    return {name for name, proof in proofs.items() if proof["state"] == state}


def test_the_fixture_is_unedited():
    listing = [(name, hashlib.sha256(data).hexdigest()) for name, data in contents(FIXTURE).items()]
    digest = hashlib.sha256(json.dumps(sorted(listing)).encode()).hexdigest()
    assert digest == "c8b25ece1c24bfffdcbb04dcbc064f207dbd9d951424f7345f399b853e333a18"


def assert_values(page, expected):
    assert {name: page.shown(name) for name in expected} == {
        name: text for name, (text, _) in expected.items()
    }
    targets = {name: {f"proofs/{target}"} for name, (_, target) in expected.items() if target}
    assert {name: set(page.links("a.proof-value", page.item(name))) for name in targets} == targets


def assert_home(page):
    assert_values(page, HOME)
    assert page.html.title.text.strip().startswith("Fast is 2.50 ms")
    assert page.html.select_one("meta[name=description]")["content"] == "Slow is 10 ms"
    assert page.html.h1.text == "Widget"
    assert page.html.select_one("h2#takes").text == "Takes 2.50 ms"
    assert page.html.pre.text.strip() == "took 10 ms"
    for name in ("link", "link with words"):
        assert page.links("a", page.item(name)) == ["proofs/speed/"]


def assert_values_page(page):
    assert_values(page, VALUES)
    assert not page.item("plain").a
    assert page.item("code").code.text == "mm"
    assert [a.text for a in page.html.select("a.proof-cited")] == ["5 ms", "0.538 µs"]
    assert "A book" in page.html.text
    assert page.html.select('a[href="https://example.org/paper"]')


def assert_figures(page):
    references = page.block("references").select("a")
    assert [a.text for a in references] == ["Figure 1", "Figure 4"]
    saved, chart = (page.html.select_one(a["href"]) for a in references)
    assert (saved, chart) == (page.block("saved"), page.block("chart"))
    assert saved.svg
    assert saved.select('[aria-label="It climbs."]')
    assert "A line up to 200 µs." in saved.figcaption.text
    assert saved.figcaption.em.text == "line"
    assert page.links("a.proof-value", saved) == ["proofs/figures/plot/#L14"]
    image = page.links('img[alt="A few dots."]', page.block("raster"))
    assert image == ["proofs/figures/plot/files/dots.png"]
    assert "admonition" in page.block("shown")["class"]
    assert page.block("shown").figure.svg
    assert chart.select('[aria-label="Two lines."]')
    for words in (
        "The sweep.",
        "Ours",
        "Theirs",
        "server",
        "duration (µs, log",
        "elements (B, log",
    ):
        assert words in chart.text
    assert "laptop" not in chart.text
    assert "not measured" in page.block("missing").text.lower()


def assert_tables_and_listings(page):
    for heading, expected in TABLES.items():
        rows = page.block(heading).select("tbody tr")
        assert [" ".join(row.stripped_strings) for row in rows] == expected, heading
    table = page.block("table")
    assert table.caption.text == "By size."
    assert [cell.text for cell in table.select("thead th")] == ["Size", "Time"]
    assert page.links("a.proof-value", table) == ["proofs/speed/#L17"] * 6
    assert [page.block(heading).pre.text.strip() for heading in ("whole", "line", "range")] == [
        "total: 42 kB\nshards: 2\ntuned: False",
        "share: 12.5%",
        "items: 1,200\ntiny -> 250 µs\nlib.so    414.1 MiB",
    ]
    folded, unfolded = page.block("folded"), page.block("unfolded")
    assert (folded.has_attr("open"), unfolded.has_attr("open")) == (False, True)
    assert "from _pace import PACE" in folded.pre.text
    assert "proofs/speed/speed.py" in page.links("a[download]", folded)


def assert_proof_pages(released):
    assert {f"proofs/{name}/" for name in PROOFS} <= set(released.page("proofs/").links("a[href]"))
    speed = released.page("proofs/speed/").html
    assert 'print(f"fast: ' in speed.find(id="L14").text
    for words in ("laptop", "5.00 ms", "server", "7.50 ms"):
        assert words in speed.text
    assert "a note on standard error" in released.page("proofs/forms/").html.text


def assert_downloads(released):
    """Each file that the release published, as its own export lists them, keeps its address."""
    built = contents(released.root / "site")
    for path in json.loads((FIXTURE / "docs/assets/proofpress/.exported.json").read_bytes()):
        if path.endswith(".md"):
            assert path.removesuffix(".md") + ".html" in built
        elif path.endswith((".py", ".csv", ".html.txt")):
            assert built[path] == (FIXTURE / "docs" / path).read_bytes()
        elif not path.startswith("assets/proofpress/export-"):
            assert built[path]
    offered = released.page("proofs/reads/").links('a[download="report.html"]')
    assert offered == ["proofs/reads/files/report.html.txt"]
    assert "assets/proofpress/4fb7bfd6/index-proofs.zip" in released.page("").links("a[download]")


@pytest.mark.parametrize("host", ["mkdocs", "properdocs", "zensical"])
@pytest.mark.slow
def test_each_host_builds_it(released, host):
    released.run(host, "build", "--strict")
    assert_home(released.page(""))
    assert_values_page(released.page("guide/values/"))
    claims = released.page("guide/claims/")
    assert (claims.claims(), claims.claims(".proof-claim--failed")) == (CLAIMS, [])
    assert_figures(released.page("guide/blocks/"))
    assert_tables_and_listings(released.page("guide/blocks/"))
    assert "{{ product }}" in released.page("plain/").html.text
    assert_proof_pages(released)
    assert_downloads(released)
    assert contents(released.root / "experiments") == contents(FIXTURE / "experiments")

    released.edit("data/sizes.csv", "32", "90")
    released.run(host, "build", "--strict")
    home = released.page("")
    assert (home.shown("total"), home.shown("handed over")) == ("100 kB", "100")


def test_it_builds_from_records_alone(released, tmp_path):
    released.run("mkdocs", "build", "--strict", "-f", "laptop.yml")
    home = released.page("index.html", "site-laptop")
    shown = [home.shown(name) for name in ("fast", "drawn", "words", "recorded elsewhere")]
    assert shown == ["5.00 ms", "400 µs", "4", "900 MB/s"]
    assert home.links("a.proof-value", home.item("fast")) == ["proofs/speed/index.html#L14"]

    released.run("mkdocs", "build", "--strict", status=1, RELEASED_MACHINE="server")
    released.run("mkdocs", "build", RELEASED_MACHINE="server")
    assert released.page("").shown("fast") == "7.50 ms"
    assert released.page("guide/claims/").claims(".proof-claim--failed") == ["not on the server"]
    assert named("stale", status(released)) == RUN_HERE  # so nothing ran

    with zipfile.ZipFile(released.root / "site/proofs/reads/reads.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    printed = subprocess.check_output(
        [sys.executable, "reads.py"], cwd=tmp_path / "unpacked/experiments"
    )
    # It counts the files of a folder without reading them, and a zip holds only what was read.
    expected = (tmp_path / "unpacked/expected/reads.txt").read_bytes()
    assert printed == re.sub(rb"shards: \d+", b"shards: 0", expected)
    assert "Left out: experiments/shards/" in (tmp_path / "unpacked/README.txt").read_text()
    assert printed.startswith(b"total: 42 kB")


def test_its_records_are_current_until_what_they_used_changes(released):
    proofs = status(released)
    assert proofs["speed"].keys() >= {"name", "state", "reason", "recorded", "outdated"}
    assert {name: proof["recorded"] for name, proof in proofs.items()} == {
        **{name: ["laptop", "server"] for name in RUN_HERE},
        "hardware/special": ["server"],
        "hardware/nowhere": [],
    }
    assert not any(proof["outdated"] for proof in proofs.values())
    assert named("recorded", proofs) == {"hardware/special"}
    assert named("unmeasured", proofs) == {"hardware/nowhere"}
    from_laptop = status(released, "--config-file", "laptop.yml")
    assert named("recorded", from_laptop) == PROOFS - {"hardware/nowhere"}

    released.edit("experiments/_pace.py", "Stands", "It stands")
    (released.root / "data/more.txt").write_text("five")
    (released.root / "experiments/shards/c.txt").write_text("c")
    outdated = {name: set(p["outdated"]) for name, p in status(released).items() if p["outdated"]}
    assert outdated == {
        name: {"laptop", "server"} for name in ("declared", "figures/plot", "reads", "speed")
    }
    failing = json.loads(released.cli("status", "--json", "-f", "laptop.yml", status=1))
    assert {p["name"] for p in failing["proofs"] if p["state"] == "error"} == outdated.keys()


def test_run_and_status(released):
    listed = released.cli("run", "speed")
    assert '{% set p = proof("speed") %}' in listed
    assert re.search(r'2\.50 ms +\{\{ p\["fast"\] \}\}', listed)
    assert named("current", status(released)) == {"speed"}
    released.cli("run", cwd="docs/guide")
    assert named("current", status(released)) == RUN_HERE
    assert (released.root / ".cache/measured").is_dir()
    assert not (released.root / ".cache/proofpress").exists()
    assert re.search(r"^speed +current", released.cli("status"), re.MULTILINE)
    released.cli("run", "no-such-proof", status=1)

    (released.root / "experiments/random_number.py").write_text(
        "import os\nprint('n:', int.from_bytes(os.urandom(6)))"
    )
    first = released.cli("run", "random_number")
    assert released.cli("run", "random_number", "-f", "mkdocs.yml") == first
    assert released.cli("run", "random_number", "--force") != first


def test_the_limits_in_its_options_and_headers_hold(released):
    (released.root / "experiments/loud.py").write_text("for _ in range(20_000): print('x' * 99)")
    released.cli("run", "loud", status=1)
    released.edit("mkdocs.yml", "max_output_mb: 1", "max_output_mb: 3")
    released.cli("run", "loud")

    (released.root / "experiments/slow.py").write_text("import time\ntime.sleep(30)")
    released.edit("mkdocs.yml", "timeout: 200", "timeout: 1")
    released.cli("run", "slow", status=1)
    released.edit("experiments/speed.py", "import json", "import json, time\ntime.sleep(1.2)")
    released.cli("run", "speed")  # its header allows more


def test_check(released):
    assert json.loads(released.cli("check", "--json"))["findings"] == []
    (released.root / "docs/wrong.md").write_text(
        '# Wrong\n\nIt takes 12.5 ms.\n\n{{ claim(proof("speed")["fast"] > "1 s", "slow") }}\n'
    )
    findings = json.loads(released.cli("check", "--json", "-f", "mkdocs.yml", status=1))["findings"]
    assert [(found["kind"], found["page"], found["line"]) for found in findings] == [
        ("typed-measurement", "docs/wrong.md", 3),
        ("false-claim", "docs/wrong.md", 5),
    ]
    assert "12.5 ms" in findings[0]["message"]
    assert "docs/wrong.md:5" in released.cli("check", status=1)

    released.edit("docs/wrong.md", '"fast"', '"no such label"')
    assert "no such label" in json.loads(released.cli("check", "--json", status=1))["error"]
    released.run("mkdocs", "build", status=1)


def test_record_and_diff(released):
    recorded = released.root / "experiments/recorded"
    released.cli("record", "speed", "--machine", "desk", RELEASED_PACE="0")
    assert set(contents(recorded / "desk")) == {"speed.json"}
    released.cli("record", "--machine", "desk", "--force", "-f", "mkdocs.yml")
    assert set(contents(recorded / "desk")) == {f"{name}.json" for name in RUN_HERE}
    record = json.loads((recorded / "desk/speed.json").read_bytes())
    assert record.keys() >= {"format", "proof", "date", "machine", "packages", "inputs", "typical"}
    assert [run["output"][0] for run in record["runs"]] == ["14: fast: 2.50 ms"] * 2
    assert status(released)["speed"]["recorded"] == ["desk", "laptop", "server"]
    for machine in ("laptop", "server"):
        assert contents(recorded / machine) == contents(FIXTURE / "experiments/recorded" / machine)

    moved = released.cli("diff", "laptop")
    assert re.search(r"fast +5\.00 ms +2\.50 ms +-50% +docs/index\.md:9", moved)
    table = released.cli("diff", "laptop", "--markdown", "-f", "mkdocs.yml")
    assert "| 5.00 ms | 2.50 ms | -50% |" in table
    assert re.search(r"not on the server +false +true", released.cli("diff", "server"))
    released.cli("diff", "no-such-machine", status=1)


@pytest.mark.slow
def test_record_on_a_cluster(released):
    one_worker = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **one_worker) as cluster:
        address = cluster.scheduler_address
        released.cli("record", "speed", "declared", "--machine", "farm", "--scheduler", address)
    on_the_farm = {name for name, proof in status(released).items() if "farm" in proof["recorded"]}
    assert on_the_farm == {"declared", "speed"}


@pytest.mark.slow
def test_export_replaces_the_old_export(released):
    (released.root / "experiments/figures/shown.py").rename(
        released.root / "experiments/figures/renamed.py"
    )
    released.edit("docs/guide/blocks.md", "figures/shown", "figures/renamed")
    released.cli("export", "-f", "mkdocs.yml")
    exported = released.root / "docs/proofs/figures"
    assert sorted(folder.name for folder in exported.iterdir()) == ["plot", "renamed"]
    assert (released.root / "mkdocs.yml").read_bytes() == (FIXTURE / "mkdocs.yml").read_bytes()


def test_init_adds_only_what_is_missing(released):
    released.cli("init")
    assert contents(released.root) == contents(FIXTURE)
    released.cli("init", str(released.root), "--github-pages", cwd="..")
    after = contents(released.root)
    assert after.items() >= contents(FIXTURE).items()
    assert b".cache/measured" in after[".github/workflows/pages.yml"]

    released.cli("init", "../new")
    released.run("mkdocs", "build", "--strict", cwd="../new")
    assert released.page("", "../new/site").links("a.proof-value")
