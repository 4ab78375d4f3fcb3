"""Adds to a mkdocs.yml by inserting lines, so that all else stays byte for byte."""

from collections.abc import Callable
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from proofpress.errors import ProofpressError
from proofpress.project.files import write_atomically


class ConfigFile:
    """A config's lines, which are edited in memory until `save` writes them back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._original = path.read_bytes().decode()
        except (OSError, UnicodeDecodeError) as error:
            raise ProofpressError(f"{path}: cannot be read ({error}). Save it as UTF-8.") from None
        self._newline = "\r\n" if "\r\n" in self._original else "\n"
        self._lines = self._original.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
        if self._lines[-1]:
            self._lines.append("")
        self._saved = list(self._lines)

    def has(self, key: str) -> bool:
        return key in self._parsed()

    def get(self, key: str) -> Any:
        return self._parsed().get(key)

    def add_lines(self, lines: list[str]) -> None:
        """Adds top-level settings at the end."""
        count = len(self._parsed())
        self._lines[-1:-1] = lines
        self._check(lambda: len(self._parsed()) > count, "`" + " ".join(lines) + "`")

    def add(self, section: str, name: str, options: str, defaults: tuple[str, ...]) -> None:
        """Lists a plugin or an extension. `defaults` are what the host uses with no such section."""
        if self.has(section):
            self._append(self._parsed(), section, name, options)
        else:
            entry = f"{name}: {options}" if options else name
            self.add_lines([f"{section}:", *(f"  - {listed}" for listed in (*defaults, entry))])
        self._check(lambda: name in names_in(self.get(section)), f"`{name}` to `{section}`")

    def copy_from(self, parent: "ConfigFile", section: str) -> None:
        """Takes over an inherited section, so that it can be added to here."""
        if self.has(section):
            raise self._by_hand(f"its `{section}` is merged with {parent.path}", "the entry there")
        writer, text = YAML(), StringIO()
        writer.indent(mapping=2, sequence=4, offset=2)
        writer.dump({section: parent.get(section)}, text)
        remark = f"# Copied from {parent.path.name}. It replaces the `{section}` there."
        self.add_lines([remark, *text.getvalue().splitlines()])

    def lists_macros_modules(self) -> bool:
        return "modules" in (self._macros()[1] or {})

    def add_macros_module(self, module: str) -> None:
        owner, options = self._macros()
        if isinstance(owner, list):
            row, column = owner.lc.item(owner.index("macros"))  # type: ignore[attr-defined]
            if owner.fa.flow_style():  # type: ignore[attr-defined]
                self._splice(row, column, len("macros"), f"{{macros: {{modules: [{module}]}}}}")
            else:
                self._splice(row, column, len("macros"), "macros:")
                self._lines.insert(row + 1, f"{' ' * (column + 2)}modules: [{module}]")
        elif options and "modules" in options:
            self._append(options, "modules", module)
        elif options is not None and (not options or options.fa.flow_style()):
            entry = f"modules: [{module}], " if options else f"modules: [{module}]"
            row, column = owner.lc.value("macros")
            self._splice(row, column + 1, 0, entry)
        else:
            row, column = owner.lc.key("macros")
            indent = options.lc.col if options else column + 4
            self._lines.insert(row + 1, f"{' ' * indent}modules: [{module}]")
        self._check(
            lambda: module in (self._macros()[1] or {}).get("modules", ()),
            f"`{module}` to the `modules` of the macros plugin",
        )

    def save(self) -> None:
        if self._lines != self._saved:
            mark = "\ufeff" if self._original.startswith("\ufeff") else ""
            write_atomically(self.path.resolve(), (mark + self._newline.join(self._lines)).encode())

    def _parsed(self) -> Any:
        try:
            document = YAML().load("\n".join(self._lines))
        except YAMLError as error:
            raise ProofpressError(f"{self.path}: not valid YAML. Mend it first.\n{error}") from None
        if document is None:
            return {}
        if not isinstance(document, dict):
            raise ProofpressError(
                f"{self.path}: it holds no settings. Start it with `site_name: …`."
            )
        return document

    def _macros(self) -> tuple[Any, Any]:
        """What holds the macros plugin's entry, and its options."""
        entries = self._parsed().get("plugins") or []
        for entry in [entries] if isinstance(entries, dict) else entries:
            if entry == "macros":
                return entries, None
            if isinstance(entry, dict) and "macros" in entry:
                return entry, entry["macros"]
        raise self._by_hand("it does not list the macros plugin", "`macros` to `plugins`")

    def _append(self, parent: Any, key: str, name: str, options: str = "") -> None:
        entries = parent[key]
        key_row, key_column = parent.lc.key(key)
        entry = f"{name}: {options or '{}'}" if options or isinstance(entries, dict) else name
        if entries is None:
            self._lines.insert(key_row + 1, f"{' ' * key_column}  - {entry}")
            return
        if not isinstance(entries, list | dict):
            raise self._by_hand(f"its `{key}` is no list", f"`{name}` to `{key}`")
        place: Any = entries
        if place.fa.flow_style() or not entries:
            row, column = parent.lc.value(key)
            self._splice(row, column + 1, 0, f"{entry}, " if entries else entry)
            return
        first = self._lines[place.lc.line]
        indent = len(first) - len(first.lstrip())
        end = place.lc.line
        for row in range(end + 1, len(self._lines)):
            words = self._lines[row].lstrip()
            depth = len(self._lines[row]) - len(words)
            if words and not words.startswith("#"):
                if depth < indent or (depth == key_column and not words.startswith("- ")):
                    break
                end = row
        line = f"- {entry}" if isinstance(entries, list) else entry
        self._lines.insert(end + 1, " " * indent + line)

    def _splice(self, row: int, column: int, length: int, text: str) -> None:
        line = self._lines[row]
        self._lines[row] = line[:column] + text + line[column + length :]

    def _check(self, was_added: Callable[[], bool], what: str) -> None:
        with suppress(ProofpressError):  # our own edit may be what broke the YAML
            if was_added():
                return
        raise self._by_hand("its layout is unusual", what)

    def _by_hand(self, cause: str, what: str) -> ProofpressError:
        return ProofpressError(f"{self.path} was left as it is, since {cause}. Add {what} by hand.")


def names_in(entries: Any) -> list[str]:
    """The names in a section of plugins or extensions, which is a list or a mapping."""
    if not isinstance(entries, list | dict):
        return []
    return [str(next(iter(e), "") if isinstance(e, dict) else e) for e in entries]
