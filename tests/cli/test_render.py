"""The real command, on proofs that run."""

import shutil

import yaml

from sites import REPO


def test_it_runs_what_is_cited_and_checks_in_a_fresh_clone(site):
    (site.root / "mkdocs.yml").unlink()
    site.proof("first", "\nx = 3\nprint('v:', x)")
    site.proof("second", "print('w: 7 ms')")
    site.proof("uncited", "raise SystemExit(1)")
    source = "{% if proof('first')['v'] > 2 %}It takes {{ proof('second')['w'] }}.{% endif %}\n"
    site.write("README.md.in", source)
    hooks = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())
    render, check = ([*hook["entry"].split(), *hook["args"]] for hook in hooks)
    assert "uncited" not in site.run(*render)
    text = (site.root / "README.md").read_text()
    assert "It takes [7 ms][second:1]." in text
    assert "[second:1]: proofs/second.py#L1" in text
    assert str(site.root) not in text
    shutil.rmtree(site.root / ".cache")
    assert "README.md is up to date" in site.run(*check)

    site.write("README.md.in", source + "{{ claim(proof('first')['v'] > 5, 'many') }} in 40 ms")
    findings = site.cli("check", ".", fails=True)
    assert "README.md.in:2: the claim 'many' is false" in findings
    assert "README.md.in:2: '40 ms' looks like a measurement" in findings
    assert "Findings: 2." in findings  # and none in README.md

    site.write("README.md.in", "\n{{ proof('uncited')['v'] }}")
    assert "README.md.in:2: proofs/uncited.py" in site.run(*render, fails=True)
    assert (site.root / "README.md").read_text() == text
