# /// script
# dependencies = ["torch"]
# ///
"""The C++ function behind torch.randn, found by its name in the compiled library.

It is a local symbol, so the library does not export it. A search of the bytes finds it.
"""

import re
from pathlib import Path

import torch
import torchgen

(library,) = (Path(torch.__file__).parent / "lib").glob("libtorch_python.*")
wanted = f"THPVariable_{torch.randn.__name__}"

# A compiled C++ name is stored behind its length: 17THPVariable_randn.
names = {
    name[: int(length)].decode()
    for length, name in re.findall(rb"(\d\d)(THPVariable_\w+)", library.read_bytes())
}
if wanted not in names:
    raise SystemExit(f"{library.name} does not name {wanted}. Were its symbols stripped?")

# The file that defines it is made from this template when PyTorch is built.
templates = Path(torchgen.__file__).parent / "packaged" / "autograd" / "templates"
template = (templates / "python_torch_functions.cpp").read_text(encoding="utf-8")

print(f"function: {wanted}")
print(f"found in: {library.name}")
print(f"functions named like it: {len(names):,}")
print(f"written in the template: {wanted in template}")
print(f"template has a gap for it: {'${py_methods}' in template}")
