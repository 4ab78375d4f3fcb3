# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/faults"]
# ///
"""Drawing: the pages of a result, lit in the share that had to be fetched."""

from _style import MUTED, ORANGE, box, canvas, label, number, save, text

ACROSS, DOWN, STEP = 16, 10, 2.9
pages = number("pages in the result")

axes = canvas(48)
cases = [
    ("torch.add(a, b)", "faults, new result"),
    ("torch.add(a, b, out=out)", "faults, with out"),
]
for left, (code, name) in zip([1, 53], cases, strict=True):
    lit = round(ACROSS * DOWN * number(name) / pages)
    label(axes, left, 3, code, mono=True, ha="left")
    for cell in range(ACROSS * DOWN):
        x, y = left + STEP * (cell % ACROSS), 7 + STEP * (cell // ACROSS)
        box(axes, x, y, 2.3, 2.3, look="lit" if cell < lit else "quiet")
    colour = ORANGE if name == "faults, new result" else MUTED
    label(axes, left, 39.5, f"page faults: {text(name)}", ha="left", color=colour, weight="bold")
note = f"one square: about {pages / (ACROSS * DOWN):.0f} pages of {text('page size')}"
label(axes, 1, 45, note, ha="left", size=9, color=MUTED)
save("pages.svg")
