"""Seeded tables for real libraries to print, and what must be read back from them."""

import os
import random
from typing import NamedTuple

ROUNDS = 3000 if os.environ.get("PROOFPRESS_TEST_LONG") == "1" else 60
HEADINGS = "precision,f1 score,n,loss,time (ms),Self CPU %,p,val acc,größe,精度,top-1".split(",")
NAMES = "json,big one,ResNet-50,a,gpt2 xl,naïve Bayes,日本語,run_7,tree of depth 3,x y z".split(",")
NOISE = [
    "Loading data...",
    "done",
    "took: 12.5 s",
    "epoch 3, loss=0.25",
    "Results",
    "warning: slow path, see the log",
    "",
    "Finished in 3 s",
    "best   : 0.91",
]


class Case(NamedTuple):
    columns: list[str]
    rows: list[list[str | int | float]]  # a name, then numbers, and perhaps one more text
    before: list[str]
    after: list[str]

    def among_other_lines(self, text):
        return [*self.before, *text.removesuffix("\n").split("\n"), *self.after]


def case(seed, most_columns=4):
    rng = random.Random(seed)
    kinds = [
        lambda: rng.randint(0, 10 ** rng.randint(1, 6)),
        lambda: rng.randint(-99, 99),
        lambda: round(rng.random(), 3),
        lambda: round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 3), 2),
    ]
    headings = rng.sample(HEADINGS, rng.randint(1, most_columns))
    makers = [rng.choice(kinds) for _ in headings]
    if rng.random() < 0.3:
        place = rng.randint(1, len(headings))
        headings.insert(place, rng.choice(["note", "data set"]))
        makers.insert(place, lambda: rng.choice(NAMES))
    names = rng.sample(NAMES, rng.randint(1, 7))
    return Case(
        [rng.choice(["model", "model name"]), *headings],
        [[name, *(make() for make in makers)] for name in names],
        rng.sample(NOISE, rng.randint(0, 2)),
        rng.sample(NOISE, rng.randint(0, 2)),
    )


def read_back(lines, *columns, **options):
    """The table with these columns, as its columns and its rows of plain data."""
    from proofpress.values.data import plain_data
    from proofpress.values.tables import find_table

    grid = find_table(lines, *columns, **options)
    return list(grid.columns), [[plain_data(c.datum) for c in row.values()] for row in grid.rows]
