"""The sources of `proofpress render`: a Markdown template, or a TOML file of named expressions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, Undefined

from proofpress.authoring import guest, tags, templating
from proofpress.authoring.api import MACROS, Macros
from proofpress.authoring.bound import Bound
from proofpress.authoring.draft import Draft
from proofpress.authoring.lines import Lines
from proofpress.authoring.printed import Printed
from proofpress.authoring.proof import Proof
from proofpress.authoring.value import Value
from proofpress.authoring.variants import Variants
from proofpress.document.document import Document, Edition, Note
from proofpress.document.nodes import Node
from proofpress.errors import ProofpressError
from proofpress.project.toml_entries import TomlEntry, toml_entries
from proofpress.records.memo import Memo

_NAME = re.compile(r"[\w.:@=+/-]+")


@dataclass(frozen=True)
class Source:
    """A source file, read once."""

    file: Path
    shown: str  # as messages give it
    text: str
    language: str = "en"

    @property
    def is_toml(self) -> bool:
        return self.file.suffix.lower() == ".toml"


@dataclass(frozen=True)
class Reading:
    """What a source says. A TOML file's `names` have their text, with placeholders."""

    document: Document
    names: dict[str, str] = field(default_factory=dict)


def read(source: Source, edition: Edition) -> Reading:
    """Runs the source's macros. Its mistakes are the document's errors."""
    draft = Draft(edition, Memo(), source.shown, language=source.language, places_in_code=True)
    environment = guest.environment(source.file.parent)
    environment.finalize = _Finalizer(draft)
    macros = {name: getattr(Macros(draft), name) for name in MACROS}
    if source.is_toml:
        names = dict(_Names(draft, environment, macros).read(source))
        return Reading(draft.finish(""), names)
    draft.alone = True
    markdown = templating.render(draft, source.text, environment, macros)
    draft.number_figures(markdown)
    return Reading(draft.finish(markdown))


@dataclass(frozen=True)
class _Finalizer:
    """Keeps a script's string whole, since each format has its own special characters."""

    draft: Draft

    def __call__(self, shown: Any) -> Any:
        if isinstance(shown, Printed) and shown:
            return self.draft.add(Node(line=self.draft.line(), text=str.__str__(shown)))
        return shown


class _Names:
    """Evaluates a TOML file's entries in order. Each can use those above it."""

    def __init__(self, draft: Draft, environment: Environment, macros: dict[str, Any]) -> None:
        self._draft, self._environment, self._macros = draft, environment, macros
        self._known: dict[str, Any] = {}  # nested as the file's tables are

    def read(self, source: Source) -> Iterator[tuple[str, str]]:
        seen = set()
        for entry in toml_entries(source.text, source.shown):
            name = ".".join(entry.keys)
            self._draft.lines = Lines(entry.line)
            value, text = self._evaluated(entry, name, name in seen)
            seen.add(name)
            self._tables(entry)[-1][entry.keys[-1]] = value
            if text is not None:
                yield name, text

    def _evaluated(self, entry: TomlEntry, name: str, is_repeated: bool) -> tuple[Any, str | None]:
        """Its value, and its text unless it is only there for other entries to use."""
        draft, kept = self._draft, []
        try:
            template = self._template(entry, name, is_repeated)
        except ProofpressError as error:
            draft.errors.append(Note(draft.path, entry.line, str(error)))
            return Value(draft, None), None

        def keep(value: Any) -> Any:
            kept.append(+value if isinstance(value, Undefined) else value)  # + reports it
            is_private = any(key.startswith("_") for key in entry.keys)
            return "" if is_private or _is_material(value) else kept[0]

        variables = {key: it for table in self._tables(entry) for key, it in table.items()}
        variables |= {**self._macros, "_keep": keep}
        text = templating.render(draft, template, self._environment, variables)
        if not kept:
            return (text, text) if text else (Value(draft, None), None)
        return kept[0], text if text or (isinstance(kept[0], str) and not kept[0]) else None

    def _template(self, entry: TomlEntry, name: str, is_repeated: bool) -> str:
        if is_repeated:
            raise ProofpressError(f"the name {name!r} is given twice. Rename one.")
        if not _NAME.fullmatch(name):
            raise ProofpressError(
                f"{name!r} cannot be a name in LaTeX. Use letters, digits, '_', '-' and '.'."
            )
        if not isinstance(entry.value, str) or not entry.value.strip():
            raise ProofpressError(
                f"{name!r} is {entry.value!r}, which is no expression. "
                """Write one in quotes, as in 'proof("bench")["time"]'."""
            )
        try:
            self._environment.parse(template := f"{{% set _it = {entry.value.strip()} %}}")
        except TemplateSyntaxError as error:
            if tags.has_tags(entry.value, self._environment):
                return entry.value.strip()
            raise ProofpressError(
                f"{name!r} is no expression: {str(error.message).rstrip('.')}. Mend it. "
                "For words with values among them, put each value in {{ }}."
            ) from None
        return template + "{{ _keep(_it) }}"  # only in `set` does a condition stay whole

    def _tables(self, entry: TomlEntry) -> list[dict[str, Any]]:
        """The tables around an entry, the outermost first."""
        tables = [self._known]
        for key in entry.keys[:-1]:
            tables.append(tables[-1].setdefault(key, {}))
        return tables


def _is_material(value: Any) -> bool:
    """Whether it is what values are taken from: a proof, rows or nested JSON."""
    if isinstance(value, Value):
        datum = value._datum_or_none()
        return any(isinstance(it, dict) for it in (datum if isinstance(datum, list) else [datum]))
    return isinstance(value, Proof | Variants | Bound)
