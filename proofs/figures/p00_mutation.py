# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/mutation"]
# ///
"""Drawing: the version that was saved, the version that is found, and what follows."""

from _style import MUTED, ORANGE, arrow, box, canvas, data, label, save

cases = data("cases")
right = cases[0]["grad"]

axes = canvas(8 + 13 * len(cases))
for x, words in [(10, "forward saves y"), (35, "then"), (60, "backward finds"), (88, "gradient")]:
    label(axes, x + (x == 10), 3, words, size=9, color=MUTED)
for row, case in enumerate(cases):
    y = 7 + 13 * row
    box(axes, 1, y, 19, 10, f"y = {cases[0]['y']:g}\nversion {case['saved']}", "quiet", size=9)
    arrow(axes, (20, y + 6.5), (50, y + 6.5))
    label(axes, 35, y + 3.6, case["edit"], mono=row > 0, size=9)
    box(axes, 50, y, 19, 10, f"y = {case['y']:g}\nversion {case['now']}", "quiet", size=9)
    arrow(axes, (69, y + 5), (77, y + 5))
    if case["grad"] == "raises":
        box(axes, 77, y, 22, 10, "an error")
    elif case["grad"] == right:
        box(axes, 77, y, 22, 10, f"{right}, right")
    else:
        box(axes, 77, y, 22, 10, f"{case['grad']}, wrong", "lit", color=ORANGE, weight="bold")
save("mutation.svg")
