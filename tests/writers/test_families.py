"""Anchors, commands and a large matrix's page, with no build."""

import re
import subprocess
from pathlib import Path

import pytest

from proofpress.document.document import Document, Edition
from proofpress.project.matrix import with_variants
from proofpress.project.project import Project
from proofpress.project.script import Entry, Script, Settings
from proofpress.records.machine import Machine
from proofpress.records.masking import with_secrets_masked
from proofpress.records.memo import Memo
from proofpress.records.record import Line, Record, Run
from proofpress.records.result import Result, State
from proofpress.writers import anchors, markdown
from proofpress.writers.addresses import Addresses
from proofpress.writers.downloads import Downloads
from proofpress.writers.html import proof_pages
from proofpress.writers.html.highlighting import highlighted
from proofpress.writers.html.page import Page, Website
from proofpress.writers.html.renderer import Renderer
from proofpress.writers.invocations import invocation

PROJECT = Project(Path("/s"), Path("/s/proofs"), Path("/s/cache"))


def command(line, cwd="", **settings):
    entry = Entry("proofpress.toml", command=line, cwd=cwd)
    return Script("p", b"", "p", Settings(**settings), language="command", entry=entry)


def variants(**matrix):
    axes = tuple((key, tuple(values)) for key, values in matrix.items())
    return with_variants({"p": command("train", matrix=axes)}, broken=None)


def typed(script):
    results = with_secrets_masked(PROJECT, {"p": Result(script, State.WAITING)})
    return invocation(results["p"]).typed


def test_any_values_give_distinct_and_safe_anchors():
    odd = [
        "a",
        "A",
        "a b",
        "a-b",
        "a_b",
        "..",
        ".",
        "",
        "é",
        "/",
        "x" * 300,
        "x" * 301,
        -1,
        "1_b-2",
    ]
    found = [anchors.variant(script) for script in variants(a=odd, b=odd).values()]
    assert len(set(found)) == len(odd) ** 2
    assert all(re.fullmatch(r"[a-z\d][a-z\d_.-]{0,70}(?<!\.)", anchor) for anchor in found)


@pytest.mark.parametrize(
    ("line", "printed"),
    [("printenv A", "it's $a\n"), ("true; echo $A | cat", "it's $a\n"), ("ls", "inside\n")],
)
def test_the_typed_command_does_what_the_proof_did(tmp_path, line, printed):
    (tmp_path / "a b").mkdir()
    (tmp_path / "a b/inside").touch()
    line = typed(command(line, cwd="a b", env=(("A", "it's $a"),)))
    assert subprocess.check_output(line, shell=True, cwd=tmp_path, text=True) == printed


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("DB_PASSWORD=1234 go --token=abc", "DB_PASSWORD=******** go --token=********"),
        (
            "go --password 'a b' -H 'X-Api-Key: k1'",
            "go --password '********' -H 'X-Api-Key: ********'",
        ),
        ("go ghp_Zq81LmXw02PdRt77Yv1", f"go {'*' * 23}"),
        ("go /s/data /sx", "go ./data /sx"),
        ('go --token "$TOKEN" --max-tokens 100 --secret-ballot off --sort-key name', None),
    ],
)
def test_secrets_and_local_paths_in_a_command_are_hidden(line, shown):
    assert typed(command(line)) == (shown or line)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", "/* a */"),
        ("a.R", "# a"),
        ("bench", "#!/usr/bin/env node\n// a"),
        ("Makefile", "# a"),
    ],
)
def test_a_source_is_highlighted_in_its_own_language(name, source):
    lines = highlighted(f"\n\n{source}" if "!" not in source else source, name)
    assert lines[-1] == f'<span class="proof-c">{source.splitlines()[-1]}</span>'
    assert len(lines) == (2 if "!" in source else 3)


def test_a_page_of_200_variants_is_light():
    lines = tuple(Line(f"epoch {n}: loss 0.{n}", 0) for n in range(500))
    run = Run(lines, 1, lines, {"log.csv": b"a,b\n" * 500})
    record = Record("p", "2026-01-01", Machine("cpu", 1, "os", "3"), {}, {}, (run,))
    scripts = variants(lr=range(20), seed=range(10))
    results = {name: Result(it, State.CURRENT, record) for name, it in reversed(scripts.items())}
    downloads = Downloads(PROJECT, results, {name: {} for name in results})
    site = Website(Edition(PROJECT, results), downloads, Renderer(Memo()), Addresses())
    family = downloads.families["p"]
    assert [result.script.name for result in family.results] == list(scripts)
    html = proof_pages.proof(Page(site, Document("", "proofs/p/")), family, {})
    assert len(html) < 350_000
    assert " open>" not in html
    files = dict(downloads.of_proofs())
    wholes = re.findall(r'href="(variants/[^"]+)"', html)
    assert len(wholes) == 600
    assert all(f"proofs/p/{path}" in files for path in wholes)
    assert markdown.proof(family, "en").count("\n## lr=") == 200
