# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/decompose"]
# ///
"""Drawing: @ looks at the shapes, and hands the work to one of four ops."""

from _style import INK, MUTED, PAPER, arrow, box, canvas, data, label, save
from matplotlib.patches import Rectangle

CELL = 1.9
cases = data("cases")
axes = canvas(55)


def operand(centre: float, shape: list[int], upright: bool) -> None:
    if len(shape) == 1:
        shape = [*shape, 1] if upright else [1, *shape]
    sheets, rows, columns = [1, *shape][-3:]
    for sheet in reversed(range(sheets)):
        shift = (sheet - (sheets - 1) / 2) * 0.7
        x, y = centre - columns * CELL / 2 + shift, 34 - rows * CELL / 2 - shift
        for cell in range(rows * columns):
            corner = (x + CELL * (cell % columns), y + CELL * (cell // columns))
            axes.add_patch(Rectangle(corner, CELL, CELL, fc=PAPER, ec=INK, lw=0.5))


label(axes, 50, 3, "a @ b", mono=True, size=12)
arrow(axes, (50, 5.5), (50, 10))
box(axes, 40, 10, 20, 7, cases[0]["called"], mono=True)
for column, case in enumerate(cases):
    centre = 12.5 + 25 * column
    arrow(axes, (44 + 4 * column, 17), (centre, 27.5), MUTED)
    operand(centre - 5.8, case["shapes"][0], upright=False)
    label(axes, centre + 0.6, 34, "@", size=9, color=MUTED)
    operand(centre + 6.2, case["shapes"][1], upright=True)
    arrow(axes, (centre, 40), (centre, 46), MUTED)
    box(axes, centre - 8, 46, 16, 7, case["op"], "lit", mono=True)
save("decompose.svg")
