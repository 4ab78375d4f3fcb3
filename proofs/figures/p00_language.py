# /// script
# dependencies = ["matplotlib"]
# ///
"""Drawing: the marks that every figure in the series is made of."""

from _style import INK, MUTED, arrow, box, canvas, label, save
from matplotlib.patches import Rectangle

BOXES = {
    "lit": "this is the one",
    "quiet": "there, but not\nthe point",
    "off": "off, empty\nor gone",
}

axes = canvas(44)
for centre, (look, meaning) in zip([17, 50, 83], BOXES.items(), strict=True):
    box(axes, centre - 9, 2, 18, 8, look=look)
    label(axes, centre, 12.5, meaning, size=9, va="top", color=MUTED)

arrow(axes, (8, 30), (26, 30))
label(axes, 50, 30, "addmm", mono=True, size=12)
for y, length in [(27.5, 18), (31, 6)]:
    axes.add_patch(Rectangle((74, y), length, 1.4, fc=INK, lw=0))
for centre, meaning in [
    (17, "goes to, or\npoints at"),
    (50, "a real name\nin the code"),
    (83, "a measured time,\nto scale"),
]:
    label(axes, centre, 35.5, meaning, size=9, va="top", color=MUTED)
save("language.svg")
