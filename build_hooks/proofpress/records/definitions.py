"""How a listed proof or a variant was started, as its committed record keeps that.

A config changes, so without this nothing could say which command made an old record.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of
from proofpress.project.script import Entry, Script, Settings, Variant
from proofpress.project.settings import KEYS, make_settings
from proofpress.records.kinds import ABSENT, Kind
from proofpress.records.record import Record

_NOT_ITS_OWN = ("matrix", "frozen")  # they change while a record stays current
_DAMAGED = "its `definition` is not as proofpress wrote it"


def definition_of(script: Script, scrub: Callable[[str], str]) -> dict[str, Any]:
    """Nothing for a script whose header says it all."""
    if not (script.entry or script.variant or script.after_matrix):
        return {}
    settings = _set_fields(script.settings, Settings(repeat=3 if script.settings.timing else 1))
    settings |= {"timing": True} if script.settings.timing else {}
    if "env" in settings:
        settings["env"] = dict(script.settings.env)
    definition: dict[str, Any] = {
        "title": script.title,
        "settings": {key: value for key, value in settings.items() if key not in _NOT_ITS_OWN},
    }
    if script.entry:
        definition["entry"] = _set_fields(script.entry, Entry(config=""))
    scrubbed: dict[str, Any] = _scrubbed(definition, scrub)
    # A list, as the script comes first.
    scrubbed["source"] = [[name, digest_of(content)] for name, content in script.own_files.items()]
    if script.variant:
        scrubbed["variant"] = dict(script.variant.values)
    return scrubbed


def source_digests(record: Record) -> dict[str, str]:
    """The files that the proof's page shows, as `Script.own_files` has them, with their digests."""
    if not record.definition:
        path = f"{record.proof}.py"
        return {path: record.inputs.get(Kind.FILE.of(path), ABSENT)}
    try:
        return {_text(name): _text(digest) for name, digest in record.definition["source"]}
    except (KeyError, TypeError, ValueError):
        raise ProofpressError(_DAMAGED) from None


def defined_by(record: Record) -> Script:
    """The script, without its source. Keys that only a later release knows are passed over."""
    name, definition = record.proof, record.definition
    if not definition:
        return Script(name, b"")
    try:
        table = {key: value for key, value in definition["settings"].items() if key in KEYS}
        entry, values = definition.get("entry"), definition.get("variant")
        if values and not all(isinstance(it, str | int | float) for it in values.values()):
            raise TypeError(values)
        return Script(
            name,
            b"",
            _text(definition["title"]),
            settings=make_settings(table, "its `definition`"),
            entry=_entry(entry) if entry else None,
            variant=Variant(name.rpartition("@")[0], tuple(values.items())) if values else None,
        )
    except (KeyError, TypeError, AttributeError):
        raise ProofpressError(_DAMAGED) from None


def _set_fields(item: Any, default: Any) -> dict[str, Any]:
    values = {field.name: getattr(item, field.name) for field in fields(item)}
    return {key: value for key, value in values.items() if value != getattr(default, key)}


def _scrubbed(item: Any, scrub: Callable[[str], str]) -> Any:
    if isinstance(item, dict):
        return {key: _scrubbed(value, scrub) for key, value in item.items()}
    if isinstance(item, tuple):
        return [_scrubbed(value, scrub) for value in item]
    return scrub(item) if isinstance(item, str) else item


def _entry(table: Mapping[str, Any]) -> Entry:
    known: dict[str, Any] = {
        field.name: (
            tuple(map(_text, table[field.name]))
            if isinstance(field.default, tuple)
            else _text(table[field.name])
        )
        for field in fields(Entry)
        if field.name in table
    }
    return Entry(**known)


def _text(item: Any) -> str:
    if not isinstance(item, str):
        raise TypeError(item)
    return item
