"""What is special in a polars DataFrame: types under the names, and its shape above it."""

import re
from dataclasses import replace

from proofpress.values.tables.geometry import width
from proofpress.values.tables.printed import Piece, PrintedTable, Row
from proofpress.values.tables.wrapping import joined

_NUMERIC = r"[iuf](?:8|16|32|64|128)|decimal\[.*"
_TYPE = re.compile(
    rf"{_NUMERIC}|str|bool|cat|enum|date|time|null|binary|object"
    r"|(?:datetime|duration|list|array|struct)\[.*"
)
_SHAPE = re.compile(r"shape: \((?P<rows>[\d_]+), [\d_]+\)")
_SHORT_WORD = 7  # characters; one that fills its column is taken to be whole
_ALL_ROWS = "Call pl.Config.set_tbl_rows(-1) before printing it."
_ALL_COLUMNS = "Call pl.Config.set_tbl_cols(-1) before printing it."
_WIDER = "Call pl.Config.set_tbl_width_chars(-1) before printing it."


def are_types(cells: list[str]) -> bool:
    return any(cells) and all(_TYPE.fullmatch(cell) for cell in cells if cell)


def polars_table(
    table: PrintedTable, heads: list[Row], body: list[list[Row]], widths: list[int], above: str
) -> PrintedTable | None:
    """None if the headings are not those of polars."""
    stacks = [[piece.text for piece in column if piece.text] for column in zip(*heads, strict=True)]
    kept = [place for place, stack in enumerate(stacks) if stack != ["…"] and stack != ["..."]]
    if not kept or not all("---" in stacks[place] for place in kept):
        return None
    names, is_numeric = [], []
    for place in kept:
        dashes = stacks[place].index("---")
        names.append(_unfolded(stacks[place][:dashes], widths[place]))
        is_numeric.append(bool(re.fullmatch(_NUMERIC, "".join(stacks[place][dashes + 1 :]))))
    lines = [[line[place] for place in kept] for group in body for line in group]
    shape = _SHAPE.search(above)
    count = int(shape["rows"]) if shape else None
    shown = [line for line in lines if not all(piece.text in ("…", "...") for piece in line)]
    has_gap = len(shown) < len(lines)
    rooms = [widths[place] for place in kept]
    stacked = [[line] for line in shown] if len(shown) == count else _stacked(shown, is_numeric)
    is_sure = count in (None, len(stacked)) or has_gap
    return replace(
        table,
        lines=range(table.lines.start - bool(shape), table.lines.stop),
        columns=names,
        rows=[_row(lines, is_numeric, rooms) for lines in stacked],
        doubt="" if is_sure else f"its cells wrap, so its rows cannot be told apart. {_WIDER}",
        rows_left_out=_ALL_ROWS if has_gap else "",
        columns_left_out=_ALL_COLUMNS if len(kept) < len(stacks) else "",
    )


def _stacked(lines: list[Row], is_numeric: list[bool]) -> list[list[Row]]:
    """The lines of each row. A number is never blank, so a line that lacks one goes on above."""
    rows: list[list[Row]] = []
    for line in lines:
        needed = [piece for piece, numeric in zip(line, is_numeric, strict=True) if numeric] or line
        if rows and not all(piece.text for piece in needed):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _row(lines: list[Row], is_numeric: list[bool], rooms: list[int]) -> Row:
    row = []
    for place, piece in enumerate(joined(lines)):
        parts = [line[place].text for line in lines if line[place].text]
        text = "".join(parts) if is_numeric[place] else _unfolded(parts, rooms[place])
        row.append(Piece(text, piece.line))
    return row


def _unfolded(parts: list[str], room: int) -> str:
    """polars breaks a line at a space, or inside a word that fills the column."""
    text = ""
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        is_broken = width(part) >= room and " " not in part
        is_broken &= room > _SHORT_WORD or part.endswith(("-", "_")) or len(following) < 3
        text += part + ("" if is_broken or not following else " ")
    return text
