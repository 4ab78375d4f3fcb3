"""Reads a script's settings from its PEP 723 header."""

import io
import re
import tokenize
import tomllib
from contextlib import suppress
from dataclasses import replace
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.script import Settings
from proofpress.project.settings import KEYS, make_settings

_KEYS = [key for key in KEYS if key != "dependencies"]  # PEP 723 has a place for that
_OPENING = re.compile(r"# /// script[ \t]*")
_TABLE = re.compile(r"\#\s* (?: \[\s*tool\.proofpress\s*\] | tool\.proofpress\b.*= )", re.VERBOSE)
_KEY = re.compile(rf"# *(?P<key>{'|'.join(_KEYS)}) *= *(?:true|false|[\d\[{{])")


def read_settings(source: str) -> Settings:
    """Raises an error whose message is the cause and the fix; the caller knows the file."""
    lines = source.split("\n")
    header = _find_header(lines)
    _refuse_settings_outside(header, lines)
    return _settings(_parsed(header, lines)) if header else Settings()


def without_header(source: str) -> str:
    """With blank lines in its place, so that all others keep their numbers."""
    lines = source.split("\n")
    header = _find_header(lines)
    return "\n".join("" if index in header else line for index, line in enumerate(lines))


def read_header(source: str) -> dict[str, Any]:
    """All that the header says, other tools' keys too."""
    lines = source.split("\n")
    header = _find_header(lines)
    return _parsed(header, lines) if header else {}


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
    if "dependencies" in table:
        raise ProofpressError("the key `dependencies` belongs above `# [tool.proofpress]`.")
    settings = make_settings(table, "the header")
    wanted = header.get("dependencies")
    if isinstance(wanted, list) and all(isinstance(item, str) for item in wanted):
        return replace(settings, dependencies=tuple(wanted))
    return settings
