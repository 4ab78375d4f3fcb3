# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/library"]
# ///
"""Drawing: the loader and the libraries behind it, with areas to scale."""

from math import pi, sqrt

from _style import MUTED, ORANGE, arrow, box, canvas, label, number, save, text
from matplotlib.patches import Circle

LARGEST, GROUND = 52, 53


def side(mib: float) -> float:
    return LARGEST * sqrt(mib / number("libtorch_cpu"))


axes = canvas(63)
for name, centre in [("libtorch_python", 27), ("libtorch_cpu", 65), ("libc10", 95)]:
    size = side(number(name))
    centre = min(centre, 99 - size / 2)
    box(axes, centre - size / 2, GROUND - size, size, size, look="quiet")
    right = {"ha": "right"} if name == "libc10" else {}
    x = 99.5 if right else centre
    label(axes, x, GROUND + 3.4, name, mono=True, size=9, **right)
    label(axes, x, GROUND + 7, text(name), size=9, color=MUTED, **right)
label(axes, 65, 27, "the ops, their gradients\nand the CPU arithmetic", linespacing=1.5)

radius = side(number("loader") / 1024) / sqrt(pi)
axes.add_patch(Circle((7, GROUND - 1.5), radius, fc=ORANGE, lw=0))
axes.add_patch(Circle((7, GROUND - 1.5), 1.5, fill=False, ec=ORANGE, lw=0.5))
label(
    axes, 1, 20, "the dot in this ring\nis the file that\nPython imports", ha="left", color=ORANGE
)
arrow(axes, (7, 26), (7, GROUND - 4), ORANGE)
label(axes, 7, GROUND + 3.4, "torch._C", mono=True, size=9, color=ORANGE)
label(axes, 7, GROUND + 7, text("loader"), size=9, color=MUTED)
save("sizes.svg")
