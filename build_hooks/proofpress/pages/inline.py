"""Values, claims and their cards, as they stand in a sentence."""

import ast
import textwrap
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from markupsafe import Markup

from proofpress.pages.page import Claim, Page, Shown
from proofpress.pages.tokens import Fragment
from proofpress.project.script import Script
from proofpress.records.result import Result, State
from proofpress.values import evidence
from proofpress.values.data import Datum, Number, written
from proofpress.values.expressions import Citation, Expression, Quoted

_LONGEST_QUOTE = 140
_LONGEST_VALUE = 2000
_MOST_CODE_LINES = 4


@dataclass(frozen=True)
class Source:
    """One printed line behind a value."""

    result: Result
    printed: str
    line: int
    code: str
    href: str


def source_of(page: Page, citation: Citation) -> Source:
    result = page.site.results[citation.proof]
    assert result.record
    printed, line = result.record.run.lines[citation.match(result.record.run).index]
    line = line or _line_mentioning(result.script, citation.label)
    if citation.path:
        part = written(citation.evaluate({citation.proof: result.record.run}))
        printed = f"{citation} = {part}"
    href = page.site.link(page, citation.proof) + (f"#L{line}" if line else "#output")
    printed = _cut(" ".join(printed.split()), _LONGEST_QUOTE)
    return Source(result, printed, line, _statement(result.script, line), href)


def value(page: Page, expression: Expression, datum: Datum, as_code: bool = False) -> str:
    page.values.append(Shown(expression, page.line()))
    text = expression.text if isinstance(expression, Quoted) else written(datum)
    return page.token(
        Fragment(
            lambda _, link: value_html(page, expression, datum, text, link, as_code), lambda: text
        )
    )


def value_html(
    page: Page,
    expression: Expression,
    datum: Datum,
    text: str,
    link: bool = True,
    as_code: bool = False,
) -> str:
    sources = _sources(page, expression)
    quotes = _quotes(page, expression)
    spread = evidence.spread(expression, datum, page.site.results)
    classes = ["proof-value" if sources else "proof-cited"]
    classes += ["proof-value--noisy"] * bool(spread and spread.wide)
    classes += ["proof-value--text"] * (not isinstance(datum, Number) and not as_code)
    text = _cut(text, _LONGEST_VALUE)
    content = f"<code>{escape(text)}</code>" if as_code else escape(text)
    if not link:
        return f'<span class="{" ".join(classes)}">{content}</span>'
    runs = evidence.current_runs(expression, page.site.results) or {}
    others = evidence.on_other_machines(expression, page.site.results)
    card = page.render(
        "value_card",
        text=_cut(text, _LONGEST_QUOTE),
        formula=expression.formula(runs) if expression.is_derived else "",
        sources=sources,
        quotes=quotes,
        spread=spread,
        others={name: _cut(written(there), _LONGEST_QUOTE) for name, there in others.items()},
    )
    href = sources[0].href if sources else "#proofs-cited"
    return f'<a class="{" ".join(classes)}" href="{escape(href)}" data-card="{page.card(card)}">{content}</a>'


def claim(page: Page, expression: Expression, holds: bool, words: str) -> str:
    results = page.site.results
    formula = _cut(expression.formula(evidence.current_runs(expression, results) or {}), 600)
    made = Claim(expression, page.line(), page.text(words), formula, holds)
    page.claims.append(made)
    anchor = f"proof-claim-{len(page.claims)}"

    def html(inner: str, link: bool) -> str:
        repeats = evidence.over_repeats(expression, results)
        card = page.render(
            "claim_card",
            claim=made,
            sources=_sources(page, expression),
            quotes=_quotes(page, expression),
            repeats=repeats,
            others=evidence.on_other_machines(expression, results),
        )
        return page.render(
            "claim", claim=made, words=Markup(inner), anchor=anchor, link=link, card=page.card(card)
        )

    return page.token(Fragment(html), words)


def blank(page: Page, expression: Expression | None, words: str = "") -> str:
    """What stands for a value that there is not. With `words`, for a claim."""
    proofs = expression.proofs() if expression else []
    missing = [page.site.results[name] for name in proofs if not page.site.results[name].record]
    state = missing[0].state if missing else State.FAILED
    text = page.words[state.value]
    href = page.site.link(page, missing[0].script.name) if missing else ""

    def html(inner: str, link: bool) -> str:
        return page.render("blank", state=state.value, href=href * link, words=Markup(inner))

    return page.token(Fragment(html, lambda: f"({text}) " if words else text), words)


def _sources(page: Page, expression: Expression) -> list[Source]:
    return list(dict.fromkeys(source_of(page, citation) for citation in expression.citations()))


def _quotes(page: Page, expression: Expression) -> list[Quoted]:
    return list(dict.fromkeys(leaf for leaf in expression.leaves() if isinstance(leaf, Quoted)))


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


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
        return _cut(code, 400)
    return _cut(textwrap.dedent("\n".join(lines)), 400)
