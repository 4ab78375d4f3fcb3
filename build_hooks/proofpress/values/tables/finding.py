"""Finds the tables in some lines, and picks the one that a page means."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofpress.errors import ProofpressError, suggest
from proofpress.values.grid import Cell, Grid
from proofpress.values.tables.aligned import read_aligned
from proofpress.values.tables.boxes import read_box
from proofpress.values.tables.cells import is_ellipsis, read_cell
from proofpress.values.tables.delimited import read_delimited
from proofpress.values.tables.endings import stops_short
from proofpress.values.tables.frames import read_frame
from proofpress.values.tables.printed import PrintedTable, Row, misfit
from proofpress.values.tables.ruled import read_ruled

LONGEST_LINE = 10_000  # characters; a longer one is no table's first line
# Those that need the clearest signs come first.
_READERS = (read_box, read_ruled, read_frame, read_aligned, read_delimited)


def all_tables(lines: Sequence[str]) -> list[PrintedTable]:
    """Every table in order, with those that are in doubt."""
    return list(_scan([unicodedata.normalize("NFC", line) for line in lines]))


def _scan(lines: list[str]) -> Iterator[PrintedTable]:
    start = 0
    while start < len(lines) - 1:
        table = None
        if lines[start].strip() and len(lines[start]) <= LONGEST_LINE:
            table = _read(lines, start)
        if table:
            yield _checked(_without_gaps(table))
        start = max(table.lines.stop if table else 0, start + 1)


def _read(lines: list[str], start: int) -> PrintedTable | None:
    """The first reading that takes in all the rows."""
    short = None
    for table in filter(None, (read(lines, start) for read in _READERS)):
        if stops_short(table, lines):
            short = short or replace(table, doubt=misfit(table.lines.stop))
        elif not short or (not table.doubt and table.lines.stop > short.lines.stop):
            return table
    return short


def _without_gaps(table: PrintedTable) -> PrintedTable:
    """Without the rows and columns of ellipses, which stand for those left out."""
    if table.doubt:
        return table
    kept = [place for place, column in enumerate(table.columns) if not is_ellipsis(column)]
    rows = [[row[place] for place in kept] for row in table.rows if not _is_gap(row)]
    lacks_rows, lacks_columns = len(rows) < len(table.rows), len(kept) < len(table.columns)
    return replace(
        table,
        columns=[table.columns[place] for place in kept],
        rows=rows,
        rows_left_out=table.rows_left_out or "Print all its rows." * lacks_rows,
        columns_left_out=table.columns_left_out or "Print all its columns." * lacks_columns,
    )


def _is_gap(row: Row) -> bool:
    texts = [piece.text for piece in row if piece.text]
    return bool(texts) and all(map(is_ellipsis, texts))


def _checked(table: PrintedTable) -> PrintedTable:
    twice = [name for name, count in Counter(table.columns).items() if count > 1]
    if twice and not table.doubt:
        doubt = f"two of its columns are called {twice[0]!r}. Give each its own name."
        return replace(table, doubt=doubt)
    return table


def find_table(lines: Sequence[str], *columns: str, index: int | None = None) -> Grid:
    """The table that has all these columns. Of several, `index` picks one, as in a list."""
    return grid_of(choose(all_tables(lines), columns, index))


def choose(tables: list[PrintedTable], columns: Sequence[str], index: int | None) -> PrintedTable:
    wanted = [unicodedata.normalize("NFC", column).strip() for column in columns]
    found = tables_with(tables, wanted)
    named = ("the column " if len(wanted) == 1 else "the columns ") + ", ".join(map(repr, wanted))
    if not found:
        raise ProofpressError(f"no printed table has {named}. {_hint(tables, wanted)}")
    if index is None and len(found) > 1:
        raise ProofpressError(
            f"{len(found)} printed tables have {named}, at {_places(found)}. "
            + _how_to_choose(found, wanted)
        )
    if not -len(found) <= (index or 0) < len(found):
        raise ProofpressError(
            f"there is no table at index={index}. Those with {named} are at {_places(found)}, "
            "and the first has index=0."
        )
    table = found[index or 0]
    if table.doubt:
        raise ProofpressError(f"the table at {_places([table])} cannot be read: {table.doubt}")
    return table


def tables_with(tables: list[PrintedTable], columns: Sequence[str]) -> list[PrintedTable]:
    """Those that have these columns, or are in doubt and may have them."""

    def has(table: PrintedTable, column: str) -> bool:
        may_have = table.doubt and f" {column} " in f" {' '.join(table.columns)} "
        return column in table.columns or bool(may_have)

    return [table for table in tables if all(has(table, column) for column in columns)]


def grid_of(table: PrintedTable) -> Grid:
    rows = [
        {
            column: Cell(read_cell(text, names_its_row=not place) if text else None, line)
            for place, (column, (text, line)) in enumerate(zip(table.columns, row, strict=True))
        }
        for row in table.rows
    ]
    left_out = table.rows_left_out and (
        f"the table at {_places([table])} was printed with some rows left out. "
        + table.rows_left_out
    )
    return Grid(table.columns, rows, left_out)


def _places(tables: list[PrintedTable]) -> str:
    numbers = [str(table.lines.start + 1) for table in tables[:6]] + ["..."] * (len(tables) > 6)
    return f"line{'s' * (len(tables) > 1)} {', '.join(numbers)} of the output"


def _hint(tables: list[PrintedTable], wanted: list[str]) -> str:
    if not tables:
        return (
            "No table was found. Its headings need a line to themselves, with no label before them."
        )
    known = [column for table in tables for column in table.columns if column]
    missing = next((column for column in wanted if column not in known), None)
    if missing is None:
        return "They are in different tables."
    hint = suggest(missing, known, "columns")
    if cut := next((table for table in tables if table.columns_left_out), None):
        hint += f" The table at {_places([cut])} has columns left out. {cut.columns_left_out}"
    return hint


def _how_to_choose(found: list[PrintedTable], wanted: list[str]) -> str:
    given = ", ".join(map(repr, wanted))
    by_index = f".grid({given}, index=0) for the first, or index=-1 for the last."
    counts = Counter(column for table in found for column in table.columns)
    if own := next((column for column, count in counts.items() if column and count == 1), None):
        return f"Add a column that only one has, as in .grid({given}, {own!r}); or use {by_index}"
    return f"Use {by_index}"
