# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/shapes"]
# ///
"""Drawing: a forward pass in which every tensor has a shape, and none has numbers."""

from _style import INK, MUTED, ORANGE, arrow, box, canvas, data, label, save, text

values, weights = data("values"), data("weights")

axes = canvas(47)
for place, (rows, columns) in enumerate(values):
    x, last = 1 + 36.5 * place, place == len(values) - 1
    box(axes, x, 30, 25, 7, f"{rows} × {columns:,}", "lit" if last else "off", size=9, color=INK)
    name = "output" if last else "hidden" if place else "input"
    label(axes, x + 12.5, 40.5, name, size=9, color=ORANGE if last else MUTED)
for place, (rows, columns) in enumerate(weights):
    centre = 31.75 + 36.5 * place
    box(axes, centre - 15, 7, 30, 17, f"weight\n{rows:,} × {columns:,}", "off", size=9, color=INK)
    axes.plot([centre, centre], [24, 33.5], color=INK, lw=0.9)
    arrow(axes, (centre - 5.75, 33.5), (centre + 5.75, 33.5))
label(axes, 50, 3, f"{text('they would fill')} of weights, none of it allocated", color=MUTED)
save("shapes.svg")
