# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/layers"]
# ///
"""Drawing: one call falling through the dispatcher's layers, in four settings."""

from _style import MUTED, ORANGE, arrow, box, canvas, data, label, save

calls = data("calls")
order = max(calls.values(), key=len)

axes = canvas(12 + 13 * len(order))
for column, (setting, active) in enumerate(calls.items()):
    x = 1 + 25 * column
    label(axes, x + 11.5, 3.5, setting, mono=True)
    last = 6.5
    for row, key in enumerate(order):
        y = 13 + 13 * row
        if key in active:
            box(axes, x, y, 23, 8, key, "lit", mono=True, size=9)
            arrow(axes, (x + 11.5, last), (x + 11.5, y), ORANGE)
            last = y + 8
        else:
            box(axes, x, y, 23, 8, look="off")
            label(axes, x + 1.5, y + 4, "off", ha="left", size=9, color=MUTED)
save("layers.svg")
