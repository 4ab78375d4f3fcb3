"""The files that a run saved, as text to cite from."""

import json
import posixpath
import unicodedata

from proofpress.errors import ProofpressError, suggest
from proofpress.project.outputs import is_pattern, matches
from proofpress.records.record import Run

LARGEST_CITED_MB = 50


def saved_name(run: Run, wanted: str) -> str:
    """The key of `Run.files` that a page means. A pattern serves where each run has a new name."""
    name = _plain(wanted)
    for known in run.files:
        if _plain(known) == name:
            return known
    fitting = [known for known in run.files if is_pattern(name) and matches(name, _plain(known))]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise ProofpressError(
            f"{wanted!r} matches {len(fitting)} files that it saved, such as {fitting[0]!r} and "
            f"{fitting[1]!r}. Name one, or narrow the pattern."
        )
    raise ProofpressError(
        f"it saved no file {wanted!r}. {suggest(name, run.files, 'files that it saved')} "
        "A listed proof keeps only its `outputs`."
    )


def saved_text(run: Run, wanted: str) -> str:
    content = run.files[saved_name(run, wanted)]
    if len(content) > LARGEST_CITED_MB * 1e6:
        raise ProofpressError(
            f"{wanted} has {len(content) / 1e6:.0f} MB, and a cited file may have "
            f"{LARGEST_CITED_MB}. Save the rows to be cited in a file of their own."
        )
    if "\0" in (text := text_of(content)):
        raise ProofpressError(f"{wanted} is not text. Save it as CSV or JSON.")
    return text


def text_of(content: bytes) -> str:
    """Unicode, or else what Excel saves on Windows. Every line ends in `\\n`."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
    if "\n" not in text:
        return text.replace("\r", "\n")
    return text.replace("\r", "")


def _plain(name: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/"))
