# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/boundary"]
# ///
"""Drawing: a call crosses from Python to C++, and its result crosses back."""

from _style import MUTED, ORANGE, WASH, arrow, box, canvas, label, save, text

STEPS = [
    "check and unpack the arguments",
    "let go of Python's lock",
    "call the op",
    "take the lock, wrap the result",
]

axes = canvas(50)
axes.fill_between([35, 100], 0, 50, color=WASH, lw=0, zorder=0)
axes.plot([35, 35], [0, 50], color=MUTED, lw=0.9, ls="--", zorder=1)
label(axes, 32, 3.5, "Python", ha="right", weight="bold")
label(axes, 38, 3.5, "C++", ha="left", weight="bold")
label(axes, 98, 3.5, text("found in"), mono=True, ha="right", size=9, color=MUTED)

box(axes, 40, 8, 44, 38, look="lit")
label(axes, 62, 12.5, text("function"), mono=True, color=ORANGE, weight="bold")
for place, step in enumerate(STEPS):
    label(axes, 42, 20 + 7 * place, f"{place + 1}  {step}", ha="left", size=9)

label(axes, 1, 16.5, "torch.randn(32, 64)", mono=True, ha="left")
arrow(axes, (1, 20), (40, 20))
label(axes, 1, 37.5, "a torch.Tensor", ha="left")
arrow(axes, (40, 41), (1, 41))
axes.plot([60, 92], [34, 34], color=ORANGE, lw=0.9, zorder=2)
arrow(axes, (92, 34), (92, 49), ORANGE)
label(axes, 92, 29.5, "down to\nfloor 3", size=9, color=ORANGE)
save("border.svg")
