"""Turns what a process wrote into plain lines."""

import re

from proofpress.records.record import Line

MARK_START = b"\x1b_proofpress"
MARK_LENGTH = len(MARK_START) + 9
_MARK = re.compile(r"\x1b_proofpress(\d{7})\x1b\\")
_ESCAPES = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]"
    r"|[\x00-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef]"
)


def plain_lines(raw: bytes) -> list[Line]:
    """Each line as a terminal would leave it, with the script line that wrote its last words."""
    lines, current = [], 0
    rows = raw.decode("utf-8", "replace").split("\n")
    for row in rows:
        first, *marked = _MARK.split(row)
        text, printed_by = first, current
        for number, piece in zip(marked[::2], marked[1::2], strict=True):
            current = int(number)
            if piece.strip() or (not text.strip() and current):
                printed_by = current
            text += piece
        frames = [frame for frame in _ESCAPES.sub("", text).split("\r") if frame]
        lines.append(Line(_after_backspaces(frames[-1]) if frames else "", printed_by))
    return lines if lines[-1].text else lines[:-1]


def _after_backspaces(text: str) -> str:
    if "\b" not in text:
        return text
    kept: list[str] = []
    for character in text:
        if character != "\b":
            kept.append(character)
        elif kept:
            kept.pop()
    return "".join(kept)
