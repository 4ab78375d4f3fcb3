"""A run's output, standard error and saved text files, as the lines that a `Place` counts."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from proofpress.records.record import Run
from proofpress.values.saved import text_of

_TEXT = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt", ".log", ".md")
_LINES: WeakKeyDictionary[Run, dict[tuple[str, str], Sequence[str]]] = WeakKeyDictionary()


def is_text(file: str) -> bool:
    """Whether a saved file is worth showing though nothing cites it."""
    return file.lower().endswith(_TEXT)


def lines_of(run: Run, stream: str, file: str = "") -> Sequence[str]:
    known = _LINES.setdefault(run, {})
    if (stream, file) not in known:
        known[stream, file] = _read(run, stream, file)
    return known[stream, file]


def _read(run: Run, stream: str, file: str) -> Sequence[str]:
    if file:
        text = text_of(run.files[file])
        return text.removesuffix("\n").split("\n") if text else []
    return [line.text for line in (run.lines if stream == "output" else run.stderr)]
