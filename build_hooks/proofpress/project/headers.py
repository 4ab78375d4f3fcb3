"""Reads a script's settings from its PEP 723 header."""

import io
import math
import re
import tokenize
import tomllib
from contextlib import suppress
from dataclasses import fields
from typing import Any

from proofpress.errors import ProofpressError, suggest
from proofpress.project.script import Settings

MOST_REPEATS = 100
_NEED = re.compile(r"cuda|linux|macos|command:\S+")
_KEYS = [field.name for field in fields(Settings)]
_OPENING = re.compile(r"# /// script[ \t]*")
_TABLE = re.compile(r"\#\s* (?: \[\s*tool\.proofpress\s*\] | tool\.proofpress\b.*= )", re.VERBOSE)
_KEY = re.compile(rf"# *(?P<key>{'|'.join(_KEYS)}) *= *(?:true|false|[\d\[])")


def read_settings(source: str) -> Settings:
    """Raises an error whose message is the cause and the fix; the caller knows the file."""
    lines = source.split("\n")
    header = _find_header(lines)
    _refuse_settings_outside(header, lines)
    return _settings(_parsed(header, lines)) if header else Settings()


def _find_header(lines: list[str]) -> range:
    """The indices of the first `script` block's lines, its two markers included."""
    opening = next((i for i, line in enumerate(lines) if _OPENING.fullmatch(line)), None)
    if opening is None:
        return range(0)
    for index in range(opening + 1, len(lines)):
        if lines[index].rstrip() == "# ///":
            return range(opening, index + 1)
        if not lines[index].startswith("#"):
            break
    raise ProofpressError("the header is never closed. End it with the line `# ///`.")


def _refuse_settings_outside(header: range, lines: list[str]) -> None:
    """They would be ignored, and the proof would run where it must not, or be timed in a crowd."""
    tables = [i for i, line in enumerate(lines) if i not in header and _TABLE.match(line)]
    if tables and (strays := sorted(_comment_lines(lines).intersection(tables))):
        place = f"[tool.proofpress] on line {strays[0] + 1}"
        if not header:
            raise ProofpressError(
                f"{place} stands outside a header. "
                "Put the line `# /// script` above it and the line `# ///` below its keys."
            )
        if any(map(_OPENING.fullmatch, lines[header.stop : strays[0]])):
            raise ProofpressError(
                f"{place} stands in a second `# /// script` block, and only the first is read. "
                f"Move it into the block on line {header.start + 1}."
            )
        raise ProofpressError(
            f"{place} stands outside the header. "
            f"Move it and its keys just above the `# ///` on line {header.stop}."
        )
    if header and header.stop < len(lines) and (below := _KEY.match(lines[header.stop])):
        raise ProofpressError(
            f"the key `{below['key']}` on line {header.stop + 1} stands below the header's closing "
            "`# ///`. Move it above that line, under `# [tool.proofpress]`."
        )


def _comment_lines(lines: list[str]) -> set[int]:
    """The indices of real comments. A line in a string may only look like one."""
    found = set()
    reader = io.StringIO("\n".join(lines)).readline
    with suppress(SyntaxError, tokenize.TokenError):  # running the script reports it
        for token in tokenize.generate_tokens(reader):
            if token.type == tokenize.COMMENT:
                found.add(token.start[0] - 1)
    return found


def _parsed(header: range, lines: list[str]) -> dict[str, Any]:
    # Blank lines stand for those above, so that TOML errors give the script's line numbers.
    toml = [""] * (header.start + 1) + [lines[i][1:].removeprefix(" ") for i in header[1:-1]]
    try:
        return tomllib.loads("\n".join(toml) + "\n")
    except tomllib.TOMLDecodeError as error:
        near = _first_bad_line(toml)
        raise ProofpressError(
            f"the header is not valid TOML: {error}, near `{near.strip()}`. "
            'Write keys as in `timing = true` or `after = ["toll"]`.'
        ) from None


def _first_bad_line(toml: list[str]) -> str:
    """The line after the longest beginning that is valid."""
    for count in reversed(range(len(toml))):
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads("\n".join(toml[:count]))
            return toml[count]
    return ""


def _settings(header: dict[str, Any]) -> Settings:
    if misplaced := [key for key in header if key in _KEYS]:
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
        if key not in _KEYS:
            raise ProofpressError(
                f"the header has an unknown key `{key}`. {suggest(key, _KEYS, 'keys')}"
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
