# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/adam"]
# ///
"""Drawing: a square for each op in one step of Adam."""

from math import ceil

from _style import MUTED, ORANGE, canvas, label, number, save, text

ACROSS, STEP = 60, 1.64
counts = {way: int(number(way)) for way in ["loop", "foreach", "fused"]}
heights = {way: 9 + STEP * ceil(count / ACROSS) for way, count in counts.items()}

axes = canvas(sum(heights.values()))
top = 0.0
for way, count in counts.items():
    colour = ORANGE if way == "fused" else MUTED
    label(axes, 1, top + 3, f"{way}: {text(way)}", ha="left")
    xs = [1.6 + STEP * (op % ACROSS) for op in range(count)]
    ys = [top + 6.8 + STEP * (op // ACROSS) for op in range(count)]
    axes.plot(xs, ys, "s", color=colour, markersize=4.6, markeredgewidth=0)
    top += heights[way]
save("adam.svg")
