# /// script
# dependencies = ["torch"]
# ///
"""Autograd notices an in-place edit to a tensor that it saved, unless you go through .data."""

import json

import torch

EDITS = {
    "no edit": lambda y: None,
    "y.add_(1)": lambda y: y.add_(1),
    "y.data.add_(1)": lambda y: y.data.add_(1),
}

rows = []
for name, edit in EDITS.items():
    x = torch.tensor(3.0, requires_grad=True)
    y = x.clone()
    loss = y * y  # saves y, since the gradient is 2 * y
    saved = y._version
    edit(y)
    try:
        loss.backward()
        outcome = f"{x.grad.item():g}"
    except RuntimeError as error:
        if "modified by an inplace operation" not in str(error):
            raise
        outcome = "raises"
    rows.append({"edit": name, "y": y.item(), "saved": saved, "now": y._version, "grad": outcome})
    print(f"gradient after {name}: {outcome}")

print(f"cases={json.dumps(rows)}")
