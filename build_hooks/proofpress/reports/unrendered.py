"""Tags that were meant to cite a proof, and would be published as they were typed."""

import re
from collections.abc import Iterator

from proofpress.document.document import Document, Edition, Note, UnknownName
from proofpress.values.guessing import guess_labels

_CODE = re.compile(r"<(?P<element>code|pre|script)\b.*?</(?P=element)>", re.DOTALL)
_TAG = re.compile(r"\{[{%]-?\s*(?P<first>\w*)[^{}\n]*")
_CALL = re.compile(r"(?<![\w.])(?:proof|claim)\(")


def broken_by_a_slip(edition: Edition, document: Document) -> list[Note]:
    """The cause, where the host's macros failed on a page because it cites a proof wrongly."""
    slips = _slips(edition, document) if document.host_failed else ()
    return [slip.note for slip in slips]


def left_as_text(edition: Edition, document: Document, published: str) -> list[Note]:
    """Slips that no plugin filled in, such as a `{{ tiny }}` that only another page defines."""
    if document.host_failed or not document.unknown_names:
        return []
    left = {tag["first"] for tag in _TAG.finditer(_CODE.sub("", published))}
    return [slip.note for slip in _slips(edition, document) if slip.name in left]


def from_a_snippet(document: Document, converted: str) -> list[Note]:
    """Tags that came into the page after its macros had run."""
    for tag in _TAG.finditer(_CODE.sub("", converted) if "{" in converted else ""):
        was_in_the_page = re.search(rf"\{{[{{%]-?\s*{tag['first']}\b", document.markdown)
        if not was_in_the_page and (_CALL.search(tag[0]) or tag["first"] in document.names):
            what = "a proof() call" if "proof(" in tag[0] else f"`{tag[0].strip()} …`"
            advice = "Macros do not run in snippets or docstrings: cite on the page, or use {% include %}."
            return [Note(document.path, None, f"{what} was published as text. {advice}")]
    return []


def _slips(edition: Edition, document: Document) -> Iterator[UnknownName]:
    """A site's other placeholders are not ours to judge."""
    if document.has_evidence:
        yield from (it for it in document.unknown_names if it.used_as_ours)
    elif document.unknown_names and edition.results:
        records = (result.record for result in edition.results.values() if result.record)
        labels = {label for record in records for label in guess_labels(record.run)}
        ours = labels.union(edition.results, *(other.names for other in edition.documents))
        for it in document.unknown_names:
            as_a_proof = it.label in labels or (it.label and document.host_failed)
            if it.used_as_ours or as_a_proof or it.name in ours:
                yield it
