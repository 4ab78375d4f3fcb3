"""Standard error as lines that labels can be found in: without the prefixes of a log."""

import re
from weakref import WeakKeyDictionary

from proofpress.records.record import Line, Run

_LEVELS = "TRACE|DEBUG|INFO|NOTICE|SUCCESS|WARNING|WARN|ERROR|CRITICAL|FATAL"
_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d+)?"
_TIME = rf"(?:\d{{1,4}}[-/]\d\d[-/]\d{{1,4}}[ T])?{_CLOCK}(?:Z|\ ?[-+]\d\d:?\d\d|\ [AP]M)?"
_NAME = r"[\w.<>/-]+(?::[\w.<>]+){0,2}"  # a logger, a file and line, or a process
_BAR = r"\ +[-|]\ +"
_PREFIX = re.compile(
    rf"""
      (?:{_LEVELS}) : [\w.]+ : (?!\ )                       # logging.basicConfig
    | [DIWEF]\d{{4}} \ {_CLOCK} \ +\d+ \ \S+\] \ +          # absl and glog
    | (?= \[? (?: {_TIME} | (?:{_NAME}{_BAR})? (?:{_LEVELS})\b ) )
      (?: \[ [^\[\]]{{1,80}} \] (?:\ *[-:]\ |\ *)           # Hydra: [time][name][INFO] -
        | (?: {_TIME} | (?:{_LEVELS})\b ) (?: {_BAR} | :\ * | \ + )
        | {_NAME} (?: {_BAR} | \ + | : ) (?= \[? (?:{_LEVELS})\b )
        | (?<=[-|]\ ) {_NAME} {_BAR}                        # loguru: | INFO | name:f:3 -
      ){{1,6}}
    """,
    re.VERBOSE,
)

_LOGGER = re.compile(r"[\w.]+: *")  # or a label: only the page's own label can tell

# Only a cache: a run never changes, and its entry goes when it does.
_LOGS: WeakKeyDictionary[Run, tuple[Run, ...]] = WeakKeyDictionary()


def logged(run: Run) -> tuple[Run, ...]:
    """Its standard error as if it were output: without prefixes, without loggers too, and whole."""
    if run not in _LOGS:
        views = zip(*map(_forms, run.stderr), strict=True) if run.stderr else [()]
        _LOGS[run] = tuple(Run(lines, run.seconds) for lines in dict.fromkeys(views))
    return _LOGS[run]


def _forms(line: Line) -> tuple[Line, Line, Line]:
    prefix = _PREFIX.match(line.text)
    if prefix is None:
        return line, line, line
    logger = _LOGGER.match(line.text, prefix.end()) or prefix
    message, nameless = (line._replace(text=line.text[it.end() :]) for it in (prefix, logger))
    return message, nameless, line
