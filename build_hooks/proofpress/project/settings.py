"""Checks a proof's settings, whether a header or a table in the config gives them."""

import math
import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from proofpress.errors import ProofpressError, suggest
from proofpress.project.script import Settings

MOST_REPEATS = 100
KEYS = [field.name for field in fields(Settings)]
_NEED = re.compile(r"cuda|linux|macos|command:\S+")


def make_settings(table: Mapping[str, Any], place: str) -> Settings:
    """`place` names the table in an error, which gives the cause and the fix."""
    for key, value in table.items():
        if key not in KEYS:
            raise ProofpressError(
                f"{place} has an unknown key `{key}`. {suggest(key, KEYS, 'keys')}"
            )
        if expected := _expected(key, value):
            raise ProofpressError(f"in {place}, `{key}` is {value!r}. It must be {expected}.")
    if "repeat" in table and not table.get("timing"):
        raise ProofpressError(
            "`repeat` applies to timing proofs. Add `timing = true`, or remove it."
        )
    values = {key: _stored(key, value) for key, value in table.items()}
    return Settings(**{"repeat": 3 if table.get("timing") else 1, **values})


def _stored(key: str, value: Any) -> Any:
    if key == "args":
        return tuple(map(str, value))
    if key == "env":
        return tuple((name, str(item)) for name, item in value.items())
    if key == "matrix":
        return tuple((name, tuple(items)) for name, items in value.items())
    return tuple(value) if isinstance(value, list) else value


def _expected(key: str, value: Any) -> str:
    """What a bad value should have been; nothing for a good one."""
    match key:
        case "timing" | "warm" | "isolated" | "frozen":
            good, words = isinstance(value, bool), "true or false"
        case "repeat":
            good = type(value) is int and 1 <= value <= MOST_REPEATS
            words = f"a whole number from 1 to {MOST_REPEATS}"
        case "timeout":
            good = type(value) in (int, float) and 0 < value < math.inf
            words = "a number of seconds above 0"
        case "args":
            good = isinstance(value, list) and all(map(_is_word, value))
            words = 'a list of strings, as in `args = ["--size", "1000"]`'
        case "env":
            good = isinstance(value, dict) and all(map(_is_word, value.values()))
            good = good and all(re.fullmatch(r"[^=\0]+", name) for name in value)
            words = 'a table of strings, as in `env = {OMP_NUM_THREADS = "1"}`'
        case "matrix":
            good = isinstance(value, dict) and all(map(_is_axis, value.values()))
            words = "a table of lists of numbers or strings, as in `matrix = {seed = [0, 1, 2]}`"
        case "needs" if _is_texts(value):
            good = all(map(_NEED.fullmatch, value))
            words = 'a list of "cuda", "linux", "macos" or "command:NAME"'
        case _:
            good, words = _is_texts(value), f'a list of strings, as in `{key} = ["..."]`'
    return "" if good else words


def _is_word(item: Any) -> bool:
    return type(item) in (str, int, float) and "\0" not in str(item)


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) and item for item in value)


def _is_axis(value: Any) -> bool:
    is_list = isinstance(value, list) and bool(value)
    return is_list and all(isinstance(item, bool) or _is_word(item) for item in value)
