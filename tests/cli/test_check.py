"""Which files `check` looks at, and from where."""

import json
import subprocess

import pytest

from editing import commit_all


def found(site, *paths):
    report = json.loads(site.cli("check", "--json", *paths, fails=True, stderr=subprocess.DEVNULL))
    return [(finding["page"], finding["kind"]) for finding in report["findings"]]


def test_files_outside_the_docs_need_no_proof_to_run(site):
    site.proof("p", "raise SystemExit(3)")
    site.write("README.md", b"\xef\xbb\xbf# Caf\xc3\xa9\r\n\r\nIt takes 5 ms.\r\n")
    site.write("README.md.in", "It takes 5 ms.")
    for path in ("my notes/a/b.md", "my notes/.old/c.md", "my notes/out/d.md", "my notes/e.txt"):
        site.write(path, "It takes 6 ms.")
    site.write(".gitignore", "out/\n")
    commit_all(site.root)
    assert "README.md:3: '5 ms'" in site.cli("check", "README.md", fails=True)
    assert [page for page, _ in found(site, "my notes", "README.md.in", "my notes/a")] == [
        "README.md.in",
        "my notes/a/b.md",
    ]
    assert "no file or folder READNE.md" in site.cli("check", "READNE.md", fails=True)
    assert "no Markdown in proofs" in site.cli("check", "proofs", fails=True)


@pytest.mark.slow
def test_only_the_named_pages_count_also_from_a_subfolder(site):
    site.write(
        "mkdocs.yml", "site_name: T\nplugins:\n  - macros: {include_dir: parts}\n  - proofpress\n"
    )
    site.proof("p", "print('v: 2')")
    site.proof("broken", "raise SystemExit(3)")
    site.write("parts/claim.md", "{{ claim(proof('p')['v'] > 3, 'big') }}")
    site.page("{% include 'claim.md' %}", "guide/a.md")
    site.page("{{ proof('p')['no such label'] }} in 7 ms", "b.md")
    site.write("README.md", "It takes 5 ms.")
    root = site.root
    site.root = root / "docs/guide"
    assert found(site, ".", "../../README.md") == [
        ("README.md", "typed-measurement"),
        ("docs/guide/a.md", "false-claim"),
    ]
    assert "no such label" in site.cli("check", "../b.md", fails=True)
    site.root = root.parent
    log = site.cli("check", "-f", "my site/mkdocs.yml", fails=True)
    assert "run this command in the folder where you build the site" in log


def test_check_exclude(site):
    site.write(
        "proofpress.toml", 'check_exclude = ["blog/*", "!blog/new.md", "OLD.md", "docs/x.md"]'
    )
    for path in ("docs/blog/old.md", "docs/blog/new.md", "docs/x.md", "docs/a/OLD.md", "OLD.md"):
        site.write(path, "It takes 5 ms.")
    assert found(site) == [("docs/blog/new.md", "typed-measurement")]
    assert "Pages: 0. Claims: 0. Findings: 0." in site.cli("check", "OLD.md", "docs/x.md")
