"""Readers are told of every number that is from an earlier version, under each host."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from notebook_files import notebook
from repositories import SOURCE, Repository
from sites import until

WORDS = "From an earlier version, measured on 2025-01-01."
NEWER = SOURCE.replace("print", "# newer\nprint")
ROWS = 'rows: [{"n": 1, "ms": 2}, {"n": 2, "ms": 5}]'
POST = """
    {% set new, old = proof("suite")["t"], proof("suite", at="v" ~ 1)["t"] %}
    {{ old }} {{ new.to("us") }} {{ claim(new < old, "faster") }}

    {{ new.history(caption="Over time") }}
"""


@pytest.fixture
def site(tmp_path):
    site = Repository(tmp_path / "my site")
    site.env["CI"] = ""
    site.measured("suite", "t: 8 ms")
    site.measured("train", f"acc: 0.9\n{ROWS}")
    site.commit("v1")
    site.measured("suite", "t: 6 ms", source=NEWER, date="2025-02-01")
    site.proof("train", NEWER)
    site.commit()
    return site


def cards(html):
    found = html.find("template").find_all("div", recursive=False)
    return [" ".join(card.get_text(" ", types=None).split()) for card in found]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_every_place_says_so(site):
    site.measured("lost", "n: 3", source=SOURCE + "print('n')\n")
    site.proof("lost", SOURCE + "\n\nprint('n: 3')\n")
    site.page(POST, "post.md")
    site.page("""
        {% set p = proof("train") %}{{ p["acc"] }} {{ proof("suite")["t"] }} {{ proof("lost")["n"] }}

        {{ p.table("rows") }} {{ p.chart("rows", x="n", y="ms") }} {{ p.output() }} {{ p.source() }}
    """)
    log = site.build("--strict")
    assert "`proofpress record train --machine m` measures it anew" in log
    assert "running" not in log
    html = site.html()
    old, today, lost = html.select("p > a.proof-value")[:3]
    assert ["proof-value--earlier" in it["class"] for it in (old, today, lost)] == [1, 0, 1]
    for place in ("figcaption", ".proof-output", "summary", ".proof-block", ".proof-ending li"):
        assert html.select_one(f"{place} .proof-earlier").text == WORDS
    assert "From an earlier version" in cards(html)[int(old["data-card"])]
    assert "earlier" not in cards(html)[int(today["data-card"])]
    page = site.html("proofs/train/index.html")
    assert WORDS in page.select_one(".proof-notice").text
    assert page.find(id=old["href"].partition("#")[2]).text.strip() == "print('t: 1')"
    assert (site.root / "site/proofs/train/train.py").read_text() == SOURCE
    page = site.html("proofs/lost/index.html")
    assert "The source shown is newer" in page.select_one(".proof-notice").text
    assert page.find(id=lost["href"].partition("#")[2]).text.strip() == "n: 3"
    assert not page.select("[data-printed]")
    readme = members(site.target("index.html", html.select_one(".proof-ending > p a")["href"]))
    assert WORDS in readme["README.txt"]
    assert "The source here is newer" in readme["README.txt"]

    post = site.html("post/index.html")
    old, new = post.select("p > a.proof-value")
    page = site.html(site.target("post/index.html", old["href"]))
    assert (
        "an earlier version (v1), measured on 2025-01-01" in page.select_one(".proof-notice").text
    )
    assert page.select_one("a[href$='post/']")
    assert post.select_one(".proof-claim--earlier")
    assert "8 ms → 6 ms (−25%) On m, since 2025-03-01" in cards(post)[int(new["data-card"])]
    first = site.git("rev-parse", "v1^{}")[:7]
    assert post.select_one(".proof-mark")["aria-label"] == f"2025-03-01, {first}: 8 ms"
    both = members(site.target("post/index.html", post.select_one(".proof-ending > p a")["href"]))
    assert (both["suite.py"], both["earlier/2025-01-01/suite.py"]) == (NEWER, SOURCE)
    assert "earlier/2025-01-01/ has a README of its own" in both["README.txt"]
    site.build("--strict")  # from what the first build kept
    assert site.html("post/index.html").select_one("article") == post.select_one("article")

    status = {it["name"]: it for it in json.loads(site.cli("status", "--json"))["proofs"]}
    assert [status["train"][key] for key in ("state", "earlier")] == ["frozen", "2025-01-01"]
    assert status["suite"]["earlier"] is None


@pytest.mark.slow
def test_no_command_runs_it_even_for_a_false_claim(site):
    marks = site.root.parent / "marks"
    site.proof(
        "timed", f"open({str(marks)!r}, 'a').write('x')\nprint('t: 5')", timing=True, frozen=True
    )
    site.cli("record", "--machine", "here")
    runs = marks.read_text()
    site.write("proofs/timed.py", (site.root / "proofs/timed.py").read_text() + "\n# edited")
    site.page('{{ claim(proof("timed")["t"] < 1, "quick") }}')
    site.write("README.md.in", '{{ proof("timed")["t"] }} {{ proof("suite", at="v1")["t"] }}\n')
    assert "is false" in site.build()
    assert "is frozen" in site.cli("run", "timed", "--force")
    site.cli("check", fails=True)
    site.cli("diff", "here", "--fail-over", "1%")
    site.cli("render", "README.md.in", "-o", "README.md")
    assert "earlier version" in (site.root / "README.md").read_text()
    assert marks.read_text() == runs


@pytest.mark.slow
def test_a_fresh_clone_builds_at_once_from_listed_proofs_and_notebooks(site):
    def configure(seeds):
        site.write(
            "proofpress.toml",
            f"""
            [proofs.fit]
            script = "work/fit.py"
            args = ["{{seed}}"]
            outputs = ["out/model{{seed}}.json"]
            matrix = {{seed = {seeds}}}
            frozen = true
            [proofs.tool]
            command = "my-tool"
            frozen = true
            [proofs.book]
            script = "work/book.ipynb"
            frozen = true
            [proofs.score]
            script = "work/score.py"
            after = ["fit"]
            """,
        )

    fit = "import os, sys, size\nos.makedirs('out', exist_ok=True)\nopen('data/big.txt')\n"
    fit += "open(f'out/model{sys.argv[1]}.json', 'w').write(str(size.N))\nprint('n:', size.N)\n"
    site.write("work/fit.py", fit)
    site.write("work/size.py", "N = 1\n")
    site.write("work/score.py", "print('model:', open('out/model0.json').read())\n")
    site.write("work/book.ipynb", notebook("x = 2", "print('x:', x)"))
    site.write("data/big.txt", "")
    site.write(".gitignore", ".cache/\nsite/\nout/\ndata/\n")
    tool = site.write(site.root.parent / "bin/my-tool", "#!/bin/sh\necho 'rate: 4'\n")
    tool.chmod(0o755)
    site.env["PATH"] = f"{tool.parent}:/usr/bin:/bin"
    configure([0])
    site.cli("record", "--machine", "here")
    site.write("work/size.py", "N = 7\n")
    site.write("work/book.ipynb", notebook("import os", "x = 3", "print('x:', x)"))
    configure([0, 1])
    assert site.cli("record", "--machine", "here").count("running fit") == 1
    site.page("""
        {{ proof("fit")["n"] | join(" ") }} {{ proof("score")["model"] }} {{ proof("tool")["rate"] }}
        {{ proof("book")["x"] }} {{ proof("book", at="HEAD")["x"] }} {{ proof("tool", at="HEAD")["rate"] }}
    """)
    site.commit()
    clone = site.cloned("--depth", "1", "-c", "core.autocrlf=true")
    assert list(clone.ran()) == ["score"]
    values = clone.html().select("p > a.proof-value")
    marked = [it.text + "†" * ("proof-value--earlier" in it["class"]) for it in values]
    assert marked == ["1†", "7", "1†", "4", "2†", "2†", "4†"]
    for link in values:
        assert clone.html(clone.target("index.html", link["href"])).find(
            id=link["href"].split("#")[1]
        )
    assert "x = 2" in clone.html("proofs/book/index.html").text
    unpacked = clone.root.parent / "unpacked"
    shutil.unpack_archive(clone.root / "site/proofs/fit/fit.zip", unpacked)
    (earlier,) = (unpacked / "earlier").iterdir()
    for folder, seed, printed in ((unpacked, "1", "n: 7\n"), (earlier, "0", "n: 1\n")):
        (folder / "data").mkdir(exist_ok=True)
        (folder / "data/big.txt").touch()
        command = [sys.executable, "work/fit.py", seed]
        assert subprocess.check_output(command, cwd=folder, text=True) == printed


@pytest.mark.slow
def test_a_second_language_has_its_own_words_and_revisions(site):
    languages = "[{locale: en, default: true, name: English}, {locale: ja, name: Japanese}]"
    site.write(
        "mkdocs.yml",
        (site.root / "mkdocs.yml").read_text() + f"  - i18n: {{languages: {languages}}}\n",
    )
    site.page(POST, "index.ja.md")
    site.build("--strict")
    link = site.html("ja/index.html").select_one("a.proof-value")
    page = site.target("ja/index.html", link["href"])
    assert "以前のバージョン v1 の値です" in site.html(page).select_one(".proof-notice").text
    download = site.html(page).select_one("a[download]")["href"]
    assert site.target(page, download).read_text() == SOURCE


@pytest.mark.slow
def test_zensical_and_the_preview_follow_a_tag_that_moves(site):
    site.page(POST)
    site.cli("export")
    site.run("zensical", "build")
    link = site.html().select_one("a.proof-value")
    assert link.text == "8 ms"
    assert site.html(site.target("index.html", link["href"])).select_one(".proof-notice")
    site.git("tag", "-f", "v1")
    site.run("zensical", "build")
    assert site.values()[0] == "6 ms"
    with site.serving() as server:
        server.shows("6 ms", "6,000 µs")
        site.git("tag", "-f", "v1", "HEAD~1")
        server.shows("8 ms", "6,000 µs")
        assert server.html("proofs/suite~v1/").select_one(".proof-notice")
        site.proof("suite", NEWER + "# and a comment\n")
        until(lambda: len(server.html().select("p > .proof-value--earlier")) == 2)
        assert not server.count("running")


@pytest.mark.slow
@pytest.mark.parametrize("host", ["mkdocs", "properdocs"])
def test_a_blog_keeps_its_post_when_every_proof_is_gone(site, host):
    shutil.rmtree(site.root / "proofs")
    site.write(
        "mkdocs.yml",
        "site_name: T\ntheme: {name: material, font: false}\nplugins: [blog, proofpress]\n",
    )
    post = (
        '---\ndate: 2025-03-01\n---\n# One\n\n{{ proof("suite", at="v1")["t"] }}\n\n<!-- more -->\n'
    )
    site.page(post, "blog/posts/one.md")
    site.run(host, "build", "--strict", "-f", "mkdocs.yml")
    for path in ("blog/index.html", "blog/2025/03/01/one/index.html"):
        link = site.html(path).select_one("a.proof-value--earlier")
        assert link.text == "8 ms"
        assert site.html(site.target(path, link["href"])).select_one(".proof-notice")
    assert site.html("proofs/index.html").select_one(".proof-list .proof-earlier")
