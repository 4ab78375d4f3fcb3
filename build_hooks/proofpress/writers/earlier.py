"""The words that tell a reader that numbers are from an earlier version."""

from collections.abc import Iterable, Mapping

from proofpress.document.nodes import Block, Figure, HistoryFigure
from proofpress.records.result import Earlier, Result, Results

MARK = "†"  # beside such a value; the style sheet has it too


def sentences(results: Iterable[Result], t: Mapping[str, str]) -> list[str]:
    """One for each version among them that is not today's."""
    dates: dict[tuple[str, str], set[str]] = {}
    for result in results:
        if earlier := result.earlier:
            dates.setdefault(_kind(earlier), set()).add(earlier.date)
    return [
        t[words].format(name=name, date=" – ".join(dict.fromkeys([min(days), max(days)])))
        for (words, name), days in dates.items()
    ]


def behind(block: Block, results: Results) -> list[Result]:
    """The results whose numbers a block shows. A history's are old by design."""
    if isinstance(block, HistoryFigure):
        return [results[name] for name in block.expression.proofs() if results[name].is_dated]
    cited = (name for value in block.values() for name in value.expression.proofs())
    if isinstance(block, Figure) and block.content is None:
        return []
    return [results[name] for name in dict.fromkeys([block.proof, *cited])]


def _kind(earlier: Earlier) -> tuple[str, str]:
    if earlier.revision:
        is_commit = earlier.commit.startswith(earlier.revision) and len(earlier.revision) > 10
        is_relative = (
            "HEAD" in earlier.revision or "@" in earlier.revision
        )  # tells a reader nothing
        return "earlier_at", earlier.commit[:7] if is_commit or is_relative else earlier.revision
    return ("earlier_through", earlier.through) if earlier.through else ("earlier", "")
