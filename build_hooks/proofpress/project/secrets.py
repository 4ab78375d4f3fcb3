"""The passwords, keys and tokens that a proof can reach, and that must never be published."""

import base64
import html
import json
import math
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Self
from urllib.parse import quote, quote_plus, unquote

from proofpress.project import commands, env_files
from proofpress.project.project import Project
from proofpress.project.script import Script

URL_PASSWORD = re.compile(
    r"""
    (?P<before> :// [^\s/:@"']* : )
    (?! \d{1,5} [^\w@] | \*+@ | \$\{ )    # not a port, stars, or a variable's name
    (?P<password> [^\s/"]+ )
    (?= @ [\w\[] )
    """,
    re.VERBOSE,
)
_SHORTEST = 8  # anything shorter turns up in ordinary output by chance
_SECRET_NAME = re.compile(
    r"""
    TOKEN(?:$|_) | SECRET | PASSW | PASSPHRASE | CREDENTIAL | WEBHOOK
    | (?:API|ACCESS|PRIVATE|AUTH|ACCOUNT|ENCRYPTION|SIGNING|MASTER|LICEN[CS]E) _? KEY
    | AUTHORIZATION$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AMBIGUOUS_NAME = re.compile(r"_(?:KEY|PASS|PWD|PAT|AUTH|SALT)$", re.IGNORECASE)  # as in SORT_KEY
_PASSWORD_NAME = re.compile(r"PASSW(?:OR)?D$|_PWD$", re.IGNORECASE)
_SETTING_NAME = re.compile(
    r"""
    _(?:FILE|PATH|DIR|TYPE|NAME|FORMAT|PATTERN|LIMIT|COUNT|LENGTH|RATE|BUDGET|TTL|TIMEOUT)$
    | (?:^|_) (?:PAD|EOS|BOS|UNK|SEP|CLS|MASK|STOP) _TOKEN     # a language model's
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+]?[\d_,.]+(?:e[-+]?\d{1,3})?(?:[a-zµ%]{1,2}| [a-zµ%/]+)?", re.IGNORECASE)
_WORDS = re.compile(r"[a-z]+\d{0,3}(?:[-_./ ](?:[a-z]+\d{0,3}|\d{1,4}))*", re.IGNORECASE)
# Defaults and placeholders, which are also the names of things that people measure.
_NO_SECRET = {"changeme", "password", "postgres", "postgresql", "rabbitmq", "disabled", "required"}
_ISSUED_TOKEN = re.compile(
    r"""
    (?: sk[-_] | gh[pousr]_ | github_pat_ | glpat- | hf_ | xox[a-z]- | pypi- | AKIA | AIza | eyJ )
    (?= [\w.-]* [A-Z\d] ) [\w.-]* [A-Za-z\d]{16} [\w.-]*
    """,
    re.VERBOSE,
)
_URL_TOKEN = re.compile(r"://(?P<token>(?=[a-zA-Z_]*\d)\w{16,})[@:]")  # stands for the user's name
_INNER_ASSIGNMENT = re.compile(r"(?:^|[?&;\s])(?P<name>\w+)=(?P<value>[^&;\s]+)")
_SWITCHES = {"true", "false", "yes", "no", "on", "off", "none", "auto"}
_ARMOUR = re.compile(r"-----[A-Z\d ]+-----")


class Secrets:
    """A set of secret values, with the ways in which a program may write each of them."""

    def __init__(
        self, variables: Iterable[tuple[str, str]], random: Iterable[str] = (), public: str = ""
    ) -> None:
        """Takes the secrets out of names with their values. All of `random` are secrets.

        A plain word that stands in the `public` text, such as a script's label, is no secret.
        """
        self._public = public
        self._spellings: dict[str, tuple[str, str]] = {}  # each with the text to keep around it
        self._short_lines: set[str] = set()  # ends of keys, which count only on a line alone
        for name, value in variables:
            self._add_variable(_as_variable(name), value.strip())
        for value in random:
            self._add(value)

    @classmethod
    def known(cls, project: Project, public: str = "", script: Script | None = None) -> Self:
        """Those in the environment, the project's `.env`-style files, and what starts proofs."""
        spelled = [
            *commands.values_in_tables(project),
            *(commands.values_in(script) if script else ()),
        ]
        in_files = list(env_files.assignments(project))
        random = [value for _, value in in_files if _looks_random(value)]
        return cls([*os.environ.items(), *in_files, *spelled], random, public)

    def found_in(self, content: bytes) -> bool:
        return any(spelling in content for spelling in self._encoded)

    def hidden(self, text: str, word: str) -> str:
        """The text, with `word` in place of each secret."""
        for spelling, (before, after) in self._longest_first:
            text = text.replace(spelling, before + word + after)
        if "..." in text or "…" in text:
            text = self._without_starts(text, word)
        if self._short_lines:
            lines = text.split("\n")
            text = "\n".join(word if line.strip() in self._short_lines else line for line in lines)
        return text

    def masked(self, content: bytes) -> bytes:
        """Binary content with each secret starred out, so that lengths and offsets still hold."""
        for spelling, stars in self._encoded.items():
            content = content.replace(spelling, stars)
        return content

    def _without_starts(self, text: str, word: str) -> str:
        """A table that cuts a long cell short shows the start of a secret, and then dots."""
        for spelling, around in self._longest_first:
            if not any(around) and spelling[:_SHORTEST] in text:
                for length in range(len(spelling) - 1, _SHORTEST - 1, -1):
                    for dots in ("...", "…"):
                        text = text.replace(spelling[:length] + dots, word + dots)
        return text

    @cached_property
    def _longest_first(self) -> list[tuple[str, tuple[str, str]]]:
        return sorted(self._spellings.items(), key=lambda item: (-len(item[0]), item[0]))

    @cached_property
    def _encoded(self) -> dict[bytes, bytes]:
        found = {}
        for encoding in ("utf-8", "utf-16-le"):
            star = "*".encode(encoding)
            for spelling, _ in self._longest_first:
                encoded = spelling.encode(encoding, "replace")
                found[encoded] = star * (len(encoded) // len(star))
        return found

    def _add_variable(self, name: str, value: str) -> None:
        if value.startswith("${"):  # stands for another variable
            return
        if _is_secret(name, value):
            self._add(value)
        if (
            value
            and _PASSWORD_NAME.search(name)
            and (value.isalpha() or not _is_distinctive(value))
        ):
            for mark in ("", '"', "'"):
                self._add_between(f"{name}={mark}", value, mark)
            for mark in ('"', "'"):
                self._add_between(f"{name}{mark}: {mark}", value, mark)
        for url in URL_PASSWORD.finditer(value):
            self._add_between(url["before"], url["password"], "@")
            self._add(url["password"])
            self._add(unquote(url["password"]))
        for url in _URL_TOKEN.finditer(value):
            self._add(url["token"])
        for inner_name, inner_value in _parts(value):
            self._add_variable(inner_name, inner_value)

    def _add_between(self, before: str, value: str, after: str) -> None:
        """For a secret that would be an ordinary word or number anywhere else."""
        self._spellings[before + value + after] = before, after

    def _add(self, value: str) -> None:
        if not _is_distinctive(value) or (value.isalpha() and value in self._public):
            return
        pieces = [value]
        # Output is read a line at a time. A file of one-line values spells a key's breaks as `\n`.
        lines = re.split(r"\r?\n|\\n", value)
        if len(lines) > 1 and not value.startswith("{"):
            pieces.append("\n".join(lines))
            for line in map(str.strip, lines):
                if _is_distinctive(line) and not _ARMOUR.fullmatch(line):
                    pieces.append(line)
                elif len(line) >= 4 and not _NUMBER.fullmatch(line) and not _ARMOUR.fullmatch(line):
                    self._short_lines.add(line)
        for piece in pieces:
            self._spellings |= dict.fromkeys(_spellings(piece), ("", ""))


def is_secret_by_name(name: str, value: str) -> bool:
    """Whether it must be hidden beside this name, however short or plain it is."""
    is_setting = value.lower() in _SWITCHES
    is_count = _NUMBER.fullmatch(value) and not _PASSWORD_NAME.search(_as_variable(name))
    return (
        bool(name and value)
        and not (is_setting or is_count)
        and _is_secret(_as_variable(name), value)
    )


def _as_variable(name: str) -> str:
    """An option such as `--api-key` is judged as the variable `api_key` is."""
    return name.lstrip("-").replace("-", "_")


def _is_secret(name: str, value: str) -> bool:
    if _ISSUED_TOKEN.fullmatch(value) or "PRIVATE KEY-----" in value:
        return True
    if _SETTING_NAME.search(name):
        return False
    if _SECRET_NAME.search(name):
        return True
    is_a_phrase = name.upper().endswith(("_PASS", "_PWD")) and value.isalpha() and len(value) > 12
    return is_a_phrase or (bool(_AMBIGUOUS_NAME.search(name)) and not _WORDS.fullmatch(value))


def _is_distinctive(value: str) -> bool:
    """Whether it can be replaced wherever it stands, with no harm to a measurement."""
    return len(value) >= _SHORTEST and not _NUMBER.fullmatch(value) and value not in _NO_SECRET


def _looks_random(value: str) -> bool:
    """Capitals, small letters and digits that alternate as no name's or digest's do."""
    if not re.fullmatch(r"[\w+/=-]{20,}", value):
        return False
    kinds = [(c.isupper(), c.isdigit()) for c in value if c.isalnum()]
    changes = sum(left != right for left, right in pairwise(kinds))
    in_pieces = len(value) - len(kinds) > len(value) / 8
    return len(set(kinds)) == 3 and changes > 0.45 * len(kinds) and not in_pieces


def _parts(value: str) -> Iterator[tuple[str, str]]:
    """The named values in a JSON object, a connection string or a URL's query."""
    if value.startswith("{"):
        with suppress(ValueError, RecursionError):
            for name, part in json.loads(value).items():
                yield name, part if isinstance(part, str) else json.dumps(part)
    else:
        for match in _INNER_ASSIGNMENT.finditer(value[:10_000]):
            if match["value"].count("=") <= 2:  # no more than base64's padding
                yield match["name"], match["value"]


def _spellings(value: str) -> set[str]:
    """As it is, and as `repr`, JSON, a URL, HTML and base64 write it."""
    raw = value.encode("utf-8", "replace")
    return {
        value,
        repr(value)[1:-1],
        repr(raw)[2:-1],
        json.dumps(value)[1:-1],
        json.dumps(value, ensure_ascii=False)[1:-1],
        quote(raw),
        quote(raw, safe=""),
        quote_plus(raw),
        html.escape(value),
        html.escape(value, quote=False),
        *_in_base64(raw),
    }


def _in_base64(raw: bytes) -> Iterator[str]:
    """Alone, and at each of the three offsets inside something longer, such as `user:token`."""
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        yield encode(raw).decode()
        for offset in range(3):
            # Only the characters that the bytes on either side do not affect.
            start, end = math.ceil(offset * 8 / 6), (offset + len(raw)) * 8 // 6
            yield encode(bytes(offset) + raw).decode()[start:end]
