# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/saved"]
# ///
"""Drawing: the forward pass, and the backward graph that it leaves behind."""

from _style import MUTED, ORANGE, arrow, box, canvas, data, label, save

NAMES, STEP = "xabc", 30
steps = data("steps")
kept = {
    place + (step["saves"] == "output")
    for place, step in enumerate(steps)
    if step["saves"] != "nothing"
}

axes = canvas(45)
label(axes, 1, 3, "forward: what you asked for", ha="left", size=9, color=MUTED)
label(axes, 1, 42.5, "backward: what was recorded", ha="left", size=9, color=MUTED)
for place, name in enumerate(NAMES):
    box(axes, 1 + STEP * place, 8, 8, 8, name, "lit" if place in kept else "plain", mono=True)
for place, step in enumerate(steps):
    centre = 20 + STEP * place
    arrow(axes, (centre - 11, 12), (centre + 11, 12))
    label(axes, centre, 9.3, step["op"], mono=True)
    box(axes, centre - 10.5, 30, 21, 8, step["node"], "quiet", mono=True, size=9)
    arrow(axes, (centre - 10.5, 34), (centre - (19.5 if place else 17), 34))
    side = {"input": -1, "output": 1}.get(step["saves"], 0)
    if side:
        arrow(axes, (centre + 8 * side, 30), (centre + 15 * side, 16), ORANGE)
    label(axes, centre, 24.5, f"saves\n{step['saves']}", size=9, color=ORANGE if side else MUTED)
save("saved.svg")
