# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/traffic"]
# ///
"""Drawing: the numbers that a strided loop uses, among those that it has to fetch."""

from _style import INK, MUTED, ORANGE, RULE, WASH, canvas, data, label, number, save, text
from matplotlib.patches import Rectangle

LINE, LINES, CELL = 16, 4, 1.45  # sixteen float32 numbers fill a 64-byte cache line
strides = data("strides")
slowest = max(number(f"stride {stride}") for stride in strides)

axes = canvas(8 + 16 * len(strides))
axes.plot([1, 1, 1 + LINE * CELL, 1 + LINE * CELL], [6, 5, 5, 6], color=MUTED, lw=0.7)
label(axes, 1 + LINE * CELL / 2, 2.5, "one cache line", size=9, color=MUTED)
for row, stride in enumerate(strides):
    y = 8 + 16 * row
    for line in range(LINES):
        left = 1 + line * (LINE * CELL + 1.7)
        for cell in range(LINE):
            fill = WASH if cell % stride else ORANGE
            axes.add_patch(Rectangle((left + cell * CELL, y), CELL, 5, fc=fill, ec=RULE, lw=0.4))
        axes.add_patch(Rectangle((left, y), LINE * CELL, 5, fill=False, ec=INK, lw=0.7))
    name = f"stride {stride}"
    length = 66 * number(name) / slowest
    label(axes, 1, y + 8.6, name, ha="left", weight="bold")
    axes.add_patch(Rectangle((17, y + 7.9), length, 1.4, fc=INK, lw=0))
    label(axes, 18.5 + length, y + 8.6, text(name), ha="left", size=9)
save("strides.svg")
