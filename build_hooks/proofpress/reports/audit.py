"""The audit: false claims, and measurements that no proof printed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from proofpress.document.document import Edition, Note
from proofpress.errors import ProofpressError
from proofpress.reports.problems import false_claims
from proofpress.reports.prose import typed_measurements
from proofpress.reports.unrendered import left_as_text

FALSE_CLAIM, TYPED_MEASUREMENT, UNKNOWN_NAME = "false-claim", "typed-measurement", "unknown-name"


@dataclass(frozen=True)
class Finding:
    """One thing that the audit objects to."""

    kind: str
    note: Note


def audit(edition: Edition, paths: Collection[str]) -> list[Finding]:
    """The findings in these files. In one that is no page of the edition, only prose is read."""
    findings = [Finding(FALSE_CLAIM, note) for note in false_claims(edition)]
    findings += [Finding(TYPED_MEASUREMENT, note) for note in _typed(edition, paths)]
    # On a citing page, only a build can tell whether another plugin fills a tag in.
    uncited = (page for page in edition.documents if not page.has_evidence)
    strays = (n for page in uncited for n in left_as_text(edition, page, page.markdown))
    findings += [Finding(UNKNOWN_NAME, note) for note in dict.fromkeys(strays)]
    chosen = (finding for finding in findings if finding.note.page in paths)
    return sorted(chosen, key=lambda finding: (finding.note.page, finding.note.line or 0))


def _typed(edition: Edition, paths: Collection[str]) -> Iterator[Note]:
    records = (result.record for result in edition.results.values() if result.record)
    packages = {name.lower() for record in records for name in record.packages}
    for path in paths:
        file = edition.project.root / path
        if not file.is_file():
            continue  # a page that a plugin made
        try:
            source = file.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise ProofpressError(
                f"{path}: cannot be read ({error.strerror}). Check its permissions."
            ) from None
        for line, text in typed_measurements(source, packages, file.name):
            yield Note(path, line, f"{text!r} looks like a measurement, but no proof printed it")
