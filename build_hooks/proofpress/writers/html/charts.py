"""A chart on a page: its drawing at two widths, its marks' links, and the table of its data."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass, replace
from html import escape

from markupsafe import Markup

from proofpress.document.nodes import Axis, Cell, Chart, CitedValue, Figure, HistoryFigure, Point
from proofpress.project.files import digest_of
from proofpress.writers.charts.drawing import drawn
from proofpress.writers.charts.layout import lay_out
from proofpress.writers.charts.scene import NARROW, WIDE, Scene
from proofpress.writers.charts.series import Series, series_of, text_of, with_unit
from proofpress.writers.html import inline, tables
from proofpress.writers.html.page import Page

_MOST_TAB_STOPS = 24  # past that, Tab stops once in each series, and the arrow keys do the rest


@dataclass(frozen=True)
class Drawing:
    """A chart at one width."""

    width: int
    height: int
    markup: Markup
    margins: tuple[float, float]  # beside its plot, in percent
    span: str  # the top and bottom of its plot


@dataclass(frozen=True)
class Heading:
    """Of a column of its data."""

    text: str
    name: str = ""  # in the slider's reading
    unit: str = ""


def chart(page: Page, chart: Chart, proof: str) -> Markup:
    if chart not in page.charts:
        page.charts[chart] = _Writer(page, chart, proof).html()
    return page.charts[chart]


def draw_charts(page: Page) -> None:
    """Draws them ahead of the text, so that their many cards stand together."""
    for node in page.document.nodes:
        if isinstance(node, HistoryFigure) and isinstance(node.content, Chart):
            _draw_history(page, node.content, node.proof)
        elif isinstance(node, Figure) and isinstance(node.content, Chart):
            chart(page, node.content, node.proof)


def _draw_history(page: Page, history: Chart, proof: str) -> None:
    """It is all text and may be long, so it is kept with its cards from one build to the next."""
    first_number, before = next(page.drawing_numbers), list(page.cards)

    def draw() -> tuple[str, list[str], int]:
        html = str(chart(page, history, proof))
        return html, list(map(str, page.cards))[len(before) :], next(page.drawing_numbers)

    place = page.document.url, page.document.language, first_number, before
    facts = history, place, page.link(proof), page.results[proof].script.shown
    html, cards, last_number = page.site.renderer.memo.get(f"chart {digest_of(repr(facts))}", draw)
    page.charts[history], page.drawing_numbers = Markup(html), itertools.count(last_number + 1)
    for card in cards:
        page.add_card(card)


class _Writer:
    def __init__(self, page: Page, chart: Chart, proof: str) -> None:
        self._page, self._chart, self._proof = page, chart, proof
        self._series = series_of(chart, page.words)
        self._links: dict[int, inline.Link] = {}  # by the id of a point, since two may be equal
        self._attributes: dict[int, str] = {}
        self._rows = self._by_x() if chart.kind != "scatter" else []
        stops = {id(point): stop for stop, row in enumerate(self._rows) for point in row.values()}
        for one in self._series:
            for place, point in enumerate(one.points):
                self._link(one, point, stops.get(id(point)), first=not place)

    def html(self) -> Markup:
        headings, rows = self._data() if self._rows else self._data_by_point()
        links = {
            id(point.y_cell): self._links[id(point)]
            for point in self._chart.points
            if isinstance(point.y_cell, CitedValue)
        }
        numeric = [not self._chart.x.names, *[not self._chart.y.names] * (len(headings) - 1)]
        if not self._rows:
            numeric = [False] * (len(headings) - 2) + numeric[:2]
        body = tables.body(self._page, [it.text for it in headings], numeric, rows, links=links)
        scenes = [lay_out(self._chart, width, self._page.words) for width in (WIDE, NARROW)]
        return Markup(
            self._page.render(
                "chart",
                chart=self._chart,
                drawings=list(map(self._drawing, scenes)),
                headings=headings,
                body=body,
            )
        )

    def _by_x(self) -> list[dict[int, Point]]:
        """At each x, its points by series. A history can have two at one time."""
        rows: dict[tuple[float, int], dict[int, Point]] = {}
        for column, one in enumerate(self._series):
            seen: Counter[float] = Counter()
            for point in one.points:
                rows.setdefault((point.x, seen[point.x]), {})[column] = point
                seen[point.x] += 1
        return [rows[place] for place in sorted(rows)]

    def _link(self, one: Series, point: Point, stop: int | None, first: bool) -> None:
        page, x, y = self._page, self._chart.x, self._chart.y
        value, place = with_unit(text_of(point.y_cell), y), with_unit(text_of(point.x_cell), x)
        if x.title and not x.dates and x.title != "name":
            place = f"{x.title} = {place}"
        series = one.name if len(self._series) > 1 else ""
        about = ", ".join(filter(None, [point.name, series, place]))
        if isinstance(point.y_cell, CitedValue):
            link = inline.link(page, point.y_cell, value, about)
        else:
            result = page.results[point.proof or self._proof]
            href = point.url or page.link(result.script.family) + (
                "#machines" if point.machine else ""
            )
            record = result.machines.get(point.machine) if point.machine else None
            card = page.render(
                "mark_card",
                value=value,
                about=about,
                point=point,
                record=record,
                href=href,
                result=result,
            )
            link = inline.Link("", href, page.add_card(card))
        self._links[id(point)] = link
        # Material's instant navigation assigns to every `href`, which an SVG element refuses.
        self._attributes[id(point)] = (
            f'class="proof-mark" xlink:href="{escape(link.href)}" data-card="{link.card}" '
            f'role="link" aria-label="{escape(f"{about}: {value}")}"'
            + ("" if stop is None else f' data-stop="{stop}"')
            + f' tabindex="{0 if first or len(self._chart.points) <= _MOST_TAB_STOPS else -1}"'
        )

    def _drawing(self, scene: Scene) -> Drawing:
        # Ids must differ between the drawings on a page, and between pages that a plugin joins.
        prefix = f"c{next(self._page.drawing_numbers)}{digest_of(self._page.document.url)[:4]}-"
        markup = Markup(drawn(scene, prefix, lambda point: self._attributes[id(point)]))
        left, right = (
            round(100 * margin / scene.width, 1)
            for margin in (scene.plot.left, scene.width - scene.plot.right)
        )
        span = f"{scene.plot.top:g} {scene.plot.bottom:g}"
        return Drawing(scene.width, math.ceil(scene.height), markup, (left, right), span)

    def _data(self) -> tuple[list[Heading], list[list[Cell]]]:
        """A row for each x, and a column for each series."""
        x, y = self._chart.x, self._chart.y
        headings = [_heading(x)]
        for one in self._series:
            name = one.name
            if len({point.series for point in self._chart.points}) == 1 and not one.look.machine:
                name = "" if y.unit and not y.title else one.points[0].series
            headings.append(_heading(replace(y, title=name)))
        rows = [
            [
                next(iter(row.values())).x_cell,
                *(row[n].y_cell if n in row else "" for n in range(len(self._series))),
            ]
            for row in self._rows
        ]
        return headings, rows

    def _data_by_point(self) -> tuple[list[Heading], list[list[Cell]]]:
        rows: list[list[Cell]] = [
            [point.name, one.name if len(self._series) > 1 else "", point.x_cell, point.y_cell]
            for one in self._series
            for point in one.points
        ]
        used = [column for column in range(4) if any(row[column] for row in rows)]
        headings = [Heading(""), Heading(""), _heading(self._chart.x), _heading(self._chart.y)]
        return [headings[n] for n in used], [[row[n] for n in used] for row in rows]


def _heading(axis: Axis) -> Heading:
    text = f"{axis.title} ({axis.unit})" if axis.title and axis.unit else axis.title or axis.unit
    return Heading(text, axis.title, with_unit("", axis))
