"""Offers what all the variants of a matrix print."""

from collections.abc import Iterator, Sequence

from proofpress.cli.offers.offer import Offer, counted, quoted
from proofpress.cli.offers.printed import Printed
from proofpress.errors import ProofpressError
from proofpress.project.matrix import spelled
from proofpress.project.script import Script, Setting
from proofpress.records.record import Run
from proofpress.values.data import Number
from proofpress.values.labels import find_one

_MOST_LABELS = 4
_MOST_VALUES = 8  # that are listed for one key


def call_of(script: Script) -> str:
    """The expression that gives this proof, or this one variant."""
    values = script.variant.values if script.variant else ()
    named = [f"{key}={quoted(value)}" for key, value in values if key.isidentifier()]
    others = [f"{quoted(key)}: {quoted(value)}" for key, value in values if not key.isidentifier()]
    arguments = [quoted(script.family), *named, *[f"**{{{', '.join(others)}}}"] * bool(others)]
    return f"proof({', '.join(arguments)})"


def matrix_in_words(scripts: Sequence[Script]) -> str:
    def listed(values: list[Setting]) -> str:
        more = ", ..." if len(values) > _MOST_VALUES else ""
        return ", ".join(map(spelled, values[:_MOST_VALUES])) + more

    keys = "; ".join(f"{key} = {listed(values)}" for key, values in _matrix(scripts).items())
    return f"{scripts[0].family} has {counted(len(scripts), 'variant')}: {keys}"


def offers_of_variants(scripts: Sequence[Script], runs: Sequence[Run]) -> Iterator[Offer]:
    matrix, whole = _matrix(scripts), f"proof({quoted(scripts[0].family)})"
    printed = (label for _, label, _ in Printed(runs[0]).labels() if label not in matrix)
    labels = [it for it in printed if all(_is_one_number(run, it) for run in runs)][:_MOST_LABELS]
    if not labels:
        return
    rows = f"{whole}.rows({', '.join(map(quoted, labels))})"
    yield Offer("(each variant)", f"({counted(len(scripts), 'row')})", f"{rows}.table()")
    varied = [key for key, values in matrix.items() if len(values) > 1]
    if len(varied) > 1:
        key = next((key for key in varied if "seed" not in key.lower()), varied[0])
        count = counted(len(matrix[key]), "row")
        yield Offer(f"(means by {key})", f"({count})", f"{rows}.group({quoted(key)}).table()")
    yield Offer(labels[0], "(the mean of all)", f"{whole}[{quoted(labels[0])}]|mean")


def _matrix(scripts: Sequence[Script]) -> dict[str, list[Setting]]:
    matrix: dict[str, dict[str, Setting]] = {}
    for script in scripts:
        for key, value in script.variant.values if script.variant else ():
            matrix.setdefault(key, {})[spelled(value)] = value
    return {key: list(values.values()) for key, values in matrix.items()}


def _is_one_number(run: Run, label: str) -> bool:
    try:
        return isinstance(find_one(run, label).value, Number)
    except ProofpressError:
        return False
