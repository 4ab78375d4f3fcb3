# /// script
# dependencies = ["matplotlib"]
# [tool.proofpress]
# after = ["00_map/territory"]
# ///
"""Drawing: a map of the installed source, with areas in proportion to lines."""

from _style import MUTED, box, canvas, data, label, save

LANDS = {
    "python": [["compiler"], ["the rest"], ["distributed", "testing", "nn", "torchgen"]],
    "headers": [["ATen"], ["torch/csrc", "c10"]],
}
TITLES = {"python": "Python", "headers": "C++ (headers only)"}
NOTES = {
    "compiler": "Dynamo, FX, Inductor, export",
    "the rest": "optim, autograd, utils,\nonnx, quantization …",
    "ATen": "the ops, the dispatcher, the kernels",
    "torch/csrc": "bindings, autograd",
}
regions = data("regions")
area = 98 * 80 / sum(sum(land.values()) for land in regions.values())  # of one line

axes = canvas(95)
top = 6.0
for land, columns in LANDS.items():
    lines = regions[land]
    height = sum(lines.values()) * area / 98
    label(axes, 1, top - 3, TITLES[land], ha="left", weight="bold")
    x = 1.0
    for column in columns:
        width, y = sum(lines[name] for name in column) * area / height, top
        for name in column:
            tall = lines[name] * area / width
            box(axes, x, y, width, tall, look="lit" if land == "headers" else "quiet")
            middle, count = (x + width / 2, y + tall / 2), f"{lines[name] / 1000:,.0f}k"
            if name in NOTES:
                label(axes, middle[0], middle[1] - 2.5, f"{name}  {count}", size=11)
                label(axes, *middle, NOTES[name], size=9, color=MUTED, va="top")
            else:
                label(axes, *middle, f"{name}  {count}", size=9)
            y += tall
        x += width
    top += height + 8
save("territory.svg")
