"""A matrix: one script for each combination of its values, and the names that those have."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product

from proofpress.errors import ProofpressError, suggest
from proofpress.project.files import digest_of
from proofpress.project.script import Script, Setting, Variant

MOST_VARIANTS = 1000
_TAKEN_KEYS = ("at", "machine")  # arguments of `proof()`
_LONGEST_TAG = 100  # a name is part of file names
_FIELD = re.compile(
    r"""
      \{\{ (?P<literal> [^\W\d][\w-]* ) \}\}
    | (?<!\$) \{ (?P<key> [^\W\d][\w-]* ) \}        # but not a shell's ${HOME}
    """,
    re.VERBOSE,
)
_QUOTED = re.compile(r"""\\. | '[^']*' | "(?:\\.|[^"\\])*" """, re.VERBOSE | re.DOTALL)

Values = Mapping[str, Setting]


def with_variants(
    scripts: Mapping[str, Script], broken: Callable[[Script, str], Script]
) -> dict[str, Script]:
    """These scripts, which have each after its upstream, with variants in place of a matrix.

    `broken` gives a script the error that has this cause.
    """
    families: dict[str, list[Script]] = {}
    for name, script in scripts.items():
        try:
            families[name] = [_after_variants(it, families) for it in _variants_of(script)]
        except ProofpressError as error:
            families[name] = [broken(script, str(error))]
    return {script.name: script for family in families.values() for script in family}


def variant_name(family: str, values: Values) -> str:
    """It depends on no other variant, nor on the order of the keys, so records outlast edits."""
    tag = ",".join(f"{key}={spelled(values[key])}" for key in sorted(values))
    plain = re.sub(r"[^\w.+=,-]|\.$", "_", tag, flags=re.ASCII)[:_LONGEST_TAG]
    is_faithful = plain == tag and tag.count("=") == len(values)
    return f"{family}@{tag if is_faithful else f'{plain}-{digest_of(tag)[:8]}'}"


def spelled(value: Setting) -> str:
    """As it stands in an argument."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def fill(text: str, values: Values) -> str:
    """With each `{key}` replaced by its value, and each `{{name}}` by `{name}`."""
    return _FIELD.sub(lambda field: _replacement(field, values), text)


def _variants_of(script: Script) -> list[Script]:
    """In matrix order, where the last key varies fastest. An error gives the cause and the fix."""
    matrix = dict(script.settings.matrix)
    if not matrix:
        return [script]
    _check(matrix)
    variants: dict[str, Script] = {}
    for combination in product(*matrix.values()):
        values = dict(zip(matrix, combination, strict=True))
        name = variant_name(script.name, values)
        if name.lower() in variants:  # some disks ignore case
            name += f"-{digest_of(name)[:6]}"
        variant = Variant(script.name, tuple(values.items()))
        variants[name.lower()] = replace(_filled(script, values), name=name, variant=variant)
    return list(variants.values())


def _after_variants(script: Script, families: Mapping[str, list[Script]]) -> Script:
    """It is after the variants whose values equal its own, in the keys that both matrices have."""
    own, after = _spelled_values(script), []
    for name in script.settings.after:
        agreeing = [
            before.name
            for before in families[name]
            if all(own.get(key, value) == value for key, value in _spelled_values(before).items())
        ]
        if not agreeing:
            raise ProofpressError(
                f"it is after {name!r}, which has no variant for {script.name}. "
                "Give the keys that both matrices have the same values."
            )
        after += agreeing
    if tuple(after) == script.settings.after:
        return script
    return replace(script, settings=replace(script.settings, after=tuple(after)), after_matrix=True)


def _spelled_values(script: Script) -> dict[str, str]:
    return {key: spelled(value) for key, value in script.variant.values} if script.variant else {}


def _check(matrix: Mapping[str, tuple[Setting, ...]]) -> None:
    if (count := math.prod(map(len, matrix.values()))) > MOST_VARIANTS:
        raise ProofpressError(
            f"its `matrix` has {count:,} variants, and the limit is {MOST_VARIANTS:,}. "
            "Take values out, or loop inside the script."
        )
    for key, values in matrix.items():
        if key in _TAKEN_KEYS or not _FIELD.fullmatch(f"{{{key}}}"):
            raise ProofpressError(
                f"`{key}` cannot be a key of `matrix`. Use a word other than "
                f"{' or '.join(map(repr, _TAKEN_KEYS))} that starts with a letter."
            )
        texts = [spelled(value) for value in values]
        if twice := next((text for text in texts if texts.count(text) > 1), None):
            raise ProofpressError(f"in `matrix`, `{key}` has {twice} twice. Remove one.")


def _filled(script: Script, values: Values) -> Script:
    settings, entry = script.settings, script.entry
    settings = replace(
        settings,
        args=tuple(fill(text, values) for text in settings.args),
        env=tuple((name, fill(text, values)) for name, text in settings.env),
        inputs=tuple(fill(text, values) for text in settings.inputs),
        dependencies=tuple(fill(text, values) for text in settings.dependencies),
    )
    if entry:
        entry = replace(
            entry,
            command=_fill_command(entry.command, values),
            cwd=fill(entry.cwd, values),
            outputs=tuple(fill(text, values) for text in entry.outputs),
        )
    return replace(script, settings=settings, entry=entry)


def _replacement(field: re.Match[str], values: Values) -> str:
    if field["literal"]:
        return f"{{{field['literal']}}}"
    if field["key"] not in values:
        raise ProofpressError(
            f"it uses {field[0]}, and `{field['key']}` is no key of its `matrix`. "
            f"{suggest(field['key'], values, 'keys')} For real braces, write {{{field[0]}}}."
        )
    return spelled(values[field["key"]])


def _fill_command(command: str, values: Values) -> str:
    """A value stays one piece of text to the shell, whichever quotes it stands in."""
    quoted = [match for match in _QUOTED.finditer(command) if match[0][0] in "'\""]

    def replacement(field: re.Match[str]) -> str:
        text = _replacement(field, values)
        if field["literal"] or re.fullmatch(r"[\w.+=,:/@-]+", text):
            return text
        quote = next((q[0][0] for q in quoted if q.start() < field.start() < q.end()), "")
        if quote == "'":
            return text.replace("'", "'\\''")
        escaped = re.sub(r'["$`\\]', r"\\\g<0>", text)
        return escaped if quote else f'"{escaped}"'

    return _FIELD.sub(replacement, command)
