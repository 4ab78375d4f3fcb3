"""`proofpress check`: false claims, and numbers that no script printed."""

import json
from dataclasses import asdict

import click

from proofpress.cli import terminal
from proofpress.errors import ProofpressError
from proofpress.hosts.loading import build_unseen
from proofpress.pages.page import Note
from proofpress.pages.prose import EXCUSE, typed_measurements
from proofpress.pages.site import Site
from proofpress.project.config import Location, site_config


def check_site(location: Location, as_json: bool) -> bool:
    try:
        site = build_unseen(site_config(location), terminal.note)[1].site
    except ProofpressError as error:
        if as_json:
            click.echo(json.dumps({"findings": [], "error": str(error)}, indent=2))
        raise
    findings = [("false-claim", note) for note in site.false_claims()]
    findings += [("typed-measurement", note) for note in _typed(site)]
    findings.sort(key=lambda finding: (finding[1].page, finding[1].line or 0))
    if as_json:
        listed = [{"kind": kind, **asdict(note)} for kind, note in findings]
        click.echo(json.dumps({"findings": listed}, indent=2))
        return not findings
    for _, note in findings:
        click.echo(str(note))
    if any(kind == "typed-measurement" for kind, _ in findings):
        click.echo(
            f"\nCite a proof, or use cited(). To excuse a line, add <!-- {EXCUSE} --> to it."
        )
    claims = len({(page.path, c.line, c.words) for page in site.pages for c in page.claims})
    pages = len({page.path for page in site.pages})
    click.echo(f"Pages: {pages}. Claims: {claims}. Findings: {len(findings)}.")
    return not findings


def _typed(site: Site) -> list[Note]:
    packages = {
        name.lower() for r in site.results.values() if r.record for name in r.record.packages
    }
    notes = []
    for path in dict.fromkeys(page.path for page in site.pages):
        file = site.project.root / path
        if file.is_file():
            source = file.read_text(encoding="utf-8-sig", errors="replace")
            notes += [
                Note(path, line, f"{text!r} looks like a measurement, but no proof printed it")
                for line, text in typed_measurements(source, packages)
            ]
    return notes
