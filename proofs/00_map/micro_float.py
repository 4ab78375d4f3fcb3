# /// script
# dependencies = ["torch"]
# ///
"""float32 absorbs 1 added to a hundred million: the next float is further away than that."""

import torch

big = torch.tensor(1e8, dtype=torch.float32)
above = torch.nextafter(big, torch.tensor(float("inf")))

print(f"start: {big.item():,.0f}")
print(f"plus one: {(big + 1).item():,.0f}")
print(f"gap to the next float: {(above - big).item():.0f}")
