"""The entries of a TOML file with their lines, which `tomllib` does not keep."""

import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from proofpress.errors import ProofpressError


class TomlEntry(NamedTuple):
    """A value that is no table, and the keys that lead to it."""

    keys: tuple[str, ...]
    value: Any
    line: int  # on which its key stands


def toml_entries(text: str, shown: str) -> Iterator[TomlEntry]:
    """In the file's order. A statement is the fewest lines that are valid TOML by themselves."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = str(error).rpartition("(at line ")[2].partition(",")[0]
        line = line if line.isdecimal() else str(text.rstrip().count("\n") + 1)
        raise ProofpressError(f"{shown}:{line}: not valid TOML: {error}. Mend that line.") from None
    table: tuple[str, ...] = ()
    lines, start = text.split("\n"), 0
    for end in range(1, len(lines) + 1):
        statement = "\n".join(lines[start:end])
        try:
            parsed = tomllib.loads(statement)
        except tomllib.TOMLDecodeError:
            continue
        if statement.lstrip().startswith("[["):
            raise ProofpressError(
                f"{shown}:{start + 1}: a list of tables gives no names. Write [name], not [[name]]."
            )
        is_header = statement.lstrip().startswith("[")
        for keys, value in _flattened(parsed, () if is_header else table):
            if is_header:
                table = keys
            if value != {}:
                yield TomlEntry(keys, value, start + 1)
        start = end


def _flattened(
    table: dict[str, Any], above: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, (*above, key))
        else:
            yield (*above, key), value
