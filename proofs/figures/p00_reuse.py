# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/traffic"]
# ///
"""Drawing: how much arithmetic each op gets out of the numbers that it moves."""

from _style import INK, MUTED, ORANGE, arrow, box, canvas, label, number, save

ACROSS, STEP = 42, 0.98

axes = canvas(54)
label(axes, 19, 3, "numbers moved", ha="left", size=9, color=MUTED)
label(axes, 42, 3, "arithmetic done with them", ha="left", size=9, color=MUTED)
label(axes, 99, 3, "GFLOP/s", ha="right", size=9, color=MUTED)
for y, name in [(9, "add"), (18, "divide"), (27, "matmul")]:
    colour = ORANGE if name == "matmul" else INK
    label(axes, 1, y + 1.5, name, mono=True, ha="left")
    for place in range(3):
        box(axes, 19 + 4.4 * place, y - 0.3, 3.6, 3.6, look="quiet")
    arrow(axes, (33, y + 1.5), (40, y + 1.5), MUTED)
    count = round(3 * number(f"operations per number in {name}"))
    xs = [42.5 + STEP * (dot % ACROSS) for dot in range(count)]
    ys = [y + 1.5 + STEP * (dot // ACROSS) * 0.97 for dot in range(count)]
    axes.plot(xs, ys, "o", color=colour, markersize=2.8, markeredgewidth=0)
    rate = f"{number(f'rate of {name}'):,.1f}"
    label(axes, 99, y + 1.5, rate, ha="right", color=colour, weight="bold")
save("reuse.svg")
