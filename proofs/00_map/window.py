# /// script
# dependencies = ["torch"]
# ///
"""A tensor is a window on storage: a shape, strides and an offset over a row of numbers."""

import json

import torch

a = torch.arange(6.0).view(2, 3)
windows = {"a": a, "a.t()": a.t(), "a[:, 1]": a[:, 1]}
storages = {window.untyped_storage().data_ptr() for window in windows.values()}
print(f"storages behind the three: {len(storages)}")

huge = torch.ones(1).expand(10**6, 10**6)
print(f"expanded elements: {huge.numel():,}")
print(f"expanded strides: {huge.stride()}")
print(f"expanded storage: {huge.untyped_storage().nbytes()} bytes")

rows = [
    {"code": code, "values": t.int().tolist(), "strides": t.stride(), "offset": t.storage_offset()}
    for code, t in windows.items()
]
print(f"storage={json.dumps(a.flatten().int().tolist())}")
print(f"windows={json.dumps(rows)}")
