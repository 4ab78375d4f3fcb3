# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/features"]
# ///
"""Drawing: a call goes into a layer, and other ops come out."""

from _style import MUTED, arrow, box, canvas, data, label, save

CALLS = {"plain": "addmm", "autocast": "addmm", "loop": "dot, row by row", "vmap": "dot, mapped"}

axes = canvas(50)
for x, words in [(1, "you call"), (28, "layer"), (49, "the kernels get")]:
    label(axes, x, 3, words, ha="left", size=9, color=MUTED)
for y, (name, ops) in zip([7, 16, 31, 40], data("runs").items(), strict=True):
    label(axes, 1, y + 3.5, CALLS[name], mono=True, ha="left", size=9)
    start = 2.5 + 1.35 * len(CALLS[name])
    if name in {"autocast", "vmap"}:
        arrow(axes, (start, y + 3.5), (28, y + 3.5))
        box(axes, 28, y, 15, 7, name, "lit", size=9)
        start = 43
    else:
        box(axes, 28, y, 15, 7, look="off")
    arrow(axes, (start, y + 3.5), (48.5, y + 3.5))
    x = 49.0
    for op in ops:
        width = 1.35 * len(op) + 1.6
        box(axes, x, y + 1, width, 5, op, "quiet", mono=True, size=9)
        x += width + 0.65
save("features.svg")
