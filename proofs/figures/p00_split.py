# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/split"]
# ///
"""Drawing: which thread computes which elements, at three sizes."""

from _style import box, canvas, data, label, save

shares = data("shares")
scale = 98 / max(share["n"] for share in shares)

axes = canvas(14 * len(shares) + 1)
for row, share in enumerate(shares):
    y, ours = 6 + 14 * row, (share["n"] - share["other"]) * scale
    label(axes, 1, y - 2.6, f"{share['n']:,} elements", ha="left")
    box(axes, 1, y, ours, 7, "your thread", "quiet")
    if share["other"]:
        box(axes, 1 + ours, y, share["other"] * scale, 7, "a second thread", "lit")
save("split.svg")
