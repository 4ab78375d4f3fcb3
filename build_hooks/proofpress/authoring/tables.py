"""Makes a table's node from printed JSON."""

from dataclasses import replace
from typing import Any

from proofpress.authoring.draft import Draft
from proofpress.document.nodes import Cell, CitedValue, Table
from proofpress.errors import ProofpressError, suggest
from proofpress.values.data import Datum, Number, written
from proofpress.values.expressions import Citation
from proofpress.values.json_rows import Entry, Row, rows_of

MOST_ROWS = 100


def table(draft: Draft, citation: Citation, data: Datum, columns: Any) -> Table:
    rows, line = rows_of(data), draft.line()
    titles = {key: draft.text(title) for key, title in headings(columns, rows).items()}
    shown = rows[:MOST_ROWS]
    return Table(
        line=line,
        proof=citation.proof,
        titles=tuple(titles.values()),
        numeric=tuple(
            all(isinstance(row[key].datum, Number | None) for row in shown if key in row)
            for key in titles
        ),
        rows=tuple(
            tuple(cell(citation, row[key], line) if key in row else "" for key in titles)
            for row in shown
        ),
        rows_left_out=len(rows) - len(shown),
    )


def headings(wanted: Any, rows: list[Row]) -> dict[str, str]:
    """Keys with their headings, from a key, a list of keys, or a dict of both."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    chosen = keys if wanted is None else [wanted] if isinstance(wanted, str | int) else wanted
    titles = {}
    for key in chosen:
        name = key if isinstance(key, str) else str(key)
        if name not in keys:
            raise ProofpressError(f"the rows have no {key!r}. {suggest(name, keys, 'keys')}")
        titles[name] = chosen[key] if isinstance(chosen, dict) else name
    return titles


def cell(citation: Citation, entry: Entry, line: int | None) -> Cell:
    """A number is a linked value, and all else is text."""
    text = "" if entry.datum is None else written(entry.datum)
    if not isinstance(entry.datum, Number):
        return text
    expression = replace(citation, path=(*citation.path, *entry.path))
    return CitedValue(line=line, text=text, expression=expression, datum=entry.datum)
