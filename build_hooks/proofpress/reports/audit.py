"""The audit: false claims, and measurements that no proof printed."""

from dataclasses import dataclass

from proofpress.document.document import Edition, Note
from proofpress.reports.problems import false_claims
from proofpress.reports.prose import typed_measurements
from proofpress.reports.unrendered import left_as_text

FALSE_CLAIM, TYPED_MEASUREMENT, UNKNOWN_NAME = "false-claim", "typed-measurement", "unknown-name"


@dataclass(frozen=True)
class Finding:
    """One thing that the audit objects to."""

    kind: str
    note: Note


def audit(edition: Edition) -> list[Finding]:
    findings = [Finding(FALSE_CLAIM, note) for note in false_claims(edition)]
    findings += [Finding(TYPED_MEASUREMENT, note) for note in _typed(edition)]
    # On a citing page, only a build can tell whether another plugin fills a tag in.
    uncited = (page for page in edition.documents if not page.has_evidence)
    strays = (n for page in uncited for n in left_as_text(edition, page, page.markdown))
    findings += [Finding(UNKNOWN_NAME, note) for note in dict.fromkeys(strays)]
    return sorted(findings, key=lambda finding: (finding.note.page, finding.note.line or 0))


def _typed(edition: Edition) -> list[Note]:
    records = (result.record for result in edition.results.values() if result.record)
    packages = {name.lower() for record in records for name in record.packages}
    notes = []
    for path in dict.fromkeys(document.path for document in edition.documents):
        file = edition.project.root / path
        if file.is_file():
            source = file.read_text(encoding="utf-8-sig", errors="replace")
            notes += [
                Note(path, line, f"{text!r} looks like a measurement, but no proof printed it")
                for line, text in typed_measurements(source, packages)
            ]
    return notes
