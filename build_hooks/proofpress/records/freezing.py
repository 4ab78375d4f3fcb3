"""Keeps a record current when all that has changed in a file is the key `frozen`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.project.script import Script, decode_source
from proofpress.records.kinds import DIGEST_KINDS, Kind, split
from proofpress.records.listings import name_of
from proofpress.records.own_inputs import own_inputs
from proofpress.records.record import Record

_HEADER = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?P<block>\# /// script.*?^\# ///[ \t]*$\n?)", re.M | re.S
)
_KEY = rb"frozen [ \t]*=[ \t]* (?:true|false)"
_IN_HEADER = re.compile(rb"^\#[ \t]* (?:tool\.proofpress\.)?" + _KEY + rb".*\n", re.M | re.X)
_IN_TABLE = re.compile(rb"^[ \t]* (?:[\w.-]+\.)?%b .*\n? | ,[ \t]*%b" % (_KEY, _KEY), re.M | re.X)
_EMPTY_TABLE = re.compile(rb"^\#[ \t]*\[tool\.proofpress\].*\n(?=\# ///)", re.M)
_EMPTY_LINE = re.compile(rb"^\#[ \t]*\n(?=\# ///)", re.M)
_MOST_TABLES = 8  # in which the key is tried both ways; past that, only in one or in all


def despite_freezing(project: Project, script: Script, record: Record) -> Record:
    """The record as if its script and config had then said of `frozen` what they say now."""
    if before := _script_before(script, record):
        record = _with_content(record, script.path, before, script.content)
        record = _with_lines_moved(record, script, decode_source(before))
        record = replace(record, inputs=record.inputs | own_inputs(script))
    if script.entry and script.settings.frozen:  # a tool such as pytest reads the config too
        path = project.root / script.entry.config
        name = name_of(project, path)
        if then := _digest_in(record, name):
            with suppress(OSError):
                now = path.read_bytes()
                if before := _with_digest(_configs_before(_with_lf(now)), then):
                    record = _with_content(record, name, before, now)
    return record


def either_ending(content: bytes) -> list[bytes]:
    """A file as it is, and as a checkout with other line endings has it."""
    return list(
        dict.fromkeys([content, _with_lf(content), _with_lf(content).replace(b"\n", b"\r\n")])
    )


def before_freezing(content: bytes) -> list[bytes]:
    """What a script may have been before its header got the key, with either line ending."""
    candidates = _scripts_before(_with_lf(content)) if b"frozen" in content else ()
    return [spelling for candidate in candidates for spelling in either_ending(candidate)]


def _script_before(script: Script, record: Record) -> bytes | None:
    def made_it(content: bytes) -> bool:
        return own_inputs(replace(script, content=content)).items() <= record.inputs.items()

    candidates = before_freezing(script.content)
    if script.content in before_freezing(carried := record.sources.get(script.path, b"")):
        candidates += either_ending(carried)  # the key has been taken out
    if not candidates or made_it(script.content):
        return None
    return next(filter(made_it, candidates), None)


def _scripts_before(content: bytes) -> Iterator[bytes]:
    """What a script may have been before the key was added, with the lines that it called for."""
    header = _HEADER.search(content)
    if not header or not (key := _IN_HEADER.search(block := header["block"])):
        return
    above, below = content[: header.start("block")], content[header.end() :]
    yield above + block.replace(key[0], key[0].replace(b"true", b"false", 1)) + below
    for needless in (_IN_HEADER, _EMPTY_TABLE, _EMPTY_LINE):
        block = needless.sub(b"", block, count=1)
        yield above + block + below
    if len(block.splitlines()) == 2:
        for start in (above, above[:-1] if above.endswith(b"\n\n") else above):
            yield from (start + rest for rest in (below, below.removeprefix(b"\n")))


def _configs_before(content: bytes) -> Iterator[bytes]:
    keys = list(_IN_TABLE.finditer(content))
    counts = range(1, len(keys) + 1) if len(keys) <= _MOST_TABLES else (1, len(keys))
    for added in (chosen for count in counts for chosen in combinations(keys, count)):
        without = unfrozen = content
        for key in reversed(added):
            without = without[: key.start()] + without[key.end() :]
            unfrozen = (
                unfrozen[: key.start()] + key[0].replace(b"true", b"false") + unfrozen[key.end() :]
            )
        yield from (without, unfrozen)


def _with_digest(candidates: Iterator[bytes], digest: str) -> bytes | None:
    spellings = (content for candidate in candidates for content in either_ending(candidate))
    return next((content for content in spellings if digest_of(content) == digest), None)


def _digest_in(record: Record, name: str) -> str:
    return next(filter(None, (record.inputs.get(kind.of(name)) for kind in DIGEST_KINDS)), "")


def _with_content(record: Record, name: str, before: bytes, now: bytes) -> Record:
    inputs = dict(record.inputs)
    for key, state in record.inputs.items():
        kind, subject = split(key)
        if subject == name and kind in DIGEST_KINDS:
            inputs[key] = digest_of(now)
        elif subject == name and kind == Kind.STAT and state == f"{len(before)} bytes":
            inputs[key] = f"{len(now)} bytes"
    sources = {path: now if path == name else content for path, content in record.sources.items()}
    return replace(record, inputs=inputs, sources=sources)


def _with_lines_moved(record: Record, script: Script, before: str) -> Record:
    """All of a header stands in one place, so the lines below it move by one amount."""
    now = decode_source(script.content)
    part = next((part for part in script.parts if part.text == now), None)
    old, new = before.split("\n"), now.split("\n")
    if part is None or len(old) == len(new):
        return record
    same = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    first_moved, by = part.first_line + same, len(new) - len(old)
    return record.with_lines(lambda number: number + by if number >= first_moved else number)


def _with_lf(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")
