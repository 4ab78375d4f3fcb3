"""A script's source, highlighted."""

import posixpath
import re
from contextlib import suppress
from html import escape, unescape
from typing import Any

from proofpress.project.languages import shebang

_LARGEST_HIGHLIGHTED = 200_000
_SPAN = re.compile(r"</?span[^>]*>")
_LANGUAGES = {"node": "js", "mjs": "js", "cjs": "js", "Rscript": "r", "dash": "sh"}


def highlighted(source: str, name: str = "python") -> list[str]:
    """One piece of HTML for each line. `name` is a language, or else a file's name."""
    source = source.removesuffix("\n")
    plain = [escape(line) for line in source.split("\n")]
    if len(source) > _LARGEST_HIGHLIGHTED:
        return plain
    from pygments.token import Comment, Keyword, Number, Operator, String

    looks = ((Comment, "c"), (String, "s"), (Keyword, "k"), (Operator.Word, "k"), (Number, "m"))
    lines = [""]
    for _, kind, text in _lexer(name, source).get_tokens_unprocessed(f"{source}\n"):
        look = next((name for family, name in looks if kind in family), "")
        for place, piece in enumerate(text.split("\n")):
            if place:
                lines.append("")
            piece = escape(piece, quote=False)
            lines[-1] += f'<span class="proof-{look}">{piece}</span>' if look and piece else piece
    # A few lexers drop or add text, and a line's number must not move.
    is_faithful = [unescape(_SPAN.sub("", line)) for line in lines] == f"{source}\n".split("\n")
    return lines[:-1] if is_faithful else plain


def _lexer(name: str, source: str) -> Any:
    from pygments import lexers
    from pygments.util import ClassNotFound

    if name.endswith((".py", ".ipynb")):
        name = "python"
    started = posixpath.basename((shebang(source[:200].encode()).split() or [""])[-1])
    for language in (name, posixpath.splitext(name)[1][1:].lower(), started.rstrip("0123456789.")):
        with suppress(ClassNotFound):
            return lexers.get_lexer_by_name(_LANGUAGES.get(language, language))
    found = lexers.find_lexer_class_for_filename(posixpath.basename(name))
    return found() if found else lexers.get_lexer_by_name("text")
