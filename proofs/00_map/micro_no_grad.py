# /// script
# dependencies = ["torch"]
# ///
"""no_grad stops the recording: the same op, and no history."""

import torch

x = torch.ones(3, requires_grad=True)
print(f"recorded normally: {(x * 2).grad_fn is not None}")

with torch.no_grad():
    print(f"recorded under no_grad: {(x * 2).grad_fn is not None}")
