"""The results that share a page: one proof, or all the variants of a matrix."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from proofpress.project.script import Part, Script
from proofpress.records.result import Result


@dataclass(frozen=True, eq=False)
class Family:
    """A proof as readers meet it. Its results stand in matrix order."""

    name: str
    results: tuple[Result, ...]

    @property
    def script(self) -> Script:
        return self.results[0].script

    @property
    def is_matrix(self) -> bool:
        return self.script.variant is not None

    @cached_property
    def first_lines(self) -> dict[Part, int]:
        """Each part of its source once, with the page's number for its first line.

        Variants share their source, unless some are frozen at an earlier version of it.
        """
        first_lines, count = {}, 0
        for part in dict.fromkeys(p for result in self.results for p in result.script.parts):
            first_lines[part] = count + 1
            count += part.text.count("\n") + 1
        return first_lines

    def line_on_page(self, script: Script, line: int) -> int:
        part = script.part_at(line)
        return self.first_lines[part] + line - part.first_line


def families(results: Iterable[Result]) -> dict[str, Family]:
    members: dict[str, list[Result]] = {}
    for result in results:
        members.setdefault(result.script.family, []).append(result)
    return {name: Family(name, tuple(sorted(its, key=_order))) for name, its in members.items()}


def _order(result: Result) -> list[int]:
    script = result.script
    matrix = {key: list(map(repr, values)) for key, values in script.settings.matrix}
    return [
        matrix[key].index(repr(value)) if repr(value) in matrix.get(key, ()) else 0
        for key, value in (script.variant.values if script.variant else ())
    ]
