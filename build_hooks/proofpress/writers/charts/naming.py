"""Puts names beside lines and dots, where they touch nothing else."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from proofpress.writers.charts.axes import centred
from proofpress.writers.charts.lettering import LINE, widest, width_of, wrapped
from proofpress.writers.charts.scene import Box, Label, Rule, Scene, Spot, Trace

LEADER = 16  # between the plot and the names in its margin
_CELL = 3
_CLEARANCE = 9  # a name keeps this far from other lines, so that it is not taken for theirs


class Room:
    """Which parts of a chart are taken, and by which trace."""

    def __init__(self, bounds: Box, traces: Sequence[Trace]) -> None:
        self._bounds = bounds
        self._owners: dict[tuple[int, int], int] = {}
        for owner, trace in enumerate(traces):
            segments = [*pairwise(trace.line), *(m.error_bar for m in trace.marks if m.error_bar)]
            for spot in (spot for segment in segments for spot in _along(*segment)):
                self.take(Box(*spot, *spot), owner)
            for mark in trace.marks:
                self.take(mark.box, owner)

    def take(self, box: Box, owner: int = -1) -> None:
        for cell in _cells(box):
            self._owners[cell] = owner if self._owners.get(cell, owner) == owner else -1

    def is_free(self, box: Box, owner: int | None = None) -> bool:
        left, top, right, bottom = self._bounds
        if box.left < left or box.top < top or box.right > right or box.bottom > bottom:
            return False
        if any(cell in self._owners for cell in _cells(box)):
            return False
        around = _cells(box.grown(_CLEARANCE)) if owner is not None else ()
        return all(self._owners.get(cell, owner) == owner for cell in around)


def name_inside(scene: Scene, traces: Sequence[Trace]) -> bool:
    """Writes each name along its line; or none, if one has no clear place."""
    room = Room(scene.plot._replace(left=scene.plot.left + 2, right=scene.width), scene.traces)
    labels = []
    for trace in traces:
        owner = next(n for n, other in enumerate(scene.traces) if other is trace)
        spots = [spot for ends in pairwise(trace.line) for spot in _along(*ends)] or [*trace.line]
        boxes = _around(spots[:: -max(len(spots) // 30, 1)], width_of(trace.name), 7)
        if not (found := next((it for it in boxes if room.is_free(it[0], owner)), None)):
            return False
        room.take(found[0])
        labels.append(_label(*found, trace.name))
    for trace, label in zip(traces, labels, strict=True):
        trace.label = label
    return True


def name_dots(scene: Scene) -> None:
    """A dot whose name has no room goes without; its card and the table still give it."""
    named = [(trace, n) for trace in scene.traces for n, _ in enumerate(trace.marks)]
    room = Room(
        Box(scene.plot.left, scene.plot.top - 8, scene.width, scene.plot.bottom), scene.traces
    )
    for trace, place in named:
        mark = trace.marks[place]
        if not (mark.point and (name := mark.point.name)):
            continue
        x, y = (mark.box.left + mark.box.right) / 2, (mark.box.top + mark.box.bottom) / 2
        width = width_of(name)
        boxes = [
            (Box(x + 9, y - 7, x + 9 + width, y + 7), "start"),
            (Box(x - 9 - width, y - 7, x - 9, y + 7), "end"),
            *_around([(x, y)], width, 8),
        ]
        if found := next((it for it in boxes if room.is_free(it[0])), None):
            room.take(found[0].grown(1))
            trace.marks[place] = replace(mark, label=_label(*found, name))


def height_in_margin(traces: Sequence[Trace], room: float) -> float:
    return sum(_height(wrapped(trace.name, room)) for trace in traces)


def name_in_margin(scene: Scene, traces: Sequence[Trace], room: float) -> None:
    """Writes each name to the right of its line's end, moved no further than its neighbours need."""
    edge = max(trace.line[-1][0] for trace in scene.traces)
    _name_early_ends(scene, [trace for trace in traces if trace.line[-1][0] < edge - LEADER])
    ordered = sorted((it for it in traces if not it.label), key=lambda trace: trace.line[-1][1])
    names = [wrapped(trace.name, room) for trace in ordered]
    middles = _spaced(
        [trace.line[-1][1] for trace in ordered],
        list(map(_height, names)),
        scene.plot.top - LINE / 2,
        scene.plot.bottom + LINE / 2 - 2,
    )
    for trace, name, middle in zip(ordered, names, middles, strict=True):
        x, y = trace.line[-1]
        trace.label = centred(edge + LEADER, middle, name, "start", "name")
        if abs(middle - y) > 4 or edge - x > 8:
            bend = [(edge + 3, y)] if edge - x > 8 else []
            trace.leader = Rule(((x + 5, y), *bend, (edge + LEADER - 3, middle)), "leader")


def _name_early_ends(scene: Scene, traces: Sequence[Trace]) -> None:
    """A line that stops short is named there if it can be, as a long leader would seem to go on."""
    if not traces:
        return
    room = Room(scene.plot, scene.traces)
    for trace in traces:
        x, y = trace.line[-1]
        box = Box(x + 9, y - 7, x + 9 + width_of(trace.name), y + 7)
        if room.is_free(box):
            room.take(box.grown(1))
            trace.label = _label(box, "start", trace.name)


def _height(lines: tuple[str, ...]) -> float:
    return len(lines) * LINE + (4 if len(lines) > 1 else 1)


def _spaced(wanted: list[float], heights: list[float], top: float, bottom: float) -> list[float]:
    """Middles near those wanted. Names that would overlap move as one block, about their mean."""
    blocks: list[
        tuple[list[float], float]
    ] = []  # where each name wants the block's top; its height

    def top_of(block: tuple[list[float], float]) -> float:
        return max(min(sum(block[0]) / len(block[0]), bottom - block[1]), top)

    for middle, height in zip(wanted, heights, strict=True):
        block = [middle - height / 2], height
        while blocks and top_of(blocks[-1]) + blocks[-1][1] > top_of(block):
            tops, above = blocks.pop()
            block = tops + [it - above for it in block[0]], above + block[1]
        blocks.append(block)
    middles: list[float] = []
    for block in blocks:
        y = top_of(block)
        for height in heights[len(middles) : len(middles) + len(block[0])]:
            middles.append(y + height / 2)
            y += height
    return middles


def _around(spots: Sequence[Spot], width: float, gap: float) -> Iterator[tuple[Box, str]]:
    shifts = {"end": width, "middle": width / 2, "start": 0}
    for (x, y), above, (anchor, shift) in product(spots, (True, False), shifts.items()):
        top = y - gap - 14 if above else y + gap
        yield Box(x - shift, top, x - shift + width, top + 14), anchor


def _label(box: Box, anchor: str, name: str) -> Label:
    x = {"start": box.left, "middle": box.left + widest([name]) / 2, "end": box.right}[anchor]
    return Label(x, (box.top + box.bottom) / 2, (name,), anchor, "name")


def _along(start: Spot, end: Spot) -> Iterator[Spot]:
    steps = math.ceil(math.dist(start, end) / _CELL) or 1
    for step in range(steps + 1):
        share = step / steps
        yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(edge // _CELL) for edge in box)
    return product(range(left, right + 1), range(top, bottom + 1))
