"""`proofpress check`: false claims, and numbers that no script printed."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from proofpress.cli import selection, terminal
from proofpress.cli.pages import read_edition
from proofpress.document.document import Edition
from proofpress.errors import ProofpressError
from proofpress.project.config import Location, load_project
from proofpress.reports.audit import TYPED_MEASUREMENT, audit
from proofpress.reports.prose import EXCUSE


def check_site(location: Location, paths: Sequence[Path], as_json: bool) -> bool:
    try:
        parts = _read(location, paths)
        findings = [
            finding
            for edition, files in parts
            for finding in audit(edition, files)
            if finding.kind != TYPED_MEASUREMENT
            or selection.has_prose(edition.project, finding.note.page)
        ]
    except ProofpressError as error:
        if as_json:
            click.echo(json.dumps({"findings": [], "error": str(error)}, indent=2))
        raise
    findings.sort(key=lambda finding: finding.note.page)
    if as_json:
        listed = [{"kind": finding.kind, **asdict(finding.note)} for finding in findings]
        click.echo(json.dumps({"findings": listed}, indent=2))
        return not findings
    for finding in findings:
        click.echo(str(finding.note))
    if any(finding.kind == TYPED_MEASUREMENT for finding in findings):
        click.echo(
            f"\nCite a proof, or use cited(). To excuse a line, add <!-- {EXCUSE} --> to it. "
            "To pass over a file, list it in the option `check_exclude`."
        )
    pages = (page for edition, files in parts for page in edition.documents if page.path in files)
    claims = {(page.path, claim.line, claim.words) for page in pages for claim in page.claims}
    count = sum(len(files) for _, files in parts)
    click.echo(f"Pages: {count}. Claims: {len(claims)}. Findings: {len(findings)}.")
    return not findings


def _read(location: Location, paths: Sequence[Path]) -> list[tuple[Edition, set[str]]]:
    """The site's pages, then each source of `render`, with the files to audit there.

    Where the files are neither, no proof is run.
    """
    if not paths:
        edition = read_edition(location)
        pages = (page.path for page in edition.documents)
        return [(edition, selection.without_excluded(edition.project, pages))]
    project = load_project(location)
    files = selection.without_excluded(project, selection.named_files(project, paths))
    sources = {file for file in files if selection.is_a_source(project, file)}
    files -= sources
    has_a_page = selection.has_a_page(project, files)
    parts = [(read_edition(location, only=files) if has_a_page else Edition(project, {}), files)]
    for name in sorted(sources):
        from proofpress.hosts import single_file

        source = single_file.load(project, project.root / name)
        parts.append((single_file.read(project, source, terminal.note)[0], {name}))
    return parts
