"""Counts the levels in a log with orjson."""

import argparse
import timeit
from collections import Counter
from pathlib import Path

import orjson

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--copies", type=int, default=1, help="of the sample, to make one log")
lines = Path("benchmarks/sample.jsonl").read_bytes().splitlines() * parser.parse_args().copies


def count():
    return Counter(orjson.loads(line)["level"] for line in lines)


print("lines:", len(lines))
print(f"time: {min(timeit.repeat(count, number=1, repeat=30)) * 1e3:.3f} ms")
