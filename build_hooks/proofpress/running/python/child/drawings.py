"""Draws a matplotlib figure as an SVG for its author: whole, and light enough for a page."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_MOST_MARKS = 10_000  # each takes about 100 bytes, and is an element for the browser to draw
_VERTICES_PER_MARK = 10
_RASTER_DPI = 200
_MARGIN = 0.1  # inches
_FARTHEST = 3  # figure sizes: what lies beyond is a stray, and would shrink the rest to nothing


def as_svg(figure: Any) -> bytes:
    with _crowds_as_pixels(figure) as is_crowded:
        options: dict[str, Any] = {"format": "svg"}
        if is_crowded:
            options["dpi"] = _RASTER_DPI
        content = saved_as(figure, options)  # which also lays the figure out
        if box := _box_with_overhang(figure):
            with layout_held(figure):
                content = saved_as(figure, options | {"bbox_inches": box})
    return content


def saved_as(figure: Any, options: dict[str, Any]) -> bytes:
    """What `savefig` writes with these options."""
    file = io.BytesIO()
    figure.savefig(file, **options)
    return file.getvalue()


@contextmanager
def layout_held(figure: Any) -> Iterator[None]:
    """A layout engine moves things a little at each drawing, which would look like a change."""
    engine = figure.get_layout_engine() if hasattr(figure, "get_layout_engine") else None
    if engine is None or "execute" in vars(engine):
        yield
        return
    engine.execute = lambda figure: None
    try:
        yield
    finally:
        del engine.execute


def _box_with_overhang(figure: Any) -> Any:
    """The figure's box, widened for whatever sticks out, such as a legend. None if nothing does."""
    if sys.modules["matplotlib"].rcParams["savefig.bbox"] == "tight":
        return None
    width, height = figure.get_size_inches()
    overhangs = [(-box.x0, -box.y0, box.x1 - width, box.y1 - height) for box in _extents(figure)]
    near = [sides for sides in overhangs if max(sides) < _FARTHEST * max(width, height)]
    farthest = (max(side) for side in zip((0, 0, 0, 0), *near, strict=True))
    left, bottom, right, top = (by + _MARGIN if by > 0 else 0 for by in farthest)
    if not (left or bottom or right or top):
        return None
    box = sys.modules["matplotlib.transforms"].Bbox
    return box.from_extents(-left, -bottom, width + right, height + top)


def _extents(figure: Any) -> list[Any]:
    """The box of each thing that is drawn, in inches."""
    visible = [axes for axes in figure.axes if axes.get_visible()]
    try:
        boxes = [axes.get_tightbbox(bbox_extra_artists=[]) for axes in visible]
        extras = figure.get_default_bbox_extra_artists()
        boxes += [artist.get_tightbbox() for artist in extras if artist not in visible]
    except (TypeError, ValueError):  # an older matplotlib, or an artist with no extent
        return []
    to_inches = figure.dpi_scale_trans.inverted()
    return [box.transformed(to_inches) for box in boxes if box and (box.width or box.height)]


@contextmanager
def _crowds_as_pixels(figure: Any) -> Iterator[bool]:
    """Where there are very many marks, they become one image. Axes and text stay sharp."""
    marks = {artist: _marks(artist) for axes in figure.axes for artist in axes.get_children()}
    crowd = []
    if sum(marks.values()) > _MOST_MARKS:
        crowd = [artist for artist, count in marks.items() if count and not artist.get_rasterized()]
    for artist in crowd:
        artist.set_rasterized(True)
    try:
        yield bool(crowd)
    finally:
        for artist in crowd:
            artist.set_rasterized(False)


def _marks(artist: Any) -> int:
    collections = sys.modules["matplotlib.collections"]
    if not artist.get_visible():
        return 0
    if isinstance(artist, collections.QuadMesh):  # which would have to make its paths first
        return int(artist.get_coordinates().size // 2)
    if isinstance(artist, collections.Collection):
        return max(len(artist.get_offsets()), len(artist.get_paths()))
    if isinstance(artist, sys.modules["matplotlib.lines"].Line2D):
        points = len(artist.get_xydata())
        has_markers = str(artist.get_marker()).strip().lower() not in ("", "none")
        return points if has_markers else points // _VERTICES_PER_MARK
    return 0
