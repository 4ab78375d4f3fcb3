"""Values and claims as they stand in a sentence, with the cards that hold their evidence."""

import ast
import textwrap
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from markupsafe import Markup

from proofpress.document.nodes import Cell, CitedValue, Claim
from proofpress.document.text import cut
from proofpress.project.script import Script
from proofpress.records.result import Result
from proofpress.values import evidence
from proofpress.values.data import Number, written
from proofpress.values.expressions import Cited, Expression, Quoted
from proofpress.writers.html.page import Page

_LONGEST_QUOTE = 140
_LONGEST_VALUE = 2000
_LONGEST_CODE = 400
_MOST_CODE_LINES = 4
_MOST_SOURCES = 12


@dataclass(frozen=True)
class Source:
    """One printed line behind a value."""

    result: Result
    printed: str
    line: int
    code: str
    href: str


@dataclass(frozen=True)
class Sources:
    """The printed lines behind a value or a claim, and their proofs."""

    lines: list[Source]
    more: int
    results: list[Result]
    mixed: bool  # whether different machines measured them


def value(page: Page, node: CitedValue, may_link: bool = True) -> str:
    expression, text = node.expression, cut(node.text, _LONGEST_VALUE)
    sources = _sources(page, expression)
    spread = evidence.spread(expression, node.datum, page.results)
    classes = "proof-value" if sources.lines else "proof-cited"
    if spread and spread.wide:
        classes += " proof-value--noisy"
    if not isinstance(node.datum, Number) and not node.as_code:
        classes += " proof-value--text"
    content = f"<code>{escape(text)}</code>" if node.as_code else escape(text)
    if not may_link:
        return f'<span class="{classes}">{content}</span>'
    runs = evidence.current_runs(expression, page.results) or {}
    others = evidence.on_other_machines(expression, page.results)
    card = page.render(
        "value_card",
        text=cut(text, _LONGEST_QUOTE),
        formula=expression.formula(runs) if expression.is_derived else "",
        sources=sources,
        quotes=_quotes(expression),
        spread=spread,
        others={name: cut(written(there), _LONGEST_QUOTE) for name, there in others.items()},
    )
    href = escape(sources.lines[0].href if sources.lines else page.anchor(node, "proofs-cited"))
    return f'<a class="{classes}" href="{href}" data-card="{page.add_card(card)}">{content}</a>'


def cell(page: Page, content: Cell) -> Markup:
    return Markup.escape(content) if isinstance(content, str) else Markup(value(page, content))


def claim(page: Page, node: Claim, words: Markup, may_link: bool) -> str:
    sources = _sources(page, node.expression)
    card = page.render(
        "claim_card",
        claim=node,
        sources=sources,
        quotes=_quotes(node.expression),
        repeats=evidence.over_repeats(node.expression, page.results),
        others=evidence.on_other_machines(node.expression, page.results),
    )
    return page.render(
        "claim",
        claim=node,
        words=words,
        link=may_link,
        mixed=sources.mixed,
        card=page.add_card(card),
    )


def _sources(page: Page, expression: Expression) -> Sources:
    runs = evidence.current_runs(expression, page.results) or {}
    cited = list(dict.fromkeys(expression.cited(runs)))
    shown = dict.fromkeys(_source(page, citation) for citation in cited[:_MOST_SOURCES])
    return Sources(
        list(shown),
        max(len(cited) - _MOST_SOURCES, 0),
        [page.results[name] for name in expression.proofs()],
        bool(evidence.mixed_machines(expression, page.results)),
    )


def _source(page: Page, citation: Cited) -> Source:
    result = page.results[citation.proof]
    assert result.record
    place = citation.place({citation.proof: result.record.run})
    printed, line = place.text, place.printed_by or _line_mentioning(result.script, citation.label)
    href = page.link(citation.proof) + (f"#L{line}" if line else "#output")
    printed = cut(" ".join(printed.split()), _LONGEST_QUOTE)
    return Source(result, printed, line, _statement(result.script, line), href)


def _quotes(expression: Expression) -> list[Quoted]:
    return list(dict.fromkeys(leaf for leaf in expression.leaves() if isinstance(leaf, Quoted)))


def _line_mentioning(script: Script, label: str) -> int:
    """For output that no line is known to have printed, such as a spawned worker's."""
    words = max(label.split("{}"), key=len).strip()
    found = [n for n, line in enumerate(script.text.split("\n"), 1) if words in line]
    return found[0] if len(found) == 1 else 0


@lru_cache(maxsize=1024)
def _statement(script: Script, line: int) -> str:
    """The code at a line, with the lines that it takes to close its brackets."""
    lines = script.text.split("\n")[line - 1 : line - 1 + _MOST_CODE_LINES] if line else []
    for length in range(1, len(lines) + 1):
        code = textwrap.dedent("\n".join(lines[:length]))
        try:
            ast.parse(code)
        except (SyntaxError, ValueError):
            continue
        return cut(code, _LONGEST_CODE)
    return cut(textwrap.dedent("\n".join(lines)), _LONGEST_CODE)
