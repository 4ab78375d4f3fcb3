# /// script
# dependencies = ["torch"]
# ///
"""The graph holds memory: which results of a forward pass are still alive when it ends."""

import json
import weakref

import torch
from torch.utils.checkpoint import checkpoint

BLOCKS, OPS_IN_A_BLOCK = 4, 4
x = torch.ones(2**18, requires_grad=True)
storages = []  # weak references, which watch a storage without keeping it alive


def block(t: torch.Tensor) -> torch.Tensor:
    for _ in range(OPS_IN_A_BLOCK):
        t = t.tanh()
        storages.append(weakref.ref(t.untyped_storage()))
    return t


print(f"ops: {BLOCKS * OPS_IN_A_BLOCK}")
print(f"each result: {x.nbytes / 2**20:g} MiB")
alive = {}
for way in ["training", "checkpoint", "no_grad"]:
    storages.clear()
    y = x
    with torch.set_grad_enabled(way != "no_grad"):
        for _ in range(BLOCKS):
            y = checkpoint(block, y, use_reentrant=False) if way == "checkpoint" else block(y)
    alive[way] = [storage() is not None for storage in storages]
    print(f"{way}: {sum(alive[way]) * x.nbytes / 2**20:g} MiB")
    if way == "training":
        y.sum().backward()
        print(f"after backward: {sum(s() is not None for s in storages) * x.nbytes / 2**20:g} MiB")

print(f"alive={json.dumps(alive)}")
