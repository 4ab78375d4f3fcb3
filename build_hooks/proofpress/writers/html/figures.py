"""What stands inside a figure: a saved picture, or a chart with the table that its slider reads."""

import struct
from dataclasses import dataclass

from markupsafe import Markup

from proofpress.document.nodes import Axis, Chart, Figure, Picture
from proofpress.document.pictures import is_svg
from proofpress.records.result import Result
from proofpress.writers import svg
from proofpress.writers.html import inline, scales
from proofpress.writers.html.page import Page

WIDTH, HEIGHT = 600, 340
LEFT, RIGHT, TOP, BOTTOM = 62, 578, 36, 284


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
    box: tuple[int, ...] = (WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM)


def picture(page: Page, result: Result, picture: Picture) -> Markup:
    assert result.record
    content = result.record.files[picture.name]
    if is_svg(picture.name) and (drawing := svg.inline(content, page.site.renderer.memo)):
        markup = page.add_drawing(drawing.markup.replace(svg.ID_PREFIX, f"s{len(page.drawings)}-"))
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
    x = _axis(chart.x, scales.fit(list(stops), LEFT, RIGHT, chart.x.log, from_zero=False))
    y = _axis(chart.y, scales.fit(heights, BOTTOM, TOP, chart.y.log, from_zero=True))
    laid_out = DrawnChart(x, y, list(lines.values()), dict(sorted(stops.items())), chart.alt)
    return Markup(page.render("chart", chart=laid_out))


def _axis(axis: Axis, scale: scales.Scale) -> DrawnAxis:
    return DrawnAxis(axis.title, axis.unit, scale)


def _png_size(content: bytes) -> tuple[int, ...] | None:
    is_png = content[:4] == b"\x89PNG" and len(content) > 24
    return struct.unpack(">II", content[16:24]) if is_png else None
