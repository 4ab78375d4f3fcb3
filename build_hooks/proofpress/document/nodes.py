"""What a macro puts on a page. A node is plain data, and names its proof instead of holding it."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofpress.records.record import Line
from proofpress.records.result import State
from proofpress.values.data import Datum
from proofpress.values.expressions import Expression


@dataclass(frozen=True, eq=False, kw_only=True)
class Node:
    """One macro's part of a page."""

    line: int | None  # in the page's source
    text: str = ""  # what stands for it where there can be no markup, as in a title
    text_after: str = ""  # there, what follows the words that it encloses

    def values(self) -> Iterator["CitedValue"]:
        """The values that it shows."""
        yield from ()


@dataclass(frozen=True, eq=False, kw_only=True)
class CitedValue(Node):
    """A value in a sentence, or in a cell."""

    expression: Expression
    datum: Datum
    as_code: bool = False

    def values(self) -> Iterator["CitedValue"]:
        yield self


@dataclass(frozen=True, eq=False, kw_only=True)
class Claim(Node):
    """Words, and the condition that they were checked against."""

    expression: Expression
    number: int  # counted from 1 on its page
    words: str
    formula: str
    holds: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Blank(Node):
    """Stands for a value or a claim that there is not: waiting, not measured, or a mistake."""

    state: State
    proof: str | None


@dataclass(frozen=True, eq=False, kw_only=True)
class ProofLink(Node):
    """A link to a proof's page."""

    proof: str


@dataclass(frozen=True, eq=False, kw_only=True)
class FigureReference(Node):
    """A link to a figure on the same page."""

    id: str
    number: int | None = None  # known once the whole page is read


@dataclass(frozen=True, eq=False, kw_only=True)
class Block(Node):
    """A node that cannot stand inside a paragraph."""

    proof: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Missing(Block):
    """Stands for the output or the table of a proof that has no record."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Output(Block):
    """Lines that a proof printed."""

    lines: tuple[Line, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Listing(Block):
    """A proof's script."""

    open: bool


Cell = CitedValue | str


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Block):
    """Printed JSON, as rows of linked values."""

    titles: tuple[str, ...]
    numeric: tuple[bool, ...]  # for each column
    rows: tuple[tuple[Cell, ...], ...]
    rows_left_out: int

    def values(self) -> Iterator[CitedValue]:
        return (cell for row in self.rows for cell in row if isinstance(cell, CitedValue))


@dataclass(frozen=True)
class Picture:
    """A picture that a proof saved."""

    name: str
    alt: str


@dataclass(frozen=True)
class Point:
    """One point of a chart: its line, where it lies, and the cells that say so."""

    series: str
    machine: str  # empty for the page's own run
    x: float
    y: float
    x_cell: Cell
    y_cell: Cell


@dataclass(frozen=True)
class Axis:
    """What one side of a chart measures."""

    title: str
    unit: str
    log: bool


@dataclass(frozen=True, eq=False)
class Chart:
    """A printed sweep, as lines."""

    x: Axis
    y: Axis
    points: tuple[Point, ...]  # in the order printed
    alt: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Figure(Block):
    """A numbered picture or chart. It has no content while its proof has no record."""

    id: str
    content: Picture | Chart | None
    number: int = 0  # known once the whole page is read

    def values(self) -> Iterator[CitedValue]:
        points = self.content.points if isinstance(self.content, Chart) else ()
        return (point.y_cell for point in points if isinstance(point.y_cell, CitedValue))
