# /// script
# dependencies = ["torch"]
# ///
"""One @ sign, four different ops: the shapes decide which one does the work."""

import json

import torch
from torch.autograd.profiler import profile

PRODUCTS = {"aten::dot", "aten::mv", "aten::mm", "aten::bmm"}
CASES = {
    "vector @ vector": [(4,), (4,)],
    "matrix @ vector": [(3, 4), (4,)],
    "matrix @ matrix": [(3, 4), (4, 3)],
    "batch @ batch": [(3, 3, 4), (3, 4, 3)],
}

rows = []
for name, shapes in CASES.items():
    a, b = (torch.ones(shape) for shape in shapes)
    with profile() as trace:
        a @ b
    called = trace.function_events[0]
    (product,) = (child.name for child in called.cpu_children if child.name in PRODUCTS)
    called, product = called.name.removeprefix("aten::"), product.removeprefix("aten::")
    rows.append({"shapes": shapes, "called": called, "op": product})
    print(f"{name}: {product}")

print(f"different ops: {len({row['op'] for row in rows})}")
print(f"cases={json.dumps(rows)}")
