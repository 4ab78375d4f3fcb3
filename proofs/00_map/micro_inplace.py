# /// script
# dependencies = ["torch"]
# ///
"""An in-place edit rewrites a tensor's recorded history."""

import torch

x = torch.ones(3, requires_grad=True)
y = x * 2
print(f"before: {y.grad_fn.name()}")

y.add_(1)
print(f"after: {y.grad_fn.name()}")
print(f"which leads to: {y.grad_fn.next_functions[0][0].name()}")
