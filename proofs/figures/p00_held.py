# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/held"]
# ///
"""Drawing: the results that are still in memory when the forward pass ends."""

from _style import MUTED, arrow, box, canvas, data, label, save, text

alive = data("alive")

axes = canvas(8 + 13 * len(alive))
for row, (way, results) in enumerate(alive.items()):
    y, step = 6 + 13 * row, 99 / len(results)
    label(axes, 1, y - 2.8, way, mono=True, ha="left")
    label(axes, 99, y - 2.8, f"{text(way)} held", ha="right")
    for place, kept in enumerate(results):
        box(axes, 1 + step * place, y, step - 1, step - 1, look="lit" if kept else "off")
bottom = 4 + 13 * len(alive)
label(axes, 1, bottom, "first op", ha="left", size=9, color=MUTED)
label(axes, 99, bottom, "last op", ha="right", size=9, color=MUTED)
arrow(axes, (12, bottom), (88, bottom), MUTED)
save("held.svg")
