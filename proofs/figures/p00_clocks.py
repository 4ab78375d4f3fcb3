# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/clocks"]
# ///
"""Drawing: two timelines, with ops run at once and with ops put in a queue."""

from _style import MUTED, ORANGE, arrow, box, canvas, data, label, save

LEFT = 14
runs = data("runs")
scale = 85 / max(run["done"] for run in runs.values())

axes = canvas(58)
label(axes, 1, 3, "on the CPU", ha="left", weight="bold")
label(axes, 1, 25, "with a queue (a model of a GPU)", ha="left", weight="bold")
for y, lane in [(7, "Python"), (35, "Python"), (44, "device")]:
    label(axes, 1, y + 3.2, lane, ha="left", size=9, color=MUTED)

for way, y in [("direct", 7), ("queued", 44)]:
    for place, (began, ended) in enumerate(runs[way]["spans"], 1):
        width = (ended - began) * scale
        box(axes, LEFT + began * scale, y, width, 6.4, f"op {place}" * (width > 7), "quiet", size=9)
issued, done = runs["queued"]["issued"] * scale, runs["queued"]["done"] * scale
box(axes, LEFT + issued, 35, done - issued, 6.4, "free, or waiting", "off", size=9)

for way, span, y, side in [("direct", (6, 18), 16.7, "right"), ("queued", (29.5, 42), 31, "left")]:
    x = LEFT + runs[way]["issued"] * scale
    axes.plot([x, x], span, color=ORANGE, lw=1.8)
    label(
        axes,
        x + (1.5 if side == "left" else -1.5),
        y,
        "last call returns",
        ha=side,
        size=9,
        color=ORANGE,
    )
label(axes, 1, 55, "time", ha="left", size=9, color=MUTED)
arrow(axes, (LEFT, 55), (99, 55), MUTED)
save("clocks.svg")
