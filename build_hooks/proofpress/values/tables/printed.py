"""A table as it was found in some lines: its cells are still text."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias


class Piece(NamedTuple):
    """The text of a cell, with the index of the line on which it starts."""

    text: str
    line: int


Row: TypeAlias = list[Piece]


def row_of(texts: list[str], line: int) -> Row:
    return [Piece(text, line) for text in texts]


@dataclass(frozen=True)
class PrintedTable:
    """Headings and rows of equal length, or else the reason why they cannot be told apart."""

    lines: range
    columns: list[str]
    rows: list[Row] = field(default_factory=list)
    doubt: str = ""  # the cause and the fix; `columns` is then only a guess
    rows_left_out: str = ""  # how to print them all, if some were replaced by an ellipsis
    columns_left_out: str = ""  # likewise
    plain: bool = False  # nothing but spaces makes it a table


def misfit(index: int) -> str:
    return (
        f"line {index + 1} does not fit its columns. Give every line a cell for each column, "
        "or print it as CSV or JSON."
    )


def interrupted(index: int) -> str:
    return (
        f"its rows seem to go on after line {index + 1}, which is not one of them. "
        "Print the table in one piece, and other lines before or after it."
    )
