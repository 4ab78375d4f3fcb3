"""Expressions for the rows that a benchmark tool saved or printed."""

import json
import posixpath
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from proofpress.errors import ProofpressError
from proofpress.records.record import Run
from proofpress.values.expressions import Expression, Reading, Runs
from proofpress.values.grid import Grid
from proofpress.values.row_set import RowSet
from proofpress.values.rows import Tabular
from proofpress.values.saved import saved_name, saved_text
from proofpress.values.sources import GridSource

ESTIMATES = "/new/estimates.json"  # beside `new`, Criterion keeps earlier runs


def benchmarks(proof: str, name: str, run: Run | None) -> Expression:
    """Those in a saved file, in Criterion's folder, or with no name in the output."""
    is_folder = bool(name and run and estimates_in(run, name))
    return CriterionFolder(proof, name) if is_folder else Benchmarks(proof, name)


def estimates_in(run: Run, folder: str) -> list[str]:
    """The saved files in which Criterion has its newest results."""
    start = posixpath.normpath(unicodedata.normalize("NFC", folder).replace("\\", "/")) + "/"
    return sorted(name for name in run.files if name.startswith(start) and name.endswith(ESTIMATES))


class Benchmarks(GridSource):
    """The results in one file, or in the output."""

    def __str__(self) -> str:
        return self.label or "benchmarks()"

    def read(self, run: Run) -> Grid:
        from proofpress.values.benchmarks import read_benchmarks

        output = (line.text for line in run.lines)
        text = saved_text(run, self.label) if self.label else "\n".join(output)
        try:
            return read_benchmarks(text, self._criterion_name(run) if self.label else "")
        except ProofpressError as error:
            has_files = run.files and not self.label
            advice = f" To read a saved file, name it: benchmarks({next(iter(run.files), '')!r})."
            where = self.label or "its output"
            raise ProofpressError(f"{where}: {error}{advice if has_files else ''}") from None

    def _criterion_name(self, run: Run) -> str:
        """From the file beside the estimates, or else from their folder."""
        folder = posixpath.dirname(saved_name(run, self.label))
        with suppress(KeyError, TypeError, ValueError):
            return str(json.loads(run.files[f"{folder}/benchmark.json"])["full_id"])
        return posixpath.dirname(folder).rpartition("criterion/")[2]


@dataclass(frozen=True)
class CriterionFolder(Tabular, Reading):
    """The results below a folder, where each benchmark has a file of its own."""

    proof: str
    label: str

    def __str__(self) -> str:
        return self.label

    def row_set(self, runs: Runs) -> RowSet:
        names = estimates_in(runs[self.proof], self.label)
        if not names:
            raise ProofpressError(f"it saved none of Criterion's results in {self.label}.")
        files = [Benchmarks(self.proof, name).row_set(runs) for name in names]
        return RowSet(
            list(dict.fromkeys(column for file in files for column in file.columns)),
            [file.rows[0] for file in files],
            lambda place, column: files[place].cell(0, column),
            lambda column: [f.data(column)[0] if column in f.columns else None for f in files],
        )
