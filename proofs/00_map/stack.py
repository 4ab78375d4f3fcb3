# /// script
# dependencies = ["torch"]
# [tool.proofpress]
# needs = ["linux"]
# ///
"""The real C++ stack of one call, with no debugger.

`addmm` has no code for bool tensors, so it raises at the very bottom, and the error
lists every C++ function that was entered on the way down.
"""

import os
import re

os.environ["TORCH_SHOW_CPP_STACKTRACES"] = "1"
os.environ["TORCH_SYMBOLIZE_MODE"] = "fast"

import torch


def stack() -> list[str]:
    a = torch.ones(2, 2, dtype=torch.bool)
    try:
        torch.addmm(a, a, a)
    except RuntimeError as error:
        frames = str(error).replace("(anonymous namespace)::", "")
        names = re.findall(r"^#\d+ ([\w:]*addmm[\w:]*)\(", frames, flags=re.MULTILINE)
        if names:
            return list(dict.fromkeys(reversed(names)))
    raise SystemExit("addmm gave no C++ stack with names in it")


for depth, name in enumerate(stack(), 1):
    print(f"frame {depth}: {name.removeprefix('torch::autograd::')}")

for setting in [torch.no_grad, torch.inference_mode]:
    with setting():
        entered = any("VariableType" in name for name in stack())
    print(f"autograd entered under {setting.__name__}: {entered}")
