"""Finds the lines of a run's output that a label names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from proofpress.errors import ProofpressError, suggest
from proofpress.records.record import Run
from proofpress.values.data import Datum
from proofpress.values.reading import NUMBER, read_value

_SEPARATOR = r"\s*(?::(?!:)|=(?!=)|->)\s*"
_INNER_SEPARATOR = r"\s*(?::(?!:)|=(?!=))\s*"
_NOT_IN_A_WORD = r"(?<![\w./@-])"
_NOT_IN_A_NUMBER = r"(?!(?<=\d)(?:[.,]|[eE][-+]?)?\d)(?!(?<=\d[.,])\d)"
# After `add`, the rest of `add one element: 5`. Not `3 loss=0.5`, nor `5 ms (n: 3)`.
_LONGER_LABEL = re.compile(
    r"(?:[^\s:=,;|(]+ )*?[^\s:=,;|(]*\s*(?::(?:\s|$)|\s=|->)|[^\W\d][^:=]*(?::\s|=|->)|\S*=|\(.*\)\s*[:=]"
)
_LABEL_GUESS = re.compile(
    r"(?:^|(?<=[,;|(:-] )|(?<=\())\s*([^\s:=(,;|-](?:[^:=(]|\([^:=()]*\)){0,80}?)\s*(?::(?!:)|=(?!=)|->)"
    r"|(?<=\s)([^\W\d][\w.]*)=(?!=)"
)
_MOST_LINES_GUESSED = 2000


class NoSuchLabelError(ProofpressError):
    """No line of a run's output has the label."""


@dataclass(frozen=True)
class Match:
    index: int  # of the line
    rest: str
    same_case: bool

    @cached_property
    def value(self) -> Datum:
        return read_value(self.rest)


@lru_cache(maxsize=4096)
def find_all(run: Run, label: str) -> list[Match]:
    """The matches of the best kind that has any."""
    wanted = unicodedata.normalize("NFC", label).strip()
    if not wanted:
        raise ProofpressError("the label is empty. Give the words that the line starts with.")
    for pattern, check in _ways_to_match(wanted):
        if found := list(_search(run, pattern, check)):
            return [match for match in found if match.same_case] or found
    raise NoSuchLabelError(
        f"no line is labelled {label!r}. {suggest(wanted, guess_labels(run), 'labels')}"
    )


def find_one(run: Run, label: str) -> Match:
    found = find_all(run, label)
    if len(found) > 1:
        lines = "".join(f"\n    {run.lines[match.index].text[:200]}" for match in found[:6])
        more = f"\n    ... and {len(found) - 6} more" if len(found) > 6 else ""
        raise ProofpressError(
            f"the label {label!r} matches {len(found)} times. Use a longer label, or "
            f".all({label!r}) for the list:{lines}{more}"
        )
    return found[0]


def guess_labels(run: Run) -> list[str]:
    """What looks like a label in a run's output, in order."""
    labels: dict[str, None] = {}
    for line in run.lines[:_MOST_LINES_GUESSED]:
        text = line.text.strip()
        text = (
            text[: document.start() + 1] if (document := re.search(r"[:=]\s*[\[{]", text)) else text
        )
        found = list(map(_guessed, _LABEL_GUESS.finditer(text[:500])))
        if not found and (
            words := re.match(rf"(.{{1,80}}?)(?:\s{{2,}}|\t|\s(?={NUMBER}))\S", text)
        ):
            found = [words[1]]
        labels |= dict.fromkeys(" ".join(label.split()) for label in found)
    return list(labels)


def _guessed(found: re.Match[str]) -> str:
    """Inside a line, the last label's value comes first: `71%, Avg loss` gives `Avg loss`."""
    words = found[1] or found[2]
    if found.start():
        words = re.sub(r"^[-+]?[\d.](?:.*?(?:[,;] |  )|\S* )", "", words)
    return re.sub(r"^(?:.* )?[-|] ", "", words).strip()


def _literal(words: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", words)))


def _ways_to_match(label: str) -> Iterator[tuple[str, bool]]:
    """Patterns whose group is the value, best first, and whether to rule out longer labels."""
    if "{}" in label:
        yield _pattern(label), False
        return
    name = _literal(label.removesuffix(":").removesuffix("=").rstrip() or label)
    yield rf"^\s*{name}{_SEPARATOR}(.*)", False
    yield rf"^\s*{name}\s+(\S.*)", True
    yield rf"{_NOT_IN_A_WORD}{name}{_INNER_SEPARATOR}(?=(.*))", False


def _pattern(label: str) -> str:
    if label.count("{}") > 1:
        raise ProofpressError(f"the pattern {label!r} has several {{}}. Keep the one to be cited.")
    before, after = label.split("{}")
    start = (_NOT_IN_A_WORD if before[:1].isalnum() else "") + _literal(before) + _NOT_IN_A_NUMBER
    end = _NOT_IN_A_NUMBER + (r"(?<![^\W\d])" if after[:1].isalpha() else "") + _literal(after)
    end += r"(?!\w)" + _NOT_IN_A_NUMBER if after[-1:].isalnum() else ""
    if not after:
        return rf"{start}\s*(?=(\S.*))" if before else r"^\s*(\S.*)"
    if not before:
        return rf"(?<![^\s(\[=])(?<!\d\s)({NUMBER}\s\S{{1,20}}?|\S{{1,200}}?){end}"
    return rf"{start}((?:(?!{_literal(before)}).){{1,400}}?){end}"


def _search(run: Run, pattern: str, rule_out_longer: bool) -> Iterator[Match]:
    loose, strict = re.compile(pattern, re.IGNORECASE), re.compile(pattern)
    for index, line in enumerate(run.lines):
        text = line.text if line.text.isascii() else unicodedata.normalize("NFC", line.text)
        for found in loose.finditer(text):
            in_a_column = text[max(found.start(1) - 2, 0) : found.start(1)].isspace()
            if rule_out_longer and not in_a_column and _LONGER_LABEL.match(found[1][:300]):
                continue
            yield Match(index, found[1].strip(), strict.match(text, found.start()) is not None)
