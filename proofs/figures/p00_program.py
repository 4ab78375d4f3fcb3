# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/program"]
# ///
"""Drawing: four lines of training code, and a square for each op that they run."""

from _style import MUTED, ORANGE, RULE, box, canvas, data, label, save

MEANINGS = ["make a tensor", "pass it through a model", "take a loss", "get the gradients"]
ACROSS, STEP = 11, 4.4

axes = canvas(55)
label(axes, 1, 3, "what you write", ha="left", color=MUTED)
label(axes, 51, 3, "what runs: one square, one op", ha="left", color=MUTED)
for row, (line, meaning) in enumerate(zip(data("lines"), MEANINGS, strict=True)):
    y = 7 + 12 * row
    axes.plot([1, 99], [y, y], color=RULE, lw=0.6)
    label(axes, 1, y + 4.2, line["code"], mono=True, ha="left", size=12)
    label(axes, 1, y + 8.6, meaning, ha="left", size=9, color=MUTED)
    for place, op in enumerate(line["ops"]):
        left, top = 51 + STEP * (place % ACROSS), y + 2.2 + STEP * (place // ACROSS)
        this = op == "addmm" and place == line["ops"].index(op)
        box(axes, left, top, 3.6, 3.6, look="lit" if this else "quiet")
        if this:
            label(axes, left, y + 8.6, "↑ addmm", mono=True, ha="left", size=9, color=ORANGE)
save("program.svg")
