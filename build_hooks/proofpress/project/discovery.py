"""Finds the proofs, and reads their titles and PEP 723 headers."""

import ast
import math
import re
import tomllib
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import fields, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from proofpress.errors import ProofpressError, suggest
from proofpress.project.project import Project
from proofpress.project.script import Script, Settings, decode_source

MOST_REPEATS = 100
_NEED = re.compile(r"cuda|linux|macos|command:\S+")
_OPENING = re.compile(r"^# /// script[ \t]*$", re.MULTILINE)


def discover(project: Project) -> dict[str, Script]:
    """Every proof, each after those that it needs. A bad one carries its error."""
    scripts = {}
    for path in sorted(_script_files(project, project.proofs_dir)):
        name = path.relative_to(project.proofs_dir).as_posix().removesuffix(".py")
        scripts[name] = _read(project, name, path)
    for name, script in scripts.items():
        try:
            after = tuple(
                dict.fromkeys(_upstream(n, script, scripts) for n in script.settings.after)
            )
            scripts[name] = replace(script, settings=replace(script.settings, after=after))
        except ProofpressError as error:
            scripts[name] = _broken(project, script, str(error))
    while True:
        graph = {name: script.settings.after for name, script in scripts.items()}
        try:
            return {name: scripts[name] for name in TopologicalSorter(graph).static_order()}
        except CycleError as error:
            cycle = error.args[1][::-1]
            cause = (
                f"`after` goes round in a cycle: {' -> '.join(cycle)}. Remove one of these links."
            )
            for name in cycle[1:]:
                scripts[name] = _broken(project, scripts[name], cause)


def find_name(wanted: str, names: list[str]) -> str:
    """A proof's name as typed, whichever way the file system stores its accents."""
    composed = unicodedata.normalize("NFC", wanted)
    for name in names:
        if unicodedata.normalize("NFC", name) == composed:
            return name
    raise ProofpressError(f"there is no proof {wanted!r}. {suggest(wanted, names, 'proofs')}")


def parse(source: str) -> ast.Module:
    """A script that does not parse counts as empty here; running it reports the error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def _script_files(project: Project, folder: Path) -> Iterator[Path]:
    for entry in project.entries(folder) if folder.is_dir() else []:
        if entry.name.startswith(("_", ".")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _script_files(project, Path(entry.path))
        elif entry.name.endswith(".py") and entry.is_file():
            yield Path(entry.path)


def _read(project: Project, name: str, path: Path) -> Script:
    try:
        content = path.read_bytes()
    except OSError as error:
        cause = f"it cannot be read ({error.strerror}). Check its permissions."
        return _broken(project, Script(name, b"", name), cause)
    source = decode_source(content)
    docstring = (ast.get_docstring(parse(source)) or "").strip()
    script = Script(name, content, docstring.split("\n")[0] or name)
    try:
        return replace(script, settings=_settings(_header(source)))
    except ProofpressError as error:
        return _broken(project, script, str(error))


def _broken(project: Project, script: Script, cause: str) -> Script:
    return replace(script, settings=Settings(), error=f"{project.shown(script.path)}: {cause}")


def _upstream(wanted: str, script: Script, scripts: dict[str, Script]) -> str:
    if wanted not in scripts and script.beside(wanted) in scripts:
        return script.beside(wanted)
    try:
        return find_name(wanted, list(scripts))
    except ProofpressError as error:
        raise ProofpressError(f"in `after`, {error}") from None


def _header(source: str) -> dict[str, Any]:
    opening = _OPENING.search(source)
    if opening is None:
        if re.search(r"^# *\[tool\.proofpress\]", source, re.MULTILINE):
            raise ProofpressError(
                "[tool.proofpress] stands outside a header. "
                "Put the line `# /// script` above it and the line `# ///` below its keys."
            )
        return {}
    # Blank lines stand for those above, so that TOML errors give the script's line numbers.
    lines = [""] * (source.count("\n", 0, opening.end()) + 1)
    for line in source[opening.end() + 1 :].split("\n"):
        if line.rstrip() == "# ///":
            try:
                return tomllib.loads("\n".join(lines) + "\n")
            except tomllib.TOMLDecodeError as error:
                place = re.search(r"line (\d+)", str(error))
                quoted = lines[min(int(place[1]), len(lines)) - 1] if place else lines[-1]
                raise ProofpressError(
                    f"the header is not valid TOML: {error}, near `{quoted.strip()}`. "
                    'Write keys as in `timing = true` or `after = ["toll"]`.'
                ) from None
        if not line.startswith("#"):
            break
        lines.append(line[1:].removeprefix(" "))
    raise ProofpressError("the header is never closed. End it with the line `# ///`.")


def _settings(header: dict[str, Any]) -> Settings:
    keys = [field.name for field in fields(Settings)]
    if misplaced := [key for key in header if key in keys]:
        raise ProofpressError(
            f"the key `{misplaced[0]}` belongs below a line `# [tool.proofpress]`."
        )
    tools = header.get("tool", {})
    table = tools.get("proofpress", {}) if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        raise ProofpressError("`tool.proofpress` is not a table. Write `# [tool.proofpress]`.")
    for name in [*tools, *header]:
        if name != "proofpress" and re.fullmatch(r"pro+f.?pres+", name, re.IGNORECASE):
            raise ProofpressError(f"the header has a table `{name}`. Write `# [tool.proofpress]`.")
    if "proofpress" in header or "tools" in header:
        raise ProofpressError("the header's table is misnamed. Write `# [tool.proofpress]`.")
    for key, value in table.items():
        if key not in keys:
            raise ProofpressError(
                f"the header has an unknown key `{key}`. {suggest(key, keys, 'keys')}"
            )
        if expected := _expected(key, value):
            raise ProofpressError(f"in the header, `{key}` is {value!r}. It must be {expected}.")
    if "repeat" in table and not table.get("timing"):
        raise ProofpressError(
            "`repeat` applies to timing proofs. Add `timing = true`, or remove it."
        )
    values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in table.items()}
    return Settings(**{"repeat": 3 if table.get("timing") else 1, **values})


def _expected(key: str, value: Any) -> str:
    """What a bad value should have been; nothing for a good one."""
    if key in ("timing", "warm"):
        return "" if isinstance(value, bool) else "true or false"
    if key == "repeat":
        good = type(value) is int and 1 <= value <= MOST_REPEATS
        return "" if good else f"a whole number from 1 to {MOST_REPEATS}"
    if key == "timeout":
        good = type(value) in (int, float) and 0 < value < math.inf
        return "" if good else "a number of seconds above 0"
    if not isinstance(value, list) or not all(isinstance(item, str) and item for item in value):
        return f'a list of strings, as in `{key} = ["..."]`'
    if key == "needs" and not all(map(_NEED.fullmatch, value)):
        return 'a list of "cuda", "linux", "macos" or "command:NAME"'
    return ""
