# /// script
# dependencies = ["torch"]
# ///
"""What import torch loads: a small loader, and the large libraries behind it."""

from pathlib import Path

import torch

folder = Path(torch.__file__).parent / "lib"
loader = Path(torch._C.__file__).stat().st_size
sizes = {
    file.name.split(".")[0].removeprefix("lib"): file.stat().st_size
    for file in sorted(folder.iterdir())
    if file.suffix in {".so", ".dylib", ".dll"}
}

print(f"torch version: {torch.__version__}")
print(f"type of torch.randn: {type(torch.randn).__name__}")
print(f"has Python code: {hasattr(torch.randn, '__code__')}")
print(f"loader: {loader / 2**10:.0f} KiB")
for name in ["torch_cpu", "torch_python", "c10"]:
    print(f"lib{name}: {sizes[name] / 2**20:.1f} MiB")
