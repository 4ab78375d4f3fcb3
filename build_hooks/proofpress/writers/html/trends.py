"""The trend on a value's card, where its page also has the value's history."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from proofpress.document.document import Document
from proofpress.document.nodes import Chart, HistoryFigure, Point
from proofpress.values.adjustments import CHANGE_THE_AMOUNT
from proofpress.values.expressions import Adjusted, Expression
from proofpress.writers.charts.series import text_of, with_unit
from proofpress.writers.html.page import Page

_WIDTH, _HEIGHT, _MARGIN = 96, 28, 3
_MOST_DRAWN = 96
_histories: WeakKeyDictionary[Document, dict[str, HistoryFigure]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Trend:
    """One machine's line of a history, in small."""

    points: list[tuple[float, float]]
    first: str
    last: str
    change: str  # empty where a share would mislead
    since: str
    machine: str
    figure: HistoryFigure
    box: str = f"0 0 {_WIDTH} {_HEIGHT}"


def trend(page: Page, expression: Expression) -> Trend | None:
    """Of the machine that the value is from, or else of the one that recorded it last."""
    if page.document not in _histories:
        figures = (node for node in page.document.nodes if isinstance(node, HistoryFigure))
        _histories[page.document] = {_quantity(it.expression): it for it in figures}
    known = _histories[page.document]
    if not known or (figure := known.get(_quantity(expression))) is None:
        return None
    chart = figure.content
    assert isinstance(chart, Chart)
    machine = page.results[figure.proof].origin
    if all(point.series != machine for point in chart.points):
        machine = max(chart.points, key=lambda point: point.x).series
    line = [point for point in chart.points if point.series == machine]
    if len(line) < 2:
        return None
    first, last = (with_unit(text_of(point.y_cell), chart.y) for point in (line[0], line[-1]))
    # From 90% to 99% is nine points, and "+10%" would be read as ten.
    change = "" if chart.y.unit == "%" else _change(line[0].y, line[-1].y)
    return Trend(_drawn(line), first, last, change, text_of(line[0].x_cell)[:10], machine, figure)


def _quantity(expression: Expression) -> str:
    """The same for a value in any unit and with any digits."""
    from proofpress.values.serialising import to_json  # slow to import

    while isinstance(expression, Adjusted) and expression.how not in CHANGE_THE_AMOUNT:
        expression = expression.inner
    return repr(to_json(expression))


def _change(first: float, last: float) -> str:
    if first <= 0 or last < 0:
        return ""
    share = last / first - 1
    if share >= 9:
        return f"×{last / first:,.0f}"
    places = 1 if abs(share) < 0.1 or share < -0.99 else 0
    return f"{share:+.{places}%}".replace("-", "−") if abs(share) >= 0.0005 else "±0%"


def _drawn(line: list[Point]) -> list[tuple[float, float]]:
    step = -(-len(line) // _MOST_DRAWN)
    kept = [*line[:-1:step], line[-1]]
    low, high = min(point.y for point in kept), max(point.y for point in kept)

    def placed(share: float, length: int) -> float:
        return round(_MARGIN + share * (length - 2 * _MARGIN), 1)

    return [
        (
            placed((point.x - line[0].x) / (line[-1].x - line[0].x), _WIDTH),
            placed((high - point.y) / (high - low) if high > low else 0.5, _HEIGHT),
        )
        for point in kept
    ]
