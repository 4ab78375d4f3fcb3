"""Finds measurements that were typed into a page's prose."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate

from proofpress.document.markdown import CODE_SPAN, FENCED_CODE, MATHS, QUOTED, indented_code
from proofpress.reports.numerals import Numeral, PageFacts
from proofpress.values.grammar import PLUS_MINUS, TYPED_NUMBER

EXCUSE = "proofpress: ignore"

_UNITS = r"""
      [nuµμm]?s | [nuµμm]?secs? | (?:nano|micro|milli)?seconds? | min | minutes? | h | hours?
    | [kKMGT]i?B | (?<=[ ])B | (?:kilo|mega|giga|tera)?bytes?
    | [kMG]?Hz | [kMGT]?FLOPS? | [kMG][bB]ps | fps | [kM]?W | °[CF]
    | [kM](?=[ ][a-z]) | percent | times | fold | thousand | million | billion | trillion
    | [A-Za-z]+/(?:s|sec|op)
"""
_SPREAD = rf"[ ]? {PLUS_MINUS} [ ]? {TYPED_NUMBER}"
_IN_PROSE = re.compile(
    rf"""
    (?<![A-Za-z0-9_.,\#§/^-]) (?!0\d+e\d) (?:-(?=\d))?          # 064e492 is a commit
    (?P<digits> {TYPED_NUMBER} ) (?![.,]?\d) (?:{_SPREAD})?
    (?:
        (?P<unit>
            (?: [-–]\d[\d.]* )?                                 # the other end of a range
            (?:
                (?: [ \u00a0\u202f-] | &nbsp; | \n )? (?: (?:{_UNITS})(?![A-Za-z0-9]) | [%％] )
              | [x×] (?! [ ]?\d | [A-Za-z] )                    # a factor, but not 3x3
              | [ ]? (?: 倍 | (?:ナノ|マイクロ|ミリ)?秒 | バイト | 万 | 億 )
            )
        )
      | (?! [A-Za-z0-9_] | -\d | :\d )                          # no part of a name, date or time
    )
    """,
    re.VERBOSE,
)
_GAP = r"(?: [ ~{}] | \\[,;:! ] )*+"
_IN_MATHS = re.compile(
    rf"""
    (?<![\w.^]) (?<![_^]\{{) (?P<digits> {TYPED_NUMBER} ) (?![.,]?\d)
    (?P<spread> (?:{_GAP} \\%)? {_GAP} _? {_GAP} {PLUS_MINUS} {_GAP} {TYPED_NUMBER} (?![\w.]) \}}? )?
    (?P<unit>
        {_GAP} \\?%
      | {_GAP} \\times (?= {_GAP} (?: \$ | \\[)\]] ) )         # a factor, but no product
      | {_GAP} (?:\\mu {_GAP})? \\(?:text\w*|mathrm) \{{ {_GAP} (?:{_UNITS}) [ ]? \}}
    )?
    """,
    re.VERBOSE,
)
_ONLY_A_NUMBER = re.compile(
    rf"(?: \$ | \\\( ) (?: \\(?:approx|sim|mathbf) )? {_GAP} \d[\d.,]* {_GAP} (?: \$ | \\\) )",
    re.VERBOSE,
)
_UNIT_AFTER = re.compile(rf"[ ~]? (?: (?:{_UNITS})(?![A-Za-z0-9]) | % )", re.VERBOSE)
_TAG = rf"\{{\{{ (?: {QUOTED} | . )*? \}}\}} | \{{% (?: {QUOTED} | . )*? %\}}"
_OUR_TAG = re.compile(rf"(?=\{{\{{\s*[A-Za-z(]|\{{%) (?:{_TAG})", re.DOTALL | re.VERBOSE)
_KNOWN_VERSION = re.compile(r"(?<![\w.])(?:v|(?=\d+\.\d+\.[\dx]))(\d+\.\d+)")
_CHANGELOG = re.compile(
    r"change[-_ ]?log | (?:changes|history|news|releases)\b | release[-_ ]notes | what'?s[-_ ]?new",
    re.IGNORECASE | re.VERBOSE,
)
_TITLE = re.compile(r"^# +(.*)", re.MULTILINE)
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s:|-]+")
_CODE_SPAN = re.compile(CODE_SPAN, re.VERBOSE)
_NOT_PROSE = re.compile(
    rf"""
      \A---\n.*?\n---\n                                                 # front matter
    | (?:{FENCED_CODE})
    | (?P<tag> {_TAG} )
    | (?:{CODE_SPAN})
    | \{{\#.*?\#?\}} | \{{:?[ ]?[.\#][^}}\n]*\}}                        # a comment; attributes
    | <!--.*?--> | <(?P<element>pre|code|script|style|svg)\b.*?</(?P=element)>
    | </?[a-zA-Z][^>]*>                                                 # any other HTML tag
    | \]\([^)\n]*\) | ^\[[^\]^]+\]:[^\n]* | https?://\S+                # addresses
    | (?P<maths> {MATHS} )
    | ^[ \t]*(?:\#+[ ])?\d+(?:\.\d+)*[.)][ ] | ^\#+[ ]\d+(?:\.\d+)+[ ]  # an item's number
    | &\#\d+;
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_WORDS_IN_TAG = re.compile(
    rf"""
      \b(?:caption|alt|words) \s*=\s* (?P<named>{QUOTED})
    | ~\s* (?P<joined>{QUOTED}) (?!\s*\])
    | (?P<last>{QUOTED}) \s*\)\s*-?\}}\}}
    """,
    re.VERBOSE,
)


def typed_measurements(
    source: str, packages: Collection[str] = (), file_name: str = ""
) -> Iterator[tuple[int, str]]:
    """The measurements in a page's source, each with its line.

    A package's name before a number makes that a version.
    """
    source = source.replace("\r\n", "\n")
    prose, maths = _prose(source)
    lines, prose_lines = source.split("\n"), prose.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    headings = _table_headings(prose_lines)
    names = [file_name, *_TITLE.findall(prose)[:1]]
    is_changelog = any(map(_CHANGELOG.match, names))
    page = PageFacts(packages, set(_KNOWN_VERSION.findall(prose)), is_changelog)
    for numeral in sorted(_numerals(prose, maths), key=lambda numeral: numeral.start):
        index = bisect_right(starts, numeral.start) - 1
        if index in headings:
            column = prose[starts[index] : numeral.start].lstrip().removeprefix("|").count("|")
            numeral = replace(numeral, column="".join(headings[index][column : column + 1]))
        if numeral.is_a_result(page) and not _is_excused(lines, index):
            yield index + 1, " ".join(prose[numeral.start : numeral.end].split())


def _prose(source: str) -> tuple[str, list[tuple[int, int]]]:
    """The source with all but prose and maths blanked, and where the maths is."""
    pieces, maths, position = [], [], 0
    for found in _NOT_PROSE.finditer(source):
        pieces += [source[position : found.start()], _blanked(found)]
        position = found.end()
        if found["maths"]:
            maths.append(found.span())
    prose = "".join(pieces) + source[position:]
    for start, end in indented_code(source):
        prose = prose[:start] + _blank(prose[start:end]) + prose[end:]
    return prose, maths


def _numerals(prose: str, maths: list[tuple[int, int]]) -> Iterator[Numeral]:
    position = 0
    for start, end in [*maths, (len(prose), len(prose))]:
        for found in _IN_PROSE.finditer(prose, position, start):
            yield Numeral(prose, *found.span(), found["digits"], found["unit"])
        yield from _in_maths(prose, start, end)
        position = end


def _in_maths(prose: str, start: int, end: int) -> Iterator[Numeral]:
    """A formula's constants are no results. A number with a spread, a unit or nothing else is."""
    for found in _IN_MATHS.finditer(prose, start, end):
        if found["spread"] or found["unit"]:
            yield Numeral(prose, *found.span(), found["digits"], found["unit"])
        elif _ONLY_A_NUMBER.fullmatch(prose, start, end):
            if unit := _UNIT_AFTER.match(prose, end):
                yield Numeral(prose, start, unit.end(), found["digits"], unit[0])
            elif "." in found["digits"]:
                yield Numeral(prose, start, end, found["digits"], None)


def _table_headings(lines: list[str]) -> dict[int, list[str]]:
    """The headings of the columns, for each line that is a row of a table."""
    headings = {}
    for index, line in enumerate(lines):
        if index and _TABLE_RULE.fullmatch(line):
            headings[index] = lines[index - 1].strip().removeprefix("|").split("|")
        elif "|" in line and index - 1 in headings:
            headings[index] = headings[index - 1]
    return headings


def _is_excused(lines: list[str], index: int) -> bool:
    above = lines[index - 1].strip() if index else ""
    return EXCUSE in lines[index] or (above.startswith("<!--") and EXCUSE in above)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", "\0", text)


def _blanked(found: re.Match[str]) -> str:
    """What is not prose, blanked. A tag keeps its captions and a claim's words."""
    if found["maths"]:
        return _OUR_TAG.sub(lambda tag: _blank(tag[0]), found[0])
    text, kept = found[0], _blank(found[0])
    for words in _WORDS_IN_TAG.finditer(text) if found["tag"] else []:
        assert words.lastgroup
        is_a_caption = words["joined"] and "caption" in text
        is_a_claim = words["last"] and "claim(" in text
        if words["named"] or is_a_caption or is_a_claim:
            start, end = words.span(words.lastgroup)
            visible = _CODE_SPAN.sub(lambda code: _blank(code[0]), text[start:end])
            kept = kept[:start] + visible + kept[end:]
    return kept
