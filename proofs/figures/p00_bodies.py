# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/bodies"]
# ///
"""Drawing: the bodies of addmm, by layout and device, with the chosen one lit."""

from _style import MUTED, box, canvas, data, label, save, text

grid = data("grid")

axes = canvas(44)
label(axes, 1, 4, "addmm", mono=True, ha="left", size=12, weight="bold")
for row, (layout, devices) in enumerate(grid.items()):
    y = 8 + 12 * row
    label(axes, 1, y + 5.3, layout, ha="left", color=MUTED)
    for column, (device, has_body) in enumerate(devices.items()):
        x = 20 + 16 * column
        if row == 0:
            label(axes, x + 7.3, 4, device, color=MUTED)
        if layout == "dense" and device == text("chosen"):
            box(axes, x, y, 14.6, 10.6, "this\ncall", "lit", weight="bold")
        elif has_body:
            box(axes, x, y, 14.6, 10.6, "shapes\nonly" if device == "Meta" else "kernel", size=9)
        else:
            box(axes, x, y, 14.6, 10.6, look="off")
save("bodies.svg")
