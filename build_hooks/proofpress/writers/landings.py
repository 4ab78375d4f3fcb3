"""Where the link of a cited value lands on its proof's page."""

from collections import defaultdict
from dataclasses import dataclass

from proofpress.document.text import cut
from proofpress.project.script import Script
from proofpress.records.result import Result, Results
from proofpress.values.data import written
from proofpress.values.expressions import Cited, Place
from proofpress.writers import anchors
from proofpress.writers.families import Family
from proofpress.writers.streams import lines_of

LONGEST_QUOTE = 140

Quotes = dict[int, dict[str, None]]  # by line: what is cited there, in order and once each


@dataclass(frozen=True)
class Landing:
    """The line of the source that printed a value, or else the line that holds it."""

    result: Result
    place: Place
    quote: str
    source_line: int  # 0 where none is known
    held_in: str  # the line of the output or file

    def anchor(self, family: Family) -> str:
        script, place = self.result.script, self.place
        if self.source_line:
            return anchors.source_line(script, family.line_on_page(script, self.source_line))
        line = anchors.line(anchors.stream(script, place.stream, place.file), place.index + 1)
        return anchors.quote(line, self.quote) if is_long_line(self.held_in) else line


def landing(cited: Cited, results: Results) -> Landing:
    result = results[cited.proof]
    assert result.record
    run, script = result.record.run, result.script
    place = cited.place({cited.proof: run})
    line = place.printed_by
    if result.earlier and result.earlier.source_is_newer:
        line = 0
    elif not line and place.stream == "output" and not script.entry:
        line = _line_mentioning(script, cited.label)
    quote = _squeezed(place.text)
    if quote.endswith("…") and not cited.path:
        value = _squeezed(written(cited.found({cited.proof: run})))
        quote = quote if value[:20] in quote else _squeezed(f"{cited} = {value}")
    line = line if line <= _length(script) else 0
    lines = lines_of(run, place.stream, place.file)
    return Landing(result, place, quote, line, "".join(lines[place.index : place.index + 1]))


def is_long_line(text: str) -> bool:
    """A value is hard to find in such a line, so what is cited there is quoted below it."""
    return len(text) > LONGEST_QUOTE


class Landings:
    """The lines that a site links to. A proof's page shows these, however long its output is."""

    def __init__(self) -> None:
        self._quotes: dict[tuple[str, str, str], Quotes] = defaultdict(dict)

    def add(self, it: Landing) -> None:
        name, place = it.result.script.name, it.place
        key = (name, "source", "") if it.source_line else (name, place.stream, place.file)
        self._quotes[key].setdefault(it.source_line or place.index + 1, {})[it.quote] = None

    def within(self, result: Result, stream: str, file: str = "") -> Quotes:
        """In the "source" or a stream of `Place`. Lines are counted from 1."""
        return self._quotes.get((result.script.name, stream, file), {})


def _squeezed(text: str) -> str:
    return cut(" ".join(text[: 100 * LONGEST_QUOTE].split()), LONGEST_QUOTE)


def _length(script: Script) -> int:
    return script.text.count("\n") + (not script.text.endswith("\n"))


def _line_mentioning(script: Script, label: str) -> int:
    """For output that no line is known to have printed, such as a spawned worker's."""
    words = max(label.split("{}"), key=len).strip()
    found = [n for n, line in enumerate(script.text.split("\n"), 1) if words and words in line]
    return found[0] if len(found) == 1 else 0
