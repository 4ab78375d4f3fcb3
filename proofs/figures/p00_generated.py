# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/generated"]
# ///
"""Drawing: a few declarations become many files, and most of ATen's headers."""

from _style import MUTED, ORANGE, RULE, arrow, box, canvas, data, label, number, save, text

files = data("addmm")
axes = canvas(50)

label(axes, 1, 3, "people write", ha="left", color=MUTED)
box(axes, 1, 7, 25, 19)
entries = int(number("entries for addmm"))
for entry in range(entries):
    y = 7 + 19 * (entry + 0.7) / (entries + 0.4)
    label(axes, 2.5, y, "- func: addmm…", mono=True, ha="left", size=9)
arrow(axes, (26, 16.5), (31, 16.5))
box(axes, 31, 13, 16, 7, "torchgen", mono=True, size=9)
arrow(axes, (47, 16.5), (52, 16.5))

label(axes, 53, 3, "a program writes", ha="left", color=ORANGE)
step, per_line = 47 / len(files), 19 / max(files.values())
for place, lines in enumerate(sorted(files.values(), reverse=True)):
    x = 53 + step * place
    box(axes, x, 7, step - 1, lines * per_line, look="lit")
    for line in range(5, lines - 2, 5):
        axes.plot([x + 0.8, x + step - 1.8], [7 + line * per_line] * 2, color=RULE, lw=0.5)

share = 98 * number("generated headers") / number("ATen headers")
label(axes, 1, 35, f"all of ATen's headers: {text('ATen headers')}", ha="left", color=MUTED)
box(axes, 1, 39, share, 9, "marked as generated", "lit")
box(axes, 1 + share, 39, 98 - share, 9, "the rest", "quiet")
save("generated.svg")
