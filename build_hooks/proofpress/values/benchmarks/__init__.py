"""What benchmark tools save and print, as rows of `name`, `mean`, `stdev`, `median` and `min`."""

from proofpress.values.benchmarks.reading import read_benchmarks

__all__ = ["read_benchmarks"]
