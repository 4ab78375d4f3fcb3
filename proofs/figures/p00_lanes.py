# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/vectors"]
# ///
"""Drawing: one float to an instruction, against a whole vector of them."""

from _style import INK, MUTED, ORANGE, arrow, box, canvas, label, number, save, text
from matplotlib.patches import Rectangle

# Without x86 vectors, draw the four floats of a 128-bit register, as on Arm.
lanes = int(number("floats at once")) if text("has x86 vectors") == "True" else 4
cell = 44 / lanes

axes = canvas(47)
for left, used, words in [(1, 1, "a plain instruction"), (55, lanes, "a vector instruction")]:
    label(axes, left, 3, words, ha="left")
    for lane in range(lanes):
        x = left + lane * cell
        box(axes, x, 7, cell, 5, look="lit" if lane < used else "quiet")
        box(axes, x, 20, cell, 5, look="lit" if lane < used else "off")
        if lane < used:
            arrow(axes, (x + cell / 2, 12), (x + cell / 2, 20), ORANGE)

slowest = max(number("sigmoid, forced"), number("sigmoid, chosen"))
label(axes, 1, 32, "time for one sigmoid", ha="left", size=9, color=MUTED)
for y, which, colour in [(37.5, "forced", INK), (43, "chosen", ORANGE)]:
    length = 56 * number(f"sigmoid, {which}") / slowest
    label(axes, 1, y, f"{text(f'{which} build')} build", ha="left")
    axes.add_patch(Rectangle((27, y - 0.7), length, 1.4, fc=colour, lw=0))
    label(axes, 28.5 + length, y, text(f"sigmoid, {which}").replace("us", "µs"), ha="left", size=9)
save("lanes.svg")
