"""What any parser of a table gives: cells that know their lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from proofpress.values.data import Datum


class Cell(NamedTuple):
    """One value of a table. A blank one is None."""

    datum: Datum
    line: int  # its index among the lines of the text that holds it


@dataclass(frozen=True, eq=False)
class Grid:
    """A table that was read from text. A row may lack some columns, and the first names it."""

    columns: Sequence[str]
    rows: Sequence[Mapping[str, Cell]]
    left_out: str = ""  # if rows are missing: the cause and the fix, for whatever needs them all

    def column(self, name: str) -> Sequence[Datum]:
        return [row[name].datum if name in row else None for row in self.rows]
