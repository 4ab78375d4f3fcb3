"""Tells a typed result from the other numbers in prose: versions, thresholds and names."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus

from proofpress.values.grammar import PLUS_MINUS

_REACH = 160  # characters of a sentence, on each side of a number
_SENTENCE_END = re.compile(
    r"""
      [.!?] \s+ (?=[^a-z\d\s]) | 。 | \n[ \t>]*\n | \|
    | \n (?= [ \t]* (?:[-*+]|\#+) [ ] )             # the next item or heading
    """,
    re.VERBOSE,
)
_STATUS_CODES = {str(status.value) for status in HTTPStatus}


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


_METRICS = r"""
      accura(?:cy|cies) | acc | loss(?:es)? | scor(?:es?|ed|ing) | precision | recall | f1 | auc
    | auroc | bleu | rouge | wer | mrr | ndcg | rmse | mse | mae | perplexity | correlation
    | mean | median | average | ratio | latency | throughput | overhead | speed-?ups?
"""
_A_METRIC = _words(rf"\b(?:{_METRICS})\b")
_AFTER_A_METRIC = _words(rf"\b(?:{_METRICS}) (?:@\d+)? [*_]* :? [*_]* \s \(? \Z")
_A_RESULT = _words(
    rf"""\b(?:
        {_METRICS} | faster | slower | quicker | smaller(?![ ]than[ ]\d) | fewer(?![ ]than[ ]\d)
      | takes? | took | reach(?:es|ed) | achiev\w+ | measured | sav(?:es|ed) | (?:runs?|ran)[ ]in
      | finish\w+ | peak(?:s|ed)? | uses | used | reduc\w+ | improve[sd] | cuts?
      | in[ ](?:under|less[ ]than)
    )\b"""
)

_AFTER_A_NAME = re.compile(
    r"""
    (?:
        \b (?i:
            parts? | fig(?:ure)?s?\.? | tables? | sections? | chapters? | floors? | ideas? | steps?
          | exercises? | lines? | pages? | issues? | versions? | releases? | v | no\. | port
          | format | status | equations? | eq\. | doi | arxiv | rfc[- ]?\d*
          | python | torch | numpy | cuda | ubuntu | debian | fedora | windows | java
          | node(?:\.js)? | gcc | clang
        )
      | § | [図表第] | パート | バージョン
      | [<>=~!]=                        # a requirement
      | ^\#+[ ]\[                       # a changelog's heading
      | \b[a-zA-Z]\w*[A-Z]\w*           # a name such as PyTorch
      | (?<=[a-z,][ ]) [A-Z][\w+]*      # a capital inside a sentence
    )
    :? [ \n]? \(?
    (?: [\d.]+ (?: ,?[ ]and | ,?[ ]or | , | [ ]to | [ ]?[-–] ) \s? )*   # earlier numbers of a list
    \Z
    """,
    re.MULTILINE | re.VERBOSE,
)
_BEFORE_A_KIND = re.compile(r"\+(?!\s*\d)| (?:errors?|status|response|page)\b")  # 3.11+, 404 error
_ABOUT_HTTP = _words(r"\b(?:https?|respon\w+|status|handlers?|redirects?|returns?|sends?)\b")
_COUNTED = re.compile(r"[ \n](?!bits?\b)[a-z]+\b|[ ]?[個回件行本]|\.(?:\s|$)| +\|")

_VERSION_SHAPE = re.compile(r"\d{1,4}\.\d{1,3}")
_ABOUT_VERSIONS = _words(
    r"""\b(?:
        versions? | releas\w+ | deprecat\w+ | remov(?:ed|al)[ ]in | upgrad\w+ | downgrad\w+ | bump\w*
      | support\w* | \w*compatib\w+ | requires? | backport\w* | pythons? | pin(?:ned|s)?
      | migrat\w+ | install\w* | series | upper[ ]bound | licen[cs]e\w*
    )\b"""
)
_A_COLUMN_OF_VERSIONS = _words(
    r"\b(?:versions? | releases? | python | since | requires) [\s*_]* \Z"
)
_BEFORE_A_VERSION = _words(
    r"""
    \b(?: since | until | before | as[ ]of | prior[ ]to | (?:older|newer|later|earlier)[ ]than
        | (?:new|added|changed?|fixed|introduced|available|landed|starting)[ ](?:in|with|from)
    ) \s (?: [*_\[]* [\w\0.-]+ [*_\]\0]* \s (?<![ ]the[ ]) )? \Z       # perhaps with the product's name
    """
)
_AFTER_A_VERSION = _words(
    r"\.[x*]\b | \s (?:and|or) \s (?:later|newer|earlier|older|above|up)\b | \s (?:branch|LTS)\b"
)
_AFTER_A_FIRST_WORD = re.compile(r"\A[\s*_>#\[-]*(?P<word>[A-Z][\w.+-]*)[ ]\Z")
_NO_PRODUCTS = frozenset(
    "a an the at to of by from with about around roughly nearly almost only just over under above "
    "below between approximately exactly got gets gives was is now then total time rate error "
    "result value final best worst max min sum std".split()
)

_AFTER_A_COMPARISON = re.compile(
    r"(?: [<≤≥] | (?<=[\w)\0])[ ]?> | \(> | &[lg][te]; | \\[lg](?:eq?|t) ) =? [ ]? \$? \Z",
    re.VERBOSE,
)
_AFTER_A_BOUND = _words(
    r"""
    \b(?: at[ ]least | at[ ]most | no[ ]more[ ]than | exceed\w* | limit\w* | capp?(?:ed|s)?
        | defaults? (?= [*_]*: | (?:[ ]\w+){0,2} [ ](?:is|to|of)\b )
        | timeouts? | must[ ]be | (?:maximum|minimum)[ ](?:size|length|depth|number|of)
        | (?:if|when|unless)\b [^,]* (?:than|over|under|above|below)
    )\b (?: [^\w,;]+ \w+ ){0,4} [^\w,;]* \Z
    """
)
_AFTER_A_SETTING = _words(
    r"""
    \b(?: thresholds? | cut-?offs? | tolerance | alpha | α | significance(?:[ ]level)?
        | learning[ ]rate | defaults[ ]to | set[ ]to | p(?:-values?)?[ ](?:below|under|above)
    ) (?: \s (?:of|is|at|to) )? [\s=:($]* \Z
    """
)
_BEFORE_A_SETTING = _words(
    r"""\$? [ -] (?: threshold | cut-?off | limit | timeout | tolerance | significance
                  | confidence | credible | CIs? )\b"""
)


@dataclass(frozen=True)
class PageFacts:
    """What a whole page says about the numbers in it."""

    packages: Collection[str]  # a number after one of these names is its version
    versions: Collection[str]  # each `1.2` that the page also writes as `v1.2` or `1.2.3`
    is_changelog: bool


@dataclass(frozen=True)
class Numeral:
    """A number where it stands in a page's prose."""

    prose: str
    start: int
    end: int
    digits: str
    unit: str | None
    column: str = ""  # the heading of its column, if it is in a table

    def is_a_result(self, page: PageFacts) -> bool:
        if re.fullmatch(r"(?:19|20)\d\d", self.digits) and self.unit in (None, "s"):
            return False
        if re.search(PLUS_MINUS, self.prose[self.start : self.end]):
            return True
        if self.unit:
            is_a_decade = self.unit == "s" and re.fullmatch(r"\d0", self.digits)
            if is_a_decade and self._before.endswith("the "):
                return False
            return not self._is_a_threshold()
        if self.digits.isdigit() and not self._is_a_large_count():
            return False
        if page.is_changelog and not _A_METRIC.search(self._sentence):
            return False
        return not (self._is_a_threshold() or self._names_a_thing(page) or self._is_a_version(page))

    @cached_property
    def _before(self) -> str:
        return self.prose[max(self.start - _REACH, 0) : self.start]

    @cached_property
    def _after(self) -> str:
        return self.prose[self.end : self.end + _REACH]

    @cached_property
    def _lead(self) -> str:
        """Its sentence, up to it."""
        return _SENTENCE_END.split(self._before)[-1]

    @cached_property
    def _sentence(self) -> str:
        return f"{self._lead} {_SENTENCE_END.split(self._after)[0]}"

    def _is_a_large_count(self) -> bool:
        return int(self.digits[:9]) >= 100 and bool(_COUNTED.match(self._after))

    def _is_a_threshold(self) -> bool:
        """`under 5 ms` may be a limit or a boast, so the sentence decides."""
        if _AFTER_A_SETTING.search(self._lead) or _BEFORE_A_SETTING.match(self._after):
            return True
        is_compared = _AFTER_A_COMPARISON.search(self._lead)
        if is_compared and not self.unit:
            return True
        is_bounded = is_compared or _AFTER_A_BOUND.search(self._lead)
        return bool(is_bounded) and not _A_RESULT.search(self._sentence)

    def _names_a_thing(self, page: PageFacts) -> bool:
        if _BEFORE_A_KIND.match(self._after):
            return True
        if "," in self.digits or _AFTER_A_METRIC.search(self._before):
            return False
        if self.digits in _STATUS_CODES and _ABOUT_HTTP.search(self._sentence):
            return not _A_RESULT.search(self._sentence)
        word = "".join(self._before.split()[-1:]).lower()
        return word in page.packages or bool(_AFTER_A_NAME.search(self._before[-60:]))

    def _is_a_version(self, page: PageFacts) -> bool:
        if not _VERSION_SHAPE.fullmatch(self.digits):
            return False
        if _AFTER_A_VERSION.match(self._after) or _A_COLUMN_OF_VERSIONS.search(self.column):
            return True
        if _A_METRIC.search(f"{self._sentence} {self.column}"):
            return False
        if self.column and not self._sentence.strip(" *_"):
            return False  # alone in its cell
        first = _AFTER_A_FIRST_WORD.match(self._lead)
        return bool(
            self.digits in page.versions
            or _ABOUT_VERSIONS.search(self._sentence)
            or _BEFORE_A_VERSION.search(self._lead)
            or (first and first["word"].lower() not in _NO_PRODUCTS)
            or self._lead.lstrip().startswith("#")
        )
