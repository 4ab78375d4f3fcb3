"""Which saved file a page means."""

import pytest

from proofpress.errors import ProofpressError
from proofpress.records.record import Run
from proofpress.values.saved import saved_name

NAMES = (".benchmarks/Linux/0007_a1.json", "runs/a.csv", "runs/b.csv", "runs/[a].csv")
RUN = Run((), 0, (), dict.fromkeys(NAMES, b""))


def test_a_pattern_finds_its_one_file_and_a_name_comes_first():
    assert saved_name(RUN, ".benchmarks/**/*.json") == NAMES[0]
    assert saved_name(RUN, "runs/[a].csv") == "runs/[a].csv"


@pytest.mark.parametrize(("pattern", "cause"), [("runs/*", "3 files"), ("*.csv", "saved no file")])
def test_any_other_pattern_is_an_error(pattern, cause):
    with pytest.raises(ProofpressError, match=cause):
        saved_name(RUN, pattern)
