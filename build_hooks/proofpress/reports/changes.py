"""What the pages would say differently with another machine's records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from proofpress.document.document import Edition
from proofpress.records.record import Record
from proofpress.values.data import Datum, Number, plain_data, written
from proofpress.values.evidence import attempt
from proofpress.values.expressions import Expression
from proofpress.values.listing import Choice

NOT_PRINTED = "(not printed)"


@dataclass
class Change:
    """A value that moved or a claim that flipped, and the lines of pages that show it."""

    what: str
    before: str
    after: str
    by: str = ""
    places: list[str] = field(default_factory=list)


@dataclass
class Changes:
    """All that differs between the pages and one machine's records."""

    values: list[Change]
    claims: list[Change]
    unchanged: int
    unrecorded: list[str]  # cited proofs that the machine has no record of


def against(edition: Edition, records: Mapping[str, Record]) -> Changes:
    old_runs = {name: record.run for name, record in records.items()}
    values: dict[tuple[str, ...], Change] = {}
    claims: dict[tuple[str, ...], Change] = {}
    same = set()

    def note(found: dict[tuple[str, ...], Change], change: Change, place: str) -> None:
        places = found.setdefault((change.what, change.before, change.after), change).places
        if place not in places:
            places.append(place)

    def comparable(expression: Expression) -> bool:
        return bool(expression.proofs()) and all(name in records for name in expression.proofs())

    for page in edition.documents:
        for shown in page.values:
            if not comparable(expression := shown.expression):
                continue
            now = shown.datum
            then = list(attempt(expression, old_runs))
            if then and _same(then[0], now):
                same.add(_name(expression))
                continue
            before, by = (written(then[0]), _by(then[0], now)) if then else (NOT_PRINTED, "")
            change = Change(_name(expression), before[:60], written(now)[:60], by)
            note(values, change, f"{page.path}:{shown.line}")
        for claim in page.claims:
            if comparable(claim.expression) and (not claim.holds) in attempt(
                claim.expression, old_runs
            ):
                verdicts = ("false", "true") if claim.holds else ("true", "false")
                note(
                    claims,
                    Change(claim.words, *verdicts, claim.formula),
                    f"{page.path}:{claim.line}",
                )
    cited = {name for page in edition.documents for name in page.proofs}
    return Changes(
        list(values.values()), list(claims.values()), len(same), sorted(cited - set(records))
    )


def _name(expression: Expression) -> str:
    names = ", ".join(f"{reading.proof}: {reading}" for reading in expression.readings())
    return (
        f"derived from {names}"
        if expression.is_derived or isinstance(expression, Choice)
        else names
    )


def _same(then: Datum, now: Datum) -> bool:
    if isinstance(then, Number) and isinstance(now, Number):
        factor = then.unit.factor_to(now.unit)
        return factor is not None and then.amount * factor == now.amount
    return bool(plain_data(then) == plain_data(now))


def _by(then: Datum, now: Datum) -> str:
    if not (isinstance(then, Number) and isinstance(now, Number) and then.amount):
        return ""
    factor = then.unit.factor_to(now.unit)
    if factor is None:
        return ""
    percent = (now.amount - then.amount * factor) / abs(then.amount * factor) * 100
    return f"+{Number(percent)}%" if percent > 0 else f"{Number(percent)}%"
