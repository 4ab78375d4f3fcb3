# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/window"]
# ///
"""Drawing: three tensors that look at one storage."""

from _style import MUTED, ORANGE, RULE, arrow, box, canvas, data, label, save

CELL = 7
storage, windows = data("storage"), data("windows")
chosen = windows[-1]["values"]

axes = canvas(57)
left = 50 - CELL * len(storage) / 2
label(axes, left - 2, 5.5, "one storage", ha="right", color=MUTED)
for place, value in enumerate(storage):
    box(axes, left + CELL * place, 2, CELL, CELL, str(value), "lit" if value in chosen else "quiet")

for centre, window in zip([17, 50, 83], windows, strict=True):
    lit = window is windows[-1]
    rows = [row if isinstance(row, list) else [row] for row in window["values"]]
    x, y = centre - CELL * len(rows[0]) / 2, 20
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            box(axes, x + CELL * j, y + CELL * i, CELL, CELL, str(value), "lit" if lit else "plain")
    arrow(axes, (centre, 19), (50 + (centre - 50) * 0.45, 10), ORANGE if lit else RULE)
    label(axes, centre, 45.5, window["code"], mono=True, size=11)
    label(axes, centre, 50, f"strides {tuple(window['strides'])}", size=9, color=MUTED)
    label(axes, centre, 53.7, f"offset {window['offset']}", size=9, color=MUTED)
save("window.svg")
