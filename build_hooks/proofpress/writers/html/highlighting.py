"""A script's source, highlighted."""

from html import escape
from typing import Any

_LARGEST_HIGHLIGHTED = 200_000


def highlighted(source: str) -> list[str]:
    """One piece of HTML for each line."""
    source = source.removesuffix("\n")
    if len(source) > _LARGEST_HIGHLIGHTED:
        return [escape(line) for line in source.split("\n")]
    from pygments.lexers.python import PythonLexer
    from pygments.token import Comment, Keyword, Number, Operator, String

    looks = ((Comment, "c"), (String, "s"), (Keyword, "k"), (Operator.Word, "k"), (Number, "m"))
    lines = [""]
    lexer: Any = PythonLexer()
    for _, kind, text in lexer.get_tokens_unprocessed(source):
        look = next((name for family, name in looks if kind in family), "")
        for place, piece in enumerate(text.split("\n")):
            if place:
                lines.append("")
            piece = escape(piece, quote=False)
            lines[-1] += f'<span class="proof-{look}">{piece}</span>' if look and piece else piece
    return lines
