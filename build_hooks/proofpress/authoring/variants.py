"""Several variants of one proof, as a page sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from proofpress.authoring.draft import Draft
from proofpress.authoring.mistakes import no_member, reported
from proofpress.authoring.printed import Printed
from proofpress.authoring.proof import Proof
from proofpress.authoring.value import Value, failed
from proofpress.authoring.value_list import as_list
from proofpress.document.nodes import Listing, ProofLink
from proofpress.project.matrix import spelled
from proofpress.project.script import Setting
from proofpress.records.result import Result
from proofpress.values import arithmetic
from proofpress.values.data import Number
from proofpress.values.expressions import Constant, Expression
from proofpress.values.lists import Items
from proofpress.values.rows import assembled


class Variants:
    """What `proof()` gives with keys left out. Its public members are the reference's "Variants"."""

    def __init__(self, draft: Draft, results: Sequence[Result]) -> None:
        self._draft, self._results = draft, results
        self._proofs = [Proof(draft, result) for result in results]

    @property
    def measured(self) -> bool:
        return all(proof.measured for proof in self._proofs)

    @property
    def title(self) -> Printed:
        return self._proofs[0].title

    @reported
    def link(self, words: str = "") -> str:
        link = ProofLink(**self._proofs[0]._place(), of_all_variants=True)
        return self._draft.add(link, str(words or self.title))

    @reported
    def source(self, open: bool = False) -> str:
        place, text = self._proofs[0]._place(), self._results[0].script.text
        return self._draft.add(Listing(**place, text=text, open=bool(open), of_all_variants=True))

    @reported
    def __getitem__(self, label: str) -> Any:
        return self._listed([proof[label] for proof in self._proofs])

    @reported
    def rows(self, *labels: str) -> Value:
        rows = [_cells_of_settings(result) for result in self._results]
        for label in map(self._draft.text, labels):
            for row, proof in zip(rows, self._proofs, strict=True):
                if (cell := proof[label]._expression) is None:
                    return Value(self._draft, None)
                row[label] = cell
        return Value(self._draft, assembled(rows))

    def __iter__(self) -> Iterator[Proof]:
        return iter(self._proofs)

    def __len__(self) -> int:
        return len(self._proofs)

    def __contains__(self, label: str) -> bool:
        return all(label in proof for proof in self._proofs)

    def __str__(self) -> str:
        return str(self.link())

    def __getattr__(self, name: str) -> Value:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        if name not in vars(Proof):
            return self._failed(no_member(Variants, "a set of variants", name))
        first = self._results[0]
        keys = ", ".join(f"{key}={value!r}" for key, value in settings_of(first).items())
        family = first.script.family
        return self._failed(
            f"`{name}` is for one variant of {family!r}. Name it, as in proof({family!r}, {keys})."
        )

    def _failed(self, message: str) -> Value:
        return failed(self._draft, message)

    def _listed(self, values: Sequence[Value]) -> Any:
        items = tuple(value._expression for value in values if value._expression)
        whole = Value(self._draft, Items(items) if len(items) == len(values) else None)
        return whole if whole._is_blank() else as_list(whole)


def settings_of(result: Result) -> dict[str, Setting]:
    return dict(result.script.variant.values) if result.script.variant else {}


def _cells_of_settings(result: Result) -> dict[str, Expression]:
    cells: dict[str, Expression] = {}
    for key, value in settings_of(result).items():
        datum = arithmetic.constant(value)
        cells[key] = Constant(
            replace(datum, printed=spelled(value)) if isinstance(datum, Number) else datum
        )
    return cells
