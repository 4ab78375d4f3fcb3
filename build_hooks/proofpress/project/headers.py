"""Reads a script's settings from its PEP 723 header."""

import math
import re
import tomllib
from dataclasses import fields
from typing import Any

from proofpress.errors import ProofpressError, suggest
from proofpress.project.script import Settings

MOST_REPEATS = 100
_NEED = re.compile(r"cuda|linux|macos|command:\S+")
_OPENING = re.compile(r"^# /// script[ \t]*$", re.MULTILINE)


def read_settings(source: str) -> Settings:
    """Raises an error whose message is the cause and the fix; the caller knows the file."""
    return _settings(_header(source))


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
