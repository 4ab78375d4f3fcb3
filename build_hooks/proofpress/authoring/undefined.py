"""What an unknown name is on a page that cites proofs: a mistake, reported where it is used."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Any

from jinja2 import Undefined, pass_context
from jinja2.runtime import Context

from proofpress.authoring import jinja_internals
from proofpress.authoring.api import MACROS
from proofpress.authoring.draft import Draft
from proofpress.authoring.shielding import Shield
from proofpress.authoring.value import Value, failed
from proofpress.document.document import Note, UnknownName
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


def leaving_to_others(draft: Draft, shield: Shield) -> Callable[..., object]:
    """A filter for an unknown tag that another plugin may fill in. If none does, it is a mistake."""

    @pass_context  # or Jinja would call it while it compiles
    def leave(_: Context, tag: str, name: str) -> object:
        message = _not_defined(name, shield.known)
        if get_close_matches(name, [*shield.bound, *MACROS], cutoff=0.75):
            return failed(draft, message)
        advice = "No other plugin filled it in. To publish it as text, put it in {% raw %}."
        note = Note(draft.path, draft.line(), f"{message} {advice}")
        draft.unknown_names.append(UnknownName(name, True, note))
        return tag

    return leave


def nothing(undefined: type[Undefined]) -> Undefined:
    """What `"x" if false` gives: it shows as nothing, and is a mistake in any other use."""
    quiet: type[Undefined] = type("Nothing", (undefined,), {"__str__": lambda _: ""})
    return quiet("this `if` is false and has no `else`, so it gives no value")


def _explained(undefined: Undefined, known: Collection[str]) -> str:
    if name := jinja_internals.undefined_variable(undefined):
        return _not_defined(name, known)
    cause = f"{jinja_internals.undefined_message(undefined).rstrip('.')}."
    if isinstance(owner := undefined._undefined_obj, dict):  # these two are documented
        return f"{cause} {suggest(str(undefined._undefined_name), map(str, owner), 'keys')}"
    return cause


def _not_defined(name: str, known: Collection[str]) -> str:
    names = sorted(other for other in known if not other.startswith("_"))
    return f"the name {name!r} is not defined. {suggest(name, names, 'names')}"
