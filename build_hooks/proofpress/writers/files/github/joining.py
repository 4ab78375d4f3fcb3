"""Joins the author's text and what fills its gaps, so that neither changes the other's meaning."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from proofpress.writers.files.github import fences
from proofpress.writers.files.github.places import Place, Syntax

_CONTAINERS = re.compile(r"(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*")
_ENDS_EMPHASIS = re.compile(r"\A[*~]+(?=\w)")
_NO_WORDS = " \t>"


class Filling(NamedTuple):
    """What stands in one gap."""

    text: str
    place: Place
    stands_apart: bool  # as a block, between blank lines


def joined(texts: Sequence[str], fillings: Sequence[Filling]) -> str:
    done, *others = fences.widened(
        texts, [it.text for it in fillings], [it.place for it in fillings]
    )
    for (text, place, stands_apart), after in zip(fillings, others, strict=True):
        indent = _indent(done.rpartition("\n")[2])
        if stands_apart:
            text, after = _set_apart(done, text, after)
            done = done.rstrip(" \t") if text.startswith("\n") else done
            if place.syntax is Syntax.HTML and ">" not in indent and len(indent) > 3:
                done, indent = done.rstrip(" \t"), ""  # as Markdown, that much would make it code
        elif place.syntax is Syntax.MARKDOWN:
            done = _before_a_link(done) if text.startswith("[") else done
            # Between a bracket and a letter, as in Japanese, `**` would not end bold text.
            after = _ENDS_EMPHASIS.sub(r"\g<0><!-- -->", after) if text.endswith("]") else after
        done += _indented(text, indent) + after
    return done


def _indent(line: str) -> str:
    """What a further line needs, to stay in the same list item or quote as this one."""
    start = _CONTAINERS.match(line)
    return re.sub(r"[^\t>]", " ", start[0]) if start else ""


def _indented(text: str, indent: str) -> str:
    first, *others = text.split("\n")
    lines = [indent + line if line else indent.rstrip() for line in others]
    if text.endswith("\n\n"):  # the author's words go on there
        lines[-1] = indent
    return "\n".join([first, *lines])


def _set_apart(before: str, block: str, after: str) -> tuple[str, str]:
    """A block and the text after it, with a blank line on each side that lacks one."""
    *_, above, line = ["", *before.rsplit("\n", 2)]
    if not _CONTAINERS.fullmatch(line):
        block = f"\n\n{block}"
    elif above.strip(_NO_WORDS) and not line.strip(_NO_WORDS):
        block = f"\n{block}"
    rest, *below = after.split("\n", 2)
    if rest.strip() or not below:
        return f"{block}\n\n", after.lstrip(" \t")
    has_blank_line = len(below) > 1 and not below[0].strip(_NO_WORDS)
    return block if has_blank_line else f"{block}\n", after


def _before_a_link(text: str) -> str:
    """An author's `!` would make it a picture, and a backslash would undo it."""
    bare = text.removesuffix("!")
    is_escaping = (len(bare) - len(bare.rstrip("\\"))) % 2
    if text.endswith("!"):
        return text if is_escaping else f"{bare}\\!"
    return text + "\\" * is_escaping
