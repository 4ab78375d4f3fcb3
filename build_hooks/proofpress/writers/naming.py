"""What readers are told of a proof beside its name."""

from collections.abc import Iterable

from proofpress.project.matrix import spelled
from proofpress.project.script import Script
from proofpress.records.record import Record


def own_title(script: Script) -> str:
    """Nothing, where the title would only repeat a name."""
    names = script.name, script.family, script.family.partition("~")[0], script.shown
    return "" if script.title in names else script.title


def settings_of(script: Script) -> dict[str, str]:
    """A variant's values, as its arguments spell them."""
    return {key: spelled(value) for key, value in script.variant.values} if script.variant else {}


def variant_label(script: Script) -> str:
    return ", ".join(f"{key}={value}" for key, value in settings_of(script).items())


def dates_of(records: Iterable[Record]) -> str:
    """The day on which they ran, or the first and the last."""
    days = sorted({record.date[:10] for record in records})
    return " – ".join(days[:1] + days[1:][-1:])
