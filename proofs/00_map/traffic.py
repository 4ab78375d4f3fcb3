# /// script
# dependencies = ["torch"]
# [tool.proofpress]
# timing = true
# ///
"""Does time follow the arithmetic, or the bytes moved?

Three ways to vary an add: spread its input out, make it a division, or reuse each
number many times, as a matrix product does. Nothing is allocated while the clock runs.
"""

import json
import time
from functools import partial
from timeit import timeit

import torch

torch.set_num_threads(1)
LARGE, FEW, SIDE, STRIDES = 2**24, 2**20, 512, [1, 4, 16]
a, b, out = (torch.ones(LARGE) for _ in range(3))
m, product = torch.ones(SIDE, SIDE), torch.ones(SIDE, SIDE)

jobs = {f"stride {s}": partial(torch.add, a[::s][:FEW], 1.0, out=out[:FEW]) for s in STRIDES}
jobs["add"] = partial(torch.add, a, b, out=out)
jobs["divide"] = partial(torch.div, a, b, out=out)
jobs["matmul"] = partial(torch.mm, m, m.clone(), out=product)

best = dict.fromkeys(jobs, float("inf"))
deadline = time.perf_counter() + 1.2
while time.perf_counter() < deadline:
    for name, job in jobs.items():
        best[name] = min(best[name], timeit(job, number=1), timeit(job, number=1))

print(f"elements at each stride: {FEW:,}")
for name, seconds in best.items():
    print(f"{name}: {seconds * 1e3:.3g} ms")

# Arithmetic operations done, and the bytes of two inputs and a result.
work = {"add": (LARGE, 3 * a.nbytes), "matmul": (2 * SIDE**3, 3 * m.nbytes)}
work["divide"] = work["add"]
for name, (operations, size) in work.items():
    print(f"rate of {name}: {operations / best[name] / 1e9:,.2f} GFLOP/s")
    print(f"operations per number in {name}: {operations / (size / 4):.3g}")
print(f"strides={json.dumps(STRIDES)}")
