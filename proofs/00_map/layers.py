# /// script
# dependencies = ["torch"]
# ///
"""Which layers of the dispatcher a call to addmm passes through, in four settings.

This repeats the dispatcher's own sum (computeDispatchKeySet, in DispatchKeyExtractor.h):
the tensors' keys, plus those the thread adds, less those it removes or the op skips.
"""

import json
from contextlib import nullcontext

import torch

table = torch._C._dispatch_dump_table("aten::addmm").splitlines()
skipped = {row.split(":")[0] for row in table if "fallthrough" in row}
weight = torch.ones(2, 2, requires_grad=True)


def layers() -> list[str]:
    keys = torch._C._dispatch_keys(weight) | torch._C._dispatch_tls_local_include_set()
    keys = keys - torch._C._dispatch_tls_local_exclude_set()
    names = str(keys).removeprefix("DispatchKeySet(").removesuffix(")").split(", ")
    return [name for name in reversed(names) if name not in skipped]  # first to run comes first


settings = {
    "plain": nullcontext(),
    "autocast": torch.autocast("cpu"),
    "no_grad": torch.no_grad(),
    "inference_mode": torch.inference_mode(),
}
calls = {}
for name, setting in settings.items():
    with setting:
        calls[name] = layers()
    print(f"{name}: {' > '.join(calls[name])}")
print(f"calls={json.dumps(calls)}")
