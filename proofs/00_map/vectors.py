# /// script
# dependencies = ["torch"]
# [tool.proofpress]
# timing = true
# ///
"""The same sigmoid with the chip's widest vector instructions, and without them.

PyTorch picks its build of each kernel once in a process, so the plain one runs in a second.
"""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from timeit import repeat

import torch

FLOATS_AT_ONCE = {"AVX2": 256 // 32, "AVX512": 512 // 32}


def sample() -> float:
    torch.set_num_threads(1)
    x, out = torch.linspace(-5, 5, 2**14), torch.empty(2**14)  # small enough to stay in cache
    return min(repeat(lambda: torch.sigmoid(x, out=out), number=1, repeat=50))


if __name__ == "__main__":
    chosen = torch.backends.cpu.get_cpu_capability()
    os.environ["ATEN_CPU_CAPABILITY"] = "default"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        forced = other.submit(torch.backends.cpu.get_cpu_capability).result()
        pairs = []
        deadline = time.perf_counter() + 0.4
        while time.perf_counter() < deadline:
            pairs.append((sample(), other.submit(sample).result()))

    print(f"chosen build: {chosen}")
    print(f"forced build: {forced}")
    print(f"has x86 vectors: {chosen in FLOATS_AT_ONCE}")
    if chosen in FLOATS_AT_ONCE:
        print(f"floats at once: {FLOATS_AT_ONCE[chosen]}")
    print(f"sigmoid, chosen: {min(ours for ours, _ in pairs) * 1e6:.1f} us")
    print(f"sigmoid, forced: {min(theirs for _, theirs in pairs) * 1e6:.1f} us")
