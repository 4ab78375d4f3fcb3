"""Turns the outputs of a notebook's cells into lines of text and files of pictures."""

import ast
import base64
import json
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

_PICTURES = {"image/svg+xml": "svg", "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp"}
_NO_NAME = re.compile(r"(?:skip|raises|hide|remove|scroll|nbval)[-_].*|.*parameters|.*[^\w .-].*")
LINE = re.compile(r"\x1b_cell-line(\d+)\x1b\\")  # a kernel may say which line printed
_CELL_FILE = re.compile(r"[^\s\"'\\]*(?:\\[^\s\"'\\_]+)*[/\\]ipykernel_\d+[/\\]\d+\.py")
_MERE_OBJECT = re.compile(r"[\[(]?<[\w.]+(?: object>|.* at 0x[0-9a-fA-F]+>)")
_BARE = re.compile(r"[-+\d\[{(]|[\w.]+\(|(?:True|False|nan|inf)$")
_FIT_FOR_A_LABEL = re.compile(r"[^:={}]{1,60}")
_NUMPY_NUMBER = re.compile(r"\bnp\.(?:float|u?int)\d+\(([^()]*)\)")
_TIMING = re.compile(rf"(?<=\n){LINE.pattern}(?=\d\S* \S+ (?:±|\+-) \S+ \S+ per loop \(mean)")
_TIMED = re.compile(r"(?<!%)%timeit +(?:-[nrpv] ?\w+ +|-[tcoq]+ +)*(.*)")


class Transcript:
    """Writes cells' outputs as they stood at the end: text to our streams, pictures to files."""

    def __init__(self, figures: str, mark: str, first_lines: list[int]) -> None:
        """See `run_notebook.Order`."""
        self._figures, self._mark, self._first_lines = figures, mark, first_lines
        self._pictures = 0
        self._named: Counter[str] = Counter()

    def write(self, cells: list[Any]) -> None:
        for index, cell in enumerate(cells):
            unended: set[TextIO] = set()
            for output in cell.get("outputs", []):
                stream, text = self._text(output, cell, index)
                if output.output_type != "stream" and text:
                    text = "\n" * (stream in unended) + text.rstrip("\n") + "\n"
                elif stream is sys.stdout:
                    text = _with_timings_labelled(text, stream not in unended, cell, index)
                if text:
                    stream.write(self._marked(f"\x1b_cell-line0\x1b\\{text}", cell, index))
                    (unended.discard if text.endswith("\n") else unended.add)(stream)
            for stream in unended:
                stream.write("\n")
        sys.stdout.flush()

    def _text(self, output: Any, cell: Any, index: int) -> tuple[TextIO, str]:
        if output.output_type == "error":
            return sys.stderr, f"{output.ename}: {output.evalue}"
        if output.output_type == "stream" and output.name == "stderr":
            return sys.stderr, _CELL_FILE.sub("<cell>", output.text)
        if output.output_type == "stream":
            return sys.stdout, output.text
        data = output.data
        if kind := next((kind for kind in _PICTURES if kind in data), None):
            self._save(data[kind], _PICTURES[kind], _tag(cell))
            return sys.stdout, ""
        text = data.get("text/plain", "")
        if "application/vnd.jupyter.widget-view+json" in data:
            return sys.stdout, ""  # its text is its first state, such as a bar at 0%
        if _MERE_OBJECT.match(text):
            return sys.stdout, data.get("text/markdown", "")
        if output.output_type != "execute_result":
            return sys.stdout, text
        expression, line = _last_expression(cell.source)
        text = _as_data(text)
        if "\n" not in text and (_tag(cell) or _BARE.match(text)):
            text = _label(expression, cell, index) + text
        return sys.stdout, f"\x1b_cell-line{line}\x1b\\{text}"

    def _marked(self, text: str, cell: Any, index: int) -> str:
        last = cell.source.count("\n")
        blank = last + 1 - len(_lines(cell.source))

        def mark(found: re.Match[str]) -> str:
            line = min(blank + max(int(found[1]) - 1, 0), last)
            return str(self._mark % (self._first_lines[index] + line))

        return LINE.sub(mark if self._mark else "", text)

    def _save(self, picture: str, ending: str, tag: str) -> None:
        self._pictures += 1
        self._named[tag] += 1
        name = f"{tag}-{self._named[tag]}" if self._named[tag] > 1 else tag
        path = Path(self._figures, f"{name if tag else f'figure-{self._pictures}'}.{ending}")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture.encode() if ending == "svg" else base64.b64decode(picture))


def _label(expression: str, cell: Any, index: int) -> str:
    """What goes before a value that has no words of its own to be cited by."""
    name = expression if _FIT_FOR_A_LABEL.fullmatch(expression) else f"cell {index + 1}"
    return f"Out[{_tag(cell) or name}]: "


def _with_timings_labelled(text: str, starts_a_line: bool, cell: Any, index: int) -> str:
    """`%timeit` does not say what it timed."""

    def labelled(mark: re.Match[str]) -> str:
        line = "".join(_lines(cell.source)[int(mark[1]) - 1 : int(mark[1])])
        timed = _TIMED.search(line or cell.source)
        expression = " ".join(timed[1].split()) if timed else _last_expression(cell.source)[0]
        return mark[0] + _label(expression, cell, index)

    return _TIMING.sub(labelled, ("\n" if starts_a_line else " ") + text)[1:]


def _lines(source: str) -> list[str]:
    """As IPython counts them: from the first that is not blank."""
    return re.sub(r"\A(?:[ \t]*\n)*", "", source).split("\n")


def _tag(cell: Any) -> str:
    """The name that the author gave a cell. Tags that steer other tools are none."""
    return next((tag for tag in cell.metadata.get("tags", []) if not _NO_NAME.fullmatch(tag)), "")


def _last_expression(source: str) -> tuple[str, int]:
    """That whose value is the cell's result, on one line, and the line where it starts."""
    lines = _lines(source.rstrip())
    python = "\n".join(re.sub(r"^(\s*)(?:%time +|[%!].*)", r"\1", line) for line in lines)
    with suppress(SyntaxError, ValueError, IndexError):
        last = ast.parse(python).body[-1]
        if isinstance(last, ast.Expr):
            return " ".join((ast.get_source_segment(python, last) or "").split()), last.lineno
    return " ".join(lines[-1].split()), len(lines)


def _as_data(text: str) -> str:
    """A string without its quotes, a dict or a list as JSON, and all else as it is."""
    if text.startswith(("'", '"', "{", "[")):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            if text[0] in "'\"" and isinstance(string := ast.literal_eval(text), str):
                return string
            return json.dumps(ast.literal_eval(_NUMPY_NUMBER.sub(r"\1", text)), ensure_ascii=False)
    return text
