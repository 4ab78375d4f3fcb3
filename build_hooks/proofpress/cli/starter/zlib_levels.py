# /// script
# dependencies = ["matplotlib"]
# ///
"""How small zlib makes a file of Python source, at each level."""

import argparse
import zlib
from pathlib import Path

import matplotlib.pyplot as plt

text = Path(argparse.__file__).read_bytes()
sizes = [len(zlib.compress(text, level)) for level in range(10)]

print(f"original: {len(text):,} bytes")
for level, size in enumerate(sizes):
    print(f"level {level}: {size:,} bytes")

plt.figure(figsize=(5.6, 3), layout="constrained")
plt.plot([size / 1000 for size in sizes], marker="o")
plt.xlabel("zlib level")
plt.ylabel("size (kB)")
plt.ylim(bottom=0)
plt.savefig("levels.svg")
