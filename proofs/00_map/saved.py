# /// script
# dependencies = ["torch"]
# ///
"""Forward writes backward: each op leaves a node, and saves what its derivative will need."""

import json

import torch
from torch.autograd.graph import saved_tensors_hooks

OPS = {"add": lambda t: t + 1, "sin": torch.sin, "exp": torch.exp}
saved = []


def note(tensor: torch.Tensor) -> torch.Tensor:
    saved.append(tensor.data_ptr())
    return tensor.detach()


value = torch.ones(3, requires_grad=True)
steps = []
for name, op in OPS.items():
    saved.clear()
    with saved_tensors_hooks(note, lambda tensor: tensor):
        result = op(value)
    roles = {value.data_ptr(): "input", result.data_ptr(): "output"}
    saves = " and ".join(roles[address] for address in saved) or "nothing"
    steps.append({"op": name, "node": result.grad_fn.name(), "saves": saves})
    print(f"{name} saves: {saves}")
    value = result

print(f"steps={json.dumps(steps)}")
