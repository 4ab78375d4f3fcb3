"""Where a number in a rendered file leads: to the site, or to a line in the repository."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote

from proofpress.document.document import Edition
from proofpress.errors import ProofpressError
from proofpress.project import git
from proofpress.project.homes import Homes
from proofpress.project.script import Script
from proofpress.records.record import Record
from proofpress.records.result import Result
from proofpress.records.store import Recorded
from proofpress.values.data import written
from proofpress.values.evidence import current_runs
from proofpress.values.expressions import Cited, Expression, Place, Quoted
from proofpress.writers import anchors
from proofpress.writers.addresses import Addresses
from proofpress.writers.excerpts import MOST_FILES_SHOWN, most_lines, passage
from proofpress.writers.landings import landing
from proofpress.writers.streams import is_text, lines_of


@dataclass(frozen=True)
class Link:
    """An address. It is empty where only the closing note can say where a number is from."""

    url: str
    name: str  # short, for the raw Markdown
    in_repository: bool = False  # so that `url` is relative
    earlier: str = ""  # the day on which it was measured, if it is from an earlier version


@dataclass(eq=False)
class Links:
    """The links of one file. Those into the repository start at the folder `start`."""

    edition: Edition
    homes: Homes
    start: Path
    _records: dict[Path, list[str]] = field(default_factory=dict)

    def of(self, expression: Expression) -> Link | None:
        """To the first value that it comes from. It is as old as the oldest."""
        runs = current_runs(expression, self.edition.results) or {}
        for leaf in expression.cited(runs):
            link = self._to(self.edition.results[leaf.proof], leaf)
            versions = (self.edition.results[name].earlier for name in expression.proofs())
            return replace(link, earlier=min((it.date[:10] for it in versions if it), default=""))
        quotes = (leaf for leaf in expression.leaves() if isinstance(leaf, Quoted) and leaf.url)
        return next((Link(as_url(it.url), "cited") for it in quotes), None)

    def proof(self, result: Result) -> Link:
        return self._to(result, None)

    def _to(self, result: Result, cited: Cited | None) -> Link:
        script, earlier = result.script, result.earlier
        day = earlier.date[:10] if earlier else ""
        if earlier and earlier.revision:
            # Neither today's files nor, unless a page cites it too, the site has that version.
            return Link("", script.family, earlier=day)
        lands = landing(cited, self.edition.results) if cited else None
        line = lands.source_line if lands else 0
        if self.homes.site:
            page = as_url(
                self.homes.site + Addresses(self.homes.directory_urls).page(script.family)
            )
            anchor = _sure_anchor(result, lands.place, line) if lands else ""
            return Link(f"{page}#{anchor}" if anchor else page, _name(script, line), earlier=day)
        found = (
            (self._in_source(script, line) if line and not earlier else None)
            or (self._in_a_record(result, cited) if cited or earlier else None)
            or (None if earlier else self._in_source(script, 0))
        )
        if found is None or not self._is_shared(found[0]):
            return Link("", script.family, earlier=day)
        file, line = found
        path = quote(os.fsencode(Path(os.path.relpath(file, self.start)).as_posix()))
        return Link(path + (f"#L{line}" if line else ""), _name(script, line), True, day)

    def _in_source(self, script: Script, line: int) -> tuple[Path, int] | None:
        """With no line, it is the source as a whole; for a bare command, its entry."""
        project, part = self.edition.project, script.part_at(line)
        if script.entry is None:
            file = project.proofs_dir / script.path
        elif script.entry.script or script.entry.source:
            file = project.root / part.path
        else:
            return None if line else (project.root / script.entry.config, 0)
        # A notebook's cells have no addresses on GitHub.
        return file, line - part.first_line + 1 if line and not part.cell else 0

    def _in_a_record(self, result: Result, cited: Cited | None) -> tuple[Path, int] | None:
        """A committed record that has the same value, whether or not the number came from it."""
        assert result.record
        records = {result.origin: result.record} if result.origin else result.machines
        for machine, record in sorted(records.items()):
            if cited and _value(cited, record) != _value(cited, result.record):
                continue
            file = Recorded(self.edition.project, machine).file(result.script.name)
            if file.is_file():
                place = cited.place({cited.proof: record.run}) if cited else None
                return file, self._line_in(file, record, place) if place else 0
        return None

    def _line_in(self, file: Path, record: Record, place: Place) -> int:
        """Follows the layout of `format.dump`, and then checks that the line is there."""
        with suppress(OSError, ValueError, IndexError, AttributeError):
            if file not in self._records:
                self._records[file] = file.read_text(encoding="utf-8-sig").split("\n")
            lines, start = self._records[file], -1
            for opening in _openings(record, place):
                start = lines.index(opening, start + 1)
            number = start + place.index + 2
            wanted = lines_of(record.run, place.stream, place.file)[place.index]
            if json.loads(lines[number - 1].rstrip(",")).removesuffix("\r").endswith(wanted):
                return number
        return 0

    def _is_shared(self, file: Path) -> bool:
        project = self.edition.project
        return Path(os.path.normpath(file)).is_relative_to(git.home_of(project.root))


def as_url(url: str) -> str:
    """Without the characters that mean something to Markdown or LaTeX, but for `%#&_`."""
    return quote(url, safe="%#&/:?=@+,;")


def _sure_anchor(result: Result, place: Place, line: int) -> str:
    """One that the proof's page has even if no page of the site cites this value."""
    assert result.record
    script = result.script
    if script.variant and (not line or script.settings.frozen or result.earlier):
        return anchors.variant(script)  # frozen variants may each have a source of their own
    if line:
        return f"L{line}"
    lines = lines_of(result.record.run, place.stream, place.file)
    if place.file:
        texts = [name for name in result.record.files if is_text(name)]
        if not (script.entry and place.file in texts[:MOST_FILES_SHOWN]):
            return "output"
    stream = anchors.stream(script, place.stream, place.file)
    is_shown = place.index + 1 in passage(lines, most_lines(1, bool(place.file))).lines
    return anchors.line(stream, place.index + 1) if is_shown else stream


def _name(script: Script, line: int) -> str:
    return f"{script.family}:{line}" if line else script.family


def _openings(record: Record, place: Place) -> list[str]:
    """The lines of a record's file that lead, one after the other, to the list with this place."""
    if place.stream == "output":
        return ['   "output": ['] * (record.typical + 1)
    if place.stream == "stderr":
        return [' "stderr": [']
    return [' "files": {', f"  {json.dumps(place.file, ensure_ascii=False)}: {{", '   "lines": [']


def _value(cited: Cited, record: Record) -> str | None:
    try:
        return written(cited.found({cited.proof: record.run}))
    except ProofpressError:
        return None
