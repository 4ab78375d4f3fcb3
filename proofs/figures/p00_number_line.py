# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/micro_float"]
# ///
"""Drawing: the float32 numbers near a hundred million, and a sum that falls between two."""

from _style import INK, MUTED, ORANGE, PAPER, RULE, arrow, canvas, label, number, save

start, gap = int(number("start")), int(number("gap to the next float"))
unit = 38 / gap

axes = canvas(34)
axes.plot([1, 99], [19, 19], color=RULE, lw=0.9)
for whole in range(-gap - 2, gap + 3):
    x = 50 + unit * whole
    axes.plot([x, x], [18, 20], color=RULE, lw=0.9)
    if whole % gap == 0:
        axes.plot(x, 19, "o", color=INK, markersize=7)
        label(axes, x, 24, f"{start + whole:,}")
axes.plot(50 + unit, 19, "o", color=ORANGE, markerfacecolor=PAPER, markersize=7)
arrow(axes, (50 + unit, 17.5), (50, 17.5), ORANGE, bend=1.3)
label(axes, 52, 7.5, "add 1, and the result rounds\nback to the nearest float", color=ORANGE)
label(
    axes, 50, 31, "float32 can hold the solid dots, and nothing between them", size=9, color=MUTED
)
save("number_line.svg")
