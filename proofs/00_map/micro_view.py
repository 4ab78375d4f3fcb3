# /// script
# dependencies = ["torch"]
# ///
"""A view shares its storage: write through one tensor, and the other changes."""

import torch

a = torch.zeros(6)
b = a.view(2, 3)
b[0, 0] = 7

print(f"same address: {a.data_ptr() == b.data_ptr()}")
print(f"first element of a: {a[0].item():.0f}")
