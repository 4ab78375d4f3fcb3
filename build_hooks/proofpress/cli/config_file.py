"""Adds to a mkdocs.yml by inserting lines, so that all else stays byte for byte."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from proofpress.errors import ProofpressError
from proofpress.project.files import write_atomically


class ConfigFile:
    """A config's lines, which `add` and `add_macros_module` edit and `save` writes back."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._original = path.read_bytes().decode()
        except (OSError, UnicodeDecodeError) as error:
            raise ProofpressError(f"{path}: cannot be read ({error}). Save it as UTF-8.") from None
        self._newline = "\r\n" if "\r\n" in self._original else "\n"
        self._lines = self._original.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
        if self._lines[-1]:
            self._lines.append("")
        self._saved = list(self._lines)

    def add(self, section: str, name: str, defaults: tuple[str, ...] = ()) -> bool:
        """Lists a plugin or an extension. `defaults` are what the host uses with no such section."""
        document = self._parsed()
        entries = document.get(section)
        if any(listed.rpartition("/")[2] == name for listed in _names(entries)):
            return False
        if section not in document:
            if "INHERIT" in document:
                raise self._by_hand(f"it inherits its `{section}`", f"`{name}` to that list")
            self._lines[-1:-1] = [f"{section}:", *(f"  - {n}" for n in (*defaults, name))]
        else:
            self._append(document, section, name)
        return self._checked(name in _names(self._parsed()[section]), f"`{name}` to `{section}`")

    def add_macros_module(self, module: str) -> bool:
        owner, options = self._macros()
        if module in (options or {}).get("modules", ()):
            return False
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
        try:
            added = module in (self._macros()[1] or {}).get("modules", ())
        except ProofpressError:
            added = False
        return self._checked(added, f"`{module}` to the `modules` of the macros plugin")

    def get(self, key: str, default: str) -> str:
        value = self._parsed().get(key)
        return value if isinstance(value, str) else default

    def option(self, plugin: str, key: str, default: str) -> str:
        entries = self._parsed().get("plugins") or []
        for entry in [entries] if isinstance(entries, dict) else entries:
            if isinstance(entry, dict) and isinstance(
                value := (entry.get(plugin) or {}).get(key), str
            ):
                return value
        return default

    def save(self) -> None:
        if self._lines != self._saved:
            mark = "\ufeff" if self._original.startswith("\ufeff") else ""
            write_atomically(
                self._path.resolve(), (mark + self._newline.join(self._lines)).encode()
            )

    def _parsed(self) -> Any:
        try:
            document = YAML().load("\n".join(self._lines))
        except YAMLError as error:
            raise ProofpressError(
                f"{self._path}: not valid YAML. Mend it first.\n{error}"
            ) from None
        if not isinstance(document, dict):
            raise ProofpressError(
                f"{self._path}: it holds no settings. Start it with `site_name: …`."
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

    def _append(self, parent: Any, key: str, name: str) -> None:
        entries = parent[key]
        key_row, key_column = parent.lc.key(key)
        if entries is None:
            self._lines.insert(key_row + 1, f"{' ' * key_column}  - {name}")
            return
        if not isinstance(entries, list | dict):
            raise self._by_hand(f"its `{key}` is no list", f"`{name}` to `{key}`")
        place: Any = entries
        entry = name if isinstance(entries, list) else f"{name}: {{}}"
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

    def _checked(self, added: bool, what: str) -> bool:
        if not added:
            raise self._by_hand("its layout is unusual", what)
        return True

    def _by_hand(self, cause: str, what: str) -> ProofpressError:
        return ProofpressError(
            f"{self._path} was left as it is, since {cause}. Add {what} by hand."
        )


def _names(entries: Any) -> list[str]:
    if not isinstance(entries, list | dict):
        return []
    return [str(next(iter(e), "") if isinstance(e, dict) else e) for e in entries]
