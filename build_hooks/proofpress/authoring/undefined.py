"""What an unknown name is on a page that cites proofs: a mistake, reported where it is used."""

from collections.abc import Collection
from typing import Any

from jinja2 import Undefined

from proofpress.authoring import jinja_internals
from proofpress.authoring.draft import Draft
from proofpress.authoring.value import Value, failed
from proofpress.errors import suggest

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_USES = (
    *_ARITHMETIC,
    *(f"r{name}" for name in _ARITHMETIC),
    *("pos", "neg", "call", "getitem", "lt", "le", "gt", "ge", "eq", "ne"),
)


def reporting_undefined(draft: Draft, known: Collection[str]) -> type[Undefined]:
    def report(undefined: Undefined, *args: Any, **kwargs: Any) -> Value:
        return failed(draft, _explained(undefined, known))

    def attribute(undefined: Undefined, name: str) -> Value:
        if name.startswith(("__", "jinja_")):
            raise AttributeError(name)
        return report(undefined)

    members = {
        **dict.fromkeys((f"__{name}__" for name in _USES), report),
        "__getattr__": attribute,
        "__str__": lambda undefined: str(report(undefined)),
        "__iter__": lambda undefined: iter(report(undefined)),
        "__hash__": Undefined.__hash__,
    }
    return type("Reported", (Undefined,), members)


def nothing(undefined: type[Undefined]) -> Undefined:
    """What `"x" if false` gives: it shows as nothing, and is a mistake in any other use."""
    quiet: type[Undefined] = type("Nothing", (undefined,), {"__str__": lambda _: ""})
    return quiet("this `if` is false and has no `else`, so it gives no value")


def _explained(undefined: Undefined, known: Collection[str]) -> str:
    if name := jinja_internals.undefined_variable(undefined):
        names = sorted(other for other in known if not other.startswith("_"))
        return f"the name {name!r} is not defined. {suggest(name, names, 'names')}"
    cause = f"{jinja_internals.undefined_message(undefined).rstrip('.')}."
    if isinstance(owner := undefined._undefined_obj, dict):  # these two are documented
        return f"{cause} {suggest(str(undefined._undefined_name), map(str, owner), 'keys')}"
    return cause
