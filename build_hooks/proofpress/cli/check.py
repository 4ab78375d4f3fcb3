"""`proofpress check`: false claims, and numbers that no script printed."""

import json
from dataclasses import asdict

import click

from proofpress.cli.pages import read_edition
from proofpress.errors import ProofpressError
from proofpress.project.config import Location
from proofpress.reports.audit import TYPED_MEASUREMENT, audit
from proofpress.reports.prose import EXCUSE


def check_site(location: Location, as_json: bool) -> bool:
    try:
        edition = read_edition(location)
    except ProofpressError as error:
        if as_json:
            click.echo(json.dumps({"findings": [], "error": str(error)}, indent=2))
        raise
    findings = audit(edition)
    if as_json:
        listed = [{"kind": finding.kind, **asdict(finding.note)} for finding in findings]
        click.echo(json.dumps({"findings": listed}, indent=2))
        return not findings
    for finding in findings:
        click.echo(str(finding.note))
    if any(finding.kind == TYPED_MEASUREMENT for finding in findings):
        click.echo(
            f"\nCite a proof, or use cited(). To excuse a line, add <!-- {EXCUSE} --> to it."
        )
    claims = {(page.path, c.line, c.words) for page in edition.documents for c in page.claims}
    pages = {page.path for page in edition.documents}
    click.echo(f"Pages: {len(pages)}. Claims: {len(claims)}. Findings: {len(findings)}.")
    return not findings
