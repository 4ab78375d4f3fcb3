# /// script
# dependencies = ["torch"]
# ///
"""Calling view on a transposed tensor raises, because no stride can walk it in order."""

import torch

a = torch.arange(6.0).view(2, 3)
try:
    a.t().view(6)
except RuntimeError as error:
    print(f"error: {str(error).split(' (')[0]}")
else:
    raise SystemExit("view did not raise")

print(f"reshape copies: {a.t().reshape(6).data_ptr() != a.data_ptr()}")
