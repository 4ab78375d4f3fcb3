"""What stands inside a figure: a saved picture, or a chart with the table that its slider reads."""

import math
import struct
from dataclasses import dataclass

from markupsafe import Markup

from proofpress.document.nodes import Axis, Cell, Chart, Figure, Picture
from proofpress.document.pictures import is_svg
from proofpress.project.files import digest_of
from proofpress.records.result import Result
from proofpress.writers import svg
from proofpress.writers.html import inline, scales
from proofpress.writers.html.page import Page
from proofpress.writers.html.widths import characters_across

WIDTH, HEIGHT = 600, 340
LEFT, RIGHT, TOP, BOTTOM = 62, 578, 36, 284  # the sides move in, to make room for long ticks
_CHARACTER = 11.5  # the width of a digit at the size that a phone gets, in a wide font
_TICK_GAP = 8


@dataclass(frozen=True)
class DrawnSeries:
    """A series with its colour."""

    name: str
    colour: int
    machine: str
    points: dict[float, tuple[float, Markup]]  # by x: its y, and that as a table cell


@dataclass(frozen=True)
class DrawnAxis:
    """An axis with its scale."""

    title: str
    unit: str
    scale: scales.Scale


@dataclass(frozen=True)
class DrawnChart:
    """A chart, laid out for `chart.html`."""

    x: DrawnAxis
    y: DrawnAxis
    series: list[DrawnSeries]
    stops: dict[float, Markup]  # each measured x, and that as a table cell
    alt: str
    box: tuple[int, ...]  # width and height, then the plot's left, right, top and bottom
    characters: int  # across its table


def picture(page: Page, result: Result, picture: Picture) -> Markup:
    assert result.record
    content = result.record.files[picture.name]
    if is_svg(picture.name) and (drawing := svg.inline(content, page.site.renderer.memo)):
        # Ids must differ between the copies on a page, and between pages that a plugin joins.
        prefix = f"s{next(page.drawing_numbers)}{digest_of(content)[:4]}-"
        markup = Markup(drawing.markup.replace(svg.ID_PREFIX, prefix))
        return Markup(page.render("drawing", drawing=drawing, markup=markup, alt=picture.alt))
    href = page.href(page.downloads.saved_file(result, picture.name))
    size = svg.size(content) if is_svg(picture.name) else _png_size(content)
    return Markup(page.render("image", href=href, alt=picture.alt, size=size))


def chart(page: Page, chart: Chart) -> Markup:
    if chart not in page.charts:
        page.charts[chart] = _drawn(page, chart)
    return page.charts[chart]


def draw_charts(page: Page) -> None:
    """Draws them ahead of the text, so that their many cards stand together."""
    for node in page.document.nodes:
        if isinstance(node, Figure) and isinstance(node.content, Chart):
            chart(page, node.content)


def _drawn(page: Page, chart: Chart) -> Markup:
    colours: dict[str, int] = {}
    stops: dict[float, Markup] = {}
    lines: dict[tuple[str, str], DrawnSeries] = {}
    for point in chart.points:
        colour = colours.setdefault(point.series, len(colours))
        new = DrawnSeries(point.series, colour, point.machine, {})
        series = lines.setdefault((point.series, point.machine), new)
        stops.setdefault(point.x, inline.cell(page, point.x_cell))
        series.points[point.x] = point.y, inline.cell(page, point.y_cell)
    heights = [point.y for point in chart.points]
    x = scales.fit(list(stops), LEFT, RIGHT, chart.x.log, from_zero=False)
    y = scales.fit(heights, BOTTOM, TOP, chart.y.log, from_zero=True)
    left = max(LEFT, _width(y) + _TICK_GAP, _width(x) // 2 + 1)
    right = min(RIGHT, WIDTH - _width(x) // 2 - 1)
    x = x.between(left, right).thinned(_width(x) + _TICK_GAP)
    columns: list[list[Cell]] = [[chart.x.title, *(point.x_cell for point in chart.points)]]
    columns += [
        [
            name,
            machine,
            *(p.y_cell for p in chart.points if (p.series, p.machine) == (name, machine)),
        ]
        for name, machine in lines
    ]
    laid_out = DrawnChart(
        _axis(chart.x, x),
        _axis(chart.y, y),
        list(lines.values()),
        dict(sorted(stops.items())),
        chart.alt,
        (WIDTH, HEIGHT, left, right, TOP, BOTTOM),
        characters_across(columns),
    )
    return Markup(page.render("chart", chart=laid_out))


def _width(scale: scales.Scale) -> int:
    return math.ceil(_CHARACTER * max(map(len, scale.labels)))


def _axis(axis: Axis, scale: scales.Scale) -> DrawnAxis:
    return DrawnAxis(axis.title, axis.unit, scale)


def _png_size(content: bytes) -> tuple[int, ...] | None:
    is_png = content[:4] == b"\x89PNG" and len(content) > 24
    return struct.unpack(">II", content[16:24]) if is_png else None
