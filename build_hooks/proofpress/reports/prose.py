"""Finds measurements that were typed into a page's prose."""

import re
from collections.abc import Collection, Iterator

from proofpress.document.markdown import CODE_SPAN, FENCED_CODE, QUOTED, indented_code
from proofpress.values.grammar import TYPED_NUMBER

EXCUSE = "proofpress: ignore"

_UNITS = r"""
      [nuµμm]?s | [nuµμm]?secs? | (?:nano|micro|milli)?seconds? | min | minutes? | h | hours?
    | [kKMGT]i?B | (?<=[ ])B | (?:kilo|mega|giga|tera)?bytes?
    | [kMG]?Hz | [kMGT]?FLOPS? | [kMG][bB]ps | fps | [kM]?W | °[CF]
    | [kM](?=[ ][a-z]) | percent | times | fold | thousand | million | billion | trillion
    | [A-Za-z]+/(?:s|sec|op)
"""
_FIGURE = re.compile(
    rf"""
    (?<![A-Za-z0-9_.,\#§/^-]) (?:-(?=\d))?
    (?P<digits> {TYPED_NUMBER} ) (?![.,]?\d)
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
_NAMES_A_THING = re.compile(
    r"""
    (?:
        \b (?i:
            parts? | fig(?:ure)?s?\.? | tables? | sections? | chapters? | floors? | ideas? | steps?
          | exercises? | lines? | pages? | issues? | versions? | releases? | v | no\. | port
          | format | status | equations? | eq\. | doi | arxiv
          | python | torch | numpy | cuda | ubuntu | debian | fedora | windows | node | java
          | gcc | clang
        )
      | § | [図表第] | パート | バージョン
      | [<>=~]=                         # a requirement
      | ^\#+[ ]\[                       # a changelog's heading
      | \b[a-zA-Z]\w*[A-Z]\w*           # a name such as PyTorch
      | (?<=[a-z,][ ]) [A-Z][\w+]*      # a capital inside a sentence
    )
    :? [ \n]? \(?
    (?: [\d.]+ (?: , | [ ]and | [ ]or | [ ]to | [-–] ) [ ]? )*      # earlier numbers of a list
    \Z
    """,
    re.MULTILINE | re.VERBOSE,
)
_CODE_SPAN = re.compile(CODE_SPAN, re.VERBOSE)
_COUNTED = re.compile(r"[ \n][a-z]+\b|[ ]?[個回件行本]|\.(?:\s|$)| +\|")
_NOT_PROSE = re.compile(
    rf"""
      \A---\n.*?\n---\n                                                 # front matter
    | (?:{FENCED_CODE})
    | (?P<tag> \{{\{{ (?: {QUOTED} | . )*? \}}\}} | \{{% (?: {QUOTED} | . )*? %\}} )
    | (?:{CODE_SPAN})
    | \{{\#.*?\#?\}} | \{{:?[ ]?[.\#][^}}\n]*\}}                        # a comment; attributes
    | <!--.*?--> | <(?P<element>pre|code|script|style|svg)\b.*?</(?P=element)>
    | </?[a-zA-Z][^>]*>                                                 # any other HTML tag
    | \]\([^)\n]*\) | ^\[[^\]^]+\]:[^\n]* | https?://\S+                # addresses
    | \$\$.+?\$\$ | \$[^\s$][^$\n]*(?<!\s)\$                            # maths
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


def typed_measurements(source: str, packages: Collection[str] = ()) -> Iterator[tuple[int, str]]:
    """The measurements in a page's source, each with its line.

    A package's name before a number makes that a version.
    """
    source = source.replace("\r\n", "\n")
    lines = source.split("\n")
    prose = _NOT_PROSE.sub(_blanked, source)
    for start, end in indented_code(source):
        prose = prose[:start] + _blank(prose[start:end]) + prose[end:]
    for found in _FIGURE.finditer(prose):
        before = prose[max(found.start() - 60, 0) : found.start()]
        if not _is_measurement(found, before, packages):
            continue
        line = prose.count("\n", 0, found.start()) + 1
        above = lines[line - 2].strip() if line > 1 else ""
        if EXCUSE not in lines[line - 1] and not (above.startswith("<!--") and EXCUSE in above):
            yield line, " ".join(found[0].split())


def _is_measurement(found: re.Match[str], before: str, packages: Collection[str]) -> bool:
    digits, unit = found["digits"], found["unit"]
    if re.fullmatch(r"(?:19|20)\d\d", digits) and unit in (None, "s"):
        return False
    if unit:
        return not (unit == "s" and re.fullmatch(r"\d0", digits) and before.endswith("the "))
    after = found.string[found.end() : found.end() + 20]
    if re.match(r"\+(?!\s*\d)| (?:errors?|status|response|page)\b", after):
        return False  # 3.11+, a 404 error
    word = "".join(before.split()[-1:]).lower()
    if "," not in digits and (_NAMES_A_THING.search(before) or word in packages):
        return False
    if not digits.isdigit():
        return True
    return int(digits[:9]) >= 100 and bool(_COUNTED.match(after))


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", "\0", text)


def _blanked(found: re.Match[str]) -> str:
    """What is not prose, blanked. A tag keeps its captions and a claim's words."""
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
