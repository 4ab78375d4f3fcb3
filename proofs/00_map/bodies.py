# /// script
# dependencies = ["torch"]
# ///
"""One name, many bodies: the kernels that this install has for addmm."""

import json

import torch

LAYOUTS = {"dense": "", "sparse COO": "Sparse", "sparse CSR": "SparseCsr"}
DEVICES = ["CPU", "CUDA", "MPS", "XPU", "Meta"]

names = torch._C._dispatch_get_all_op_names()
print(f"op names: {len(names):,}")
print(f"without overloads: {len({name.split('.')[0] for name in names}):,}")

table = torch._C._dispatch_dump_table("aten::addmm").splitlines()
own = {row.split(":")[0] for row in table if row.endswith("[kernel]")}
grid = {
    layout: {device: prefix + device in own for device in DEVICES}
    for layout, prefix in LAYOUTS.items()
}
print(f"bodies in the grid: {sum(sum(row.values()) for row in grid.values())}")


def keys(tensor: torch.Tensor) -> str:
    return str(torch._C._dispatch_keys(tensor))


a = torch.ones(2, 2)
print(f"chosen: {keys(a).removeprefix('DispatchKeySet(').split(',')[0]}")
print(f"float64 has the same keys: {keys(a.double()) == keys(a)}")
print(f"sparse has the same keys: {keys(a.to_sparse()) == keys(a)}")
print(f"grid={json.dumps(grid)}")
