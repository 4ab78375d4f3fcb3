"""Finds the proof, or the variants, that the arguments of `proof()` mean."""

from collections.abc import Mapping

from proofpress.authoring.draft import Draft
from proofpress.authoring.proof import Proof
from proofpress.authoring.value import Value
from proofpress.authoring.variants import Variants, settings_of
from proofpress.errors import ProofpressError, suggest
from proofpress.project.matrix import spelled
from proofpress.project.names import composed
from proofpress.project.script import Setting
from proofpress.records.result import Result


def family_named(draft: Draft, name: str) -> list[Result]:
    """A proof's result, or those of all its variants."""
    edition, wanted = draft.edition, composed(name)
    if wanted not in edition.families:
        raise ProofpressError(
            f"there is no proof {wanted!r} ({edition.script_path(wanted)}). "
            + suggest(wanted, edition.families, "proofs")
        )
    return edition.families[wanted]


def chosen(draft: Draft, family: list[Result], keys: Mapping[str, object]) -> Proof | Variants:
    """One proof if the keys leave nothing open, even where only one variant is left."""
    matrix, family = settings_of(family[0]), narrowed(draft, family, keys)
    for result in family:
        draft.proofs.setdefault(result.script.name, draft.line())
    is_open = any(key not in keys or isinstance(keys[key], list | tuple) for key in matrix)
    return Variants(draft, family) if is_open else Proof(draft, family[0])


def narrowed(draft: Draft, family: list[Result], keys: Mapping[str, object]) -> list[Result]:
    if not family[0].script.error:  # which is reported instead
        for key, wanted in keys.items():
            family = _having(draft, family, key, wanted)
    return family


def _having(draft: Draft, family: list[Result], key: str, wanted: object) -> list[Result]:
    """The variants in which a key has this value, or any of a list of values."""
    name, matrix = family[0].script.family, settings_of(family[0])
    if not matrix:
        raise ProofpressError(
            f"{name!r} has no `matrix`, so there is no {key}= to choose. Remove it."
        )
    if key not in matrix:
        raise ProofpressError(
            f"`{key}` is no key of the matrix of {name!r}. {suggest(key, matrix, 'keys')}"
        )
    values = {spelled(value): value for result in family for value in [settings_of(result)[key]]}
    matching = set()
    for one in wanted if isinstance(wanted, list | tuple) and wanted else [wanted]:
        found = _spelling(draft, one, values)
        if found is None:
            raise ProofpressError(
                f"{name!r} has no variant with {key} = {draft.text(one)}. "
                f"Use one of {', '.join(values)}, or add it to the matrix."
            )
        matching.add(found)
    return [result for result in family if spelled(settings_of(result)[key]) in matching]


def _spelling(draft: Draft, wanted: object, values: Mapping[str, Setting]) -> str | None:
    """A page's 1 is the matrix's 1.0, but not its true."""
    given = wanted.data if isinstance(wanted, Value) else wanted
    text = spelled(given) if isinstance(given, bool) else draft.text(given)
    if text in values:
        return text
    numbers = {value: name for name, value in values.items() if type(value) in (int, float)}
    return (
        numbers.get(given) if isinstance(given, int | float) and type(given) is not bool else None
    )
