"""Three ways to count the levels in a log."""

import json
from collections import Counter
from pathlib import Path

import tally

LOG = Path(__file__).with_name("sample.jsonl").read_bytes() * 20


def by_line(log, field):
    return Counter(json.loads(line)[field] for line in log.splitlines())


def as_array(log, field):
    entries = json.loads(b"[%s]" % b",".join(log.splitlines()))
    return Counter(entry[field] for entry in entries)


def test_tally(benchmark):
    assert benchmark(tally.count, LOG, "level") == by_line(LOG, "level")


def test_array(benchmark):
    assert benchmark(as_array, LOG, "level") == by_line(LOG, "level")


def test_lines(benchmark):
    assert benchmark(by_line, LOG, "level").total() == LOG.count(b"\n")
