"""The frame of a chart: titles, ticks, grid lines and the key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from proofpress.writers.charts.lettering import LINE, widest, width_of, words_fit, wrapped
from proofpress.writers.charts.scales import Scale
from proofpress.writers.charts.scene import Box, Label, Mark, Rule, Scene, Trace

GAP = 8
_SAMPLE = 26  # the width of a line's sample in the key
_LONGEST_SLANTED, _LONGEST_UPRIGHT = 130, 170
_SINE = math.sqrt(0.5)


@dataclass(frozen=True)
class Names:
    """Names as they stand under a chart."""

    lines: list[tuple[str, ...]]
    turn: int
    height: float
    step: int = 1  # where they would collide, only every so many are written


def add_title(scene: Scene, title: str, centre: float | None = None) -> None:
    """Below all that is there so far."""
    if not title:
        return
    lines = wrapped(title, scene.width - 4)
    half = widest(lines) / 2 + 1
    x = 1 if centre is None else min(max(centre, half), scene.width - half)
    anchor = "start" if centre is None else "middle"
    scene.labels.append(Label(x, scene.height + LINE / 2 + 2, lines, anchor, "title"))
    scene.height += len(lines) * LINE + 4


def add_key(scene: Scene, entries: Sequence[Trace], lines: bool, dots: bool = True) -> None:
    """A sample and a name for each, in as many rows as they need."""
    sample = _SAMPLE if lines else 14
    x, row_height = 1.0, 0
    for entry in entries:
        words = wrapped(entry.name, scene.width - sample - GAP)
        if row_height and x + sample + 6 + widest(words) > scene.width:
            x, scene.height, row_height = 1, scene.height + row_height, 0
        y = scene.height + LINE / 2 + 2
        box = Box(x + sample / 2, y, x + sample / 2, y).grown(7 if scene.bars else 4)
        scene.key.append(
            Trace(
                entry.look,
                entry.name,
                [Mark(None, box, box)] if dots else [],
                ((x, y), (x + sample, y)) if lines else (),
                Label(x + sample + 6, y, words, role="title"),
            )
        )
        x += sample + 6 + widest(words) + 14
        row_height = max(row_height, len(words) * LINE + 4)
    scene.height += row_height + (6 if entries else 0)


def add_side_ticks(scene: Scene, scale: Scale) -> None:
    left, right = scene.plot.left, scene.plot.right
    for y, words in scale.marks:
        scene.rules.append(Rule(((left, y), (right, y)), "grid"))
        scene.labels.append(Label(left - GAP, y, (words,), "end"))


def add_foot_ticks(scene: Scene, scale: Scale, grid: bool) -> None:
    top, bottom = scene.plot.top, scene.plot.bottom
    for x, words in scale.thinned(widest(scale.labels) + GAP).marks:
        if grid:
            scene.rules.append(Rule(((x, top), (x, bottom)), "grid"))
        scene.rules.append(Rule(((x, bottom), (x, bottom + 4)), "axis"))
        scene.labels.append(Label(x, bottom + 6 + LINE / 2, (words,), "middle"))
    scene.height = bottom + 8 + LINE


def names_under(names: Sequence[str], plot: Box) -> Names:
    """Level if they fit; else slanted; else upright."""
    slot = (plot.right - plot.left) / len(names)
    if slot > _LONGEST_SLANTED or all(words_fit(name, slot - 6) for name in names):
        level = [wrapped(name, slot - 6) for name in names]
        if (most := max(map(len, level))) <= (5 if slot > _LONGEST_SLANTED else 3):
            return Names(level, 0, most * LINE)
    has_room = (
        _SINE * width_of(name) + 6 <= plot.left + (place + 0.5) * slot
        for place, name in enumerate(names)
    )
    if widest(names) <= _LONGEST_SLANTED and all(has_room):
        step = math.ceil(LINE / _SINE / slot)
        return Names([(name,) for name in names], 45, _SINE * (widest(names) + LINE), step)
    upright = [wrapped(name, _LONGEST_UPRIGHT) for name in names]
    step = math.ceil(max(map(len, upright)) * LINE / slot)
    if step > 1:  # all of them on one long line each, rather than some
        upright, step = [(name,) for name in names], math.ceil(LINE / slot)
    return Names(upright, 90, max(map(widest, upright)) + 4, step)


def add_names_under(scene: Scene, names: Names, scale: Scale) -> None:
    bottom = scene.plot.bottom
    for place in range(0, len(names.lines), names.step):
        x, lines = scale.place(place), names.lines[place]
        if names.turn:
            x -= (len(lines) - 1) * LINE / 2
            scene.labels.append(Label(x, bottom + GAP, lines, "end", "name", names.turn))
        else:
            scene.labels.append(Label(x, bottom + 6 + LINE / 2, lines, "middle", "name"))
    scene.height = bottom + 10 + names.height


def centred(x: float, y: float, lines: tuple[str, ...], anchor: str, role: str) -> Label:
    return Label(x, y - (len(lines) - 1) * LINE / 2, lines, anchor, role)
