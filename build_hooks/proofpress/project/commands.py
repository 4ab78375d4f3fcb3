"""The named values that a proof's `env`, `command` and `args` spell out. Any may be a secret."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from proofpress.project.project import Project
from proofpress.project.script import Script

_REFERENCE = re.compile(r"\$[{(]|\$[A-Za-z_]\w*$|\{\w+\}$")  # to a variable, or a matrix's key
_HTTP_HEADER = re.compile(
    r"(?P<name>[\w-]+): *(?:(?:Bearer|Basic|token) +)?(?P<value>\S+)", re.IGNORECASE
)


def values_in_tables(project: Project) -> Iterator[tuple[str, str]]:
    for table in project.tables:
        env = table.keys.get("env") if isinstance(table.keys, dict) else None
        variables = env if isinstance(env, dict) else {}
        yield from _values(variables, " ".join(table.texts("command")), table.texts("args"))


def values_in(script: Script) -> Iterator[tuple[str, str]]:
    command = script.entry.command if script.entry else ""
    return _values(dict(script.settings.env), command, script.settings.args)


def _values(env: Mapping[str, object], line: str, args: Iterable[str]) -> Iterator[tuple[str, str]]:
    return (pair for pair in _pairs(env, line, args) if not _REFERENCE.match(pair[1]))


def _pairs(env: Mapping[str, object], line: str, args: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each under its name as it is spelled, which may be an option's; and each word under none."""
    yield from ((str(name), str(value)) for name, value in env.items())
    for word, following in pairwise([*_words(line), *args, ""]):
        name, equals, value = word.partition("=")
        yield "", word
        if header := _HTTP_HEADER.fullmatch(word):
            yield header["name"], header["value"]
        elif equals:
            yield name, value
        elif word.startswith("-") and not following.startswith("-"):
            yield word, following


def _words(line: str) -> list[str]:
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        return list(lexer)
    except ValueError:  # a quote is left open
        return line.split()
