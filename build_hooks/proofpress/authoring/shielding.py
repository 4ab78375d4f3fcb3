"""Keeps Jinja out of code, maths and `{#id}` attributes, without moving any line."""

import re
from collections.abc import Collection

from jinja2 import Environment, TemplateSyntaxError

from proofpress.document.markdown import (
    CODE_SPAN,
    FENCED_CODE,
    FLAGS,
    MATHS,
    QUOTED,
    indented_code,
)

IN_CODE, IN_MATHS, THEIRS = "_proofpress_code", "_proofpress_maths", "_proofpress_theirs"

_NAME = re.compile(r"[^\W\d]\w*")
_BINDING = re.compile(
    r"""
      \b(?:set|for) \s+ (?P<targets>[\w\s,()]+?) \s* (?: = | \bin\b | [-+]?% | \| )
    | \bmacro \s+ (?P<signature>\w+\s*\([^)]*)
    | \bas \s+ (?P<alias>\w+)
    | \bimport \s+ (?P<imported>[\w\s,]+)
    | \b(?:with|call)\b (?P<scoped>[^%]*)
    """,
    re.VERBOSE,
)
# What other plugins' tags look like: `name`, `name.part` or `name(arguments)`.
_SIMPLE_TAG = re.compile(r"\s*(?P<all>(?P<name>[^\W\d]\w*)(?:\.\w+)*(?:\([^()\n]*\))?)[ \t]*")
_TAG_PARTS = re.compile(
    r"(?P<trims_before>-?) (?P<code> [\s(]* (?P<name>[^\W\d]\w*) .*? ) (?P<trims_after>-?)",
    re.VERBOSE | re.DOTALL,
)
_STRING = re.compile(QUOTED, re.VERBOSE)
_HTML_CODE = r"<(?P<element>pre|code)\b .*? </(?P=element)>"


class Shield:
    """Escapes what only looks like Jinja. In code, a tag is live if it uses a `known` name."""

    def __init__(
        self,
        environment: Environment,
        known: Collection[str],
        force_plain: bool = True,
        alone: bool = False,
        leaves_unknown_tags: bool = False,
    ):
        self._environment = environment
        self._force_plain = force_plain
        self._alone = alone
        self._leaves_unknown_tags = leaves_unknown_tags
        self.known = set(known)
        self.bound: set[str] = set()  # the names that the source itself sets
        self.left_alone: list[str] = []
        self._start = environment.variable_start_string
        self._end = environment.variable_end_string
        start, end, block, block_end, comment, comment_end = (
            re.escape(getattr(environment, f"{kind}_{side}_string"))
            for kind in ("variable", "block", "comment")
            for side in ("start", "end")
        )
        raw = rf"{block}[-+]?\s*raw\s*[-+]?{block_end}.*?{block}[-+]?\s*endraw\s*[-+]?{block_end}"
        statement = rf"{block}(?:{QUOTED}|.)*?{block_end}"
        expression = rf"{start}(?:{QUOTED}|.)*?{end}"
        self._raw = re.compile(raw, re.DOTALL)
        self._expression = re.compile(expression, FLAGS)
        self._statement = re.compile(statement, FLAGS)
        self._in_prose = re.compile(
            rf"""
              (?P<fenced>{FENCED_CODE})
            | {raw} | (?P<statement>{statement}) | (?P<expression>{expression})
            | (?P<attributes> \{{ (?= \#[^\s\#}}] [^}}\n]* (?<!\#) \}} ) )   # {{#id}}, no comment
            | {comment} .*? {comment_end}
            | (?P<span>{CODE_SPAN})
            | (?P<maths>{MATHS} | {_HTML_CODE})
            | \\[`$\\]
            """,
            FLAGS,
        )
        self._in_code = re.compile(
            rf"(?P<raw>{raw})|{start}|(?P<block>{block})|{comment}", re.DOTALL
        )

    def apply(self, source: str) -> str:
        regions = self._regions(source)
        pieces, position = [], 0
        for start, end, kind in regions:
            text = source[start:end]
            if kind == "attributes":
                shielded = self._escaped(text)
            elif kind == "expression":
                shielded = self._left_if_unknown(text)
            else:
                shielded = self._code(text, kind)
            pieces += [source[position:start], shielded]
            position = end
        return "".join(pieces) + source[position:]

    def _regions(self, source: str) -> list[tuple[int, int, str]]:
        regions, position = [], 0
        indented = indented_code(source)
        while True:
            found = self._in_prose.search(source, position)
            while indented and indented[0][0] < position:
                indented.pop(0)
            starts = found.start() if found else len(source)
            if (
                indented
                and indented[0][0] <= starts
                and not (found and found["fenced"] and indented[0][0] == starts)
            ):
                start, position = indented.pop(0)
                regions.append((start, position, "indented"))
                continue
            if found is None:
                return regions
            position = found.end()
            if found["statement"]:
                self._learn(found[0])
            for kind in ("fenced", "span", "maths", "attributes", "expression"):
                if found[kind]:
                    regions.append((found.start(), found.end(), kind))

    def _learn(self, statement: str) -> None:
        self.bound.update(_bound_by(statement))
        self.known |= self.bound
        if re.search(r"\bfor\b", statement):
            self.known.add("loop")

    def _left_if_unknown(self, tag: str) -> str:
        """A tag of the prose, made to stand as it is if its name turns out to be undefined."""
        simple = _SIMPLE_TAG.fullmatch(tag[len(self._start) : -len(self._end)])
        if not (self._leaves_unknown_tags and simple) or simple["name"] in self.known:
            return tag
        name, lines = simple["name"], "\n" * tag.count("\n")
        left = f"{tag!r} | {THEIRS}({name!r})"
        return f"{self._start}{lines} {simple['all']} if {name} is defined else {left} {self._end}"

    def _escaped(self, character: str) -> str:
        return f"{self._start} {character!r} {self._end}"

    def _code(self, text: str, kind: str) -> str:
        pieces, position = [], 0
        statements = self._statement.findall(self._raw.sub("", text))
        first = next(iter(statements), None)
        # A sample's own `for p in …` hides the page's `p`.
        own = {name for tag in statements for name in _bound_by(tag)}
        tags = self._expression.findall(text) if first else []
        live_statements = first is not None and (
            self._is_live(first) or any(self._live_tag(tag, kind, own) for tag in tags)
        )
        hidden = set() if live_statements else own
        while found := self._in_code.search(text, position):
            start = found.start()
            pieces.append(text[position:start])
            statement = self._statement.match(text, start) if found["block"] else None
            expression = self._expression.match(text, start)
            if found["raw"] and (not self._alone or self._holds_a_live_tag(found[0], kind)):
                piece, position = found[0], found.end()
            elif statement and live_statements:
                self._learn(statement[0])
                piece, position = statement[0], statement.end()
            elif expression and (macro := self._live_tag(expression[0], kind, hidden)):
                piece, position = macro, expression.end()
            else:
                self.left_alone.append(expression[0] if expression else found[0])
                piece, position = self._escaped(text[start]), start + 1
            pieces.append(piece)
        return "".join(pieces) + text[position:]

    def _holds_a_live_tag(self, raw: str, kind: str) -> bool:
        """Where no other page is templated, a `raw` that guards nothing is part of the sample."""
        inner = self._statement.findall(raw)[1:-1]
        tags = self._expression.findall(raw)
        return any(map(self._is_live, inner)) or any(self._live_tag(tag, kind) for tag in tags)

    def _is_live(self, statement: str) -> bool:
        """A loop over the page's values runs; a sample of some other template does not."""
        words = _STRING.sub("", statement)
        names = re.findall(
            r"(?<![.\w])[^\W\d]\w*", re.sub(r"\b(?:for\b.*?\bin\b|set\b[^=]*=)", "", words)
        )
        return (not self._alone and "include" in names[:1]) or not self.known.isdisjoint(names)

    def _live_tag(self, expression: str, kind: str, hidden: Collection[str] = ()) -> str:
        """A tag in code as it is to run; nothing if it is only a sample."""
        inner = expression[len(self._start) : -len(self._end)]
        parts = _TAG_PARTS.fullmatch(inner)
        # `{{ range .Items }}` is a Go template, though Jinja has a `range` and would parse it.
        if (
            parts is None
            or parts["name"] not in self.known.difference(hidden)
            or re.match(r"\s*\w+\s+\.", inner)
        ):
            return ""
        try:
            self._environment.parse(expression)
        except TemplateSyntaxError:
            return ""
        if kind == "indented" or not self._force_plain:
            return expression
        plain = IN_MATHS if kind == "maths" else IN_CODE
        code = f"{parts['trims_before']} ({parts['code']}) | {plain} {parts['trims_after']}"
        return f"{self._start}{code}{self._end}"


def _bound_by(statement: str) -> list[str]:
    """The names that a statement gives a meaning."""
    bindings = _BINDING.finditer(_STRING.sub("", statement))
    return _NAME.findall(" ".join(part for found in bindings for part in found.groups() if part))
