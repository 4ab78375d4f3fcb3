"""Finds the undefined names on a page that we do not template. Some are attempts to cite."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from jinja2 import Environment, TemplateSyntaxError, meta, nodes

from proofpress.authoring import tags
from proofpress.authoring.api import MACROS
from proofpress.authoring.draft import Draft
from proofpress.authoring.proof import Proof
from proofpress.authoring.value import Value
from proofpress.document.document import Note, UnknownName
from proofpress.errors import suggest

_MEMBERS = {name for kind in (Proof, Value) for name in dir(kind) if not name.startswith("_")}
_OUR_MEMBERS = _MEMBERS - set(
    "all code data format items keys link output source text title to values".split()
)


def find(
    draft: Draft, source: str, environment: Environment, known: Collection[str]
) -> Iterator[UnknownName]:
    """Each name in the page's prose that nothing defines."""
    try:
        tree = environment.parse(tags.prose(source, environment))
        unknown = meta.find_undeclared_variables(tree).difference(known)
    except TemplateSyntaxError:
        return
    ours, labels = dict(_used_as_ours(tree)), dict(_labels(tree))
    for use in tree.find_all(nodes.Name):
        if (name := use.name) in unknown:
            unknown.remove(name)
            fix = ours.get(name) or _set_it(name)
            note = Note(
                draft.path,
                draft.lines.in_file(use.lineno),
                f"the name {name!r} is not defined. {fix}",
            )
            yield UnknownName(name, name in ours, note, labels.get(name, ""))


def _set_it(name: str) -> str:
    return f"A name holds only on the page that sets it, as in {{% set {name} = proof(…) %}}."


def _used_as_ours(tree: nodes.Template) -> Iterator[tuple[str, str]]:
    """Each name that is used as our macros, a proof or a value would be, with the fix."""
    for use in tree.find_all((nodes.Call, nodes.Getattr)):
        match use:
            case nodes.Call(node=nodes.Name(name=name)) if get_close_matches(
                name.lower(), MACROS, cutoff=0.75
            ):
                yield name, suggest(name.lower(), MACROS, "macros")
            case nodes.Getattr(node=nodes.Name(name=name), attr=member) if member in _OUR_MEMBERS:
                yield name, _set_it(name)


def _labels(tree: nodes.Template) -> Iterator[tuple[str, str]]:
    for use in tree.find_all(nodes.Getitem):
        match use:
            case nodes.Getitem(node=nodes.Name(name=name), arg=nodes.Const(value=str(label))):
                yield name, label
