"""Reads a Jupyter notebook as source: its cells, without anything that running them left."""

import json
import re
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.script import Part

ENDING = ".ipynb"
_PYTHON = {"display_name": "Python 3", "language": "python", "name": "python3"}
_HEADING = re.compile(r"^\s*#+[ \t]+(.+?)[ \t#]*$", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\s*%%(bash|sh|html|javascript|js|latex|markdown|perl|ruby|sql)\s")
_SAVE_AGAIN = "Open it in Jupyter and save it again, or restore it from version control."


def without_outputs(saved: bytes) -> bytes:
    """A notebook that is the same however often it was run and saved, and by whichever editor."""
    notebook = _parsed(saved)
    try:
        cells = [_bare_cell(cell) for cell in notebook["cells"]]
        kernel = _kernel(notebook.get("metadata", {}))
    except (KeyError, TypeError, AttributeError):
        raise ProofpressError(
            f"the cells are not laid out as a notebook's. {_SAVE_AGAIN}"
        ) from None
    while cells and not "".join(cells[-1]["source"]).strip():
        cells.pop()  # running the last cell adds an empty one
    if not any(cell["cell_type"] == "code" and cell["source"] for cell in cells):
        raise ProofpressError("no cell has any code. Write some, and save the notebook.")
    bare = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(bare, indent=1, ensure_ascii=False).encode("utf-8", "replace") + b"\n"


def cells_of(path: str, content: bytes) -> tuple[Part, ...]:
    """`content` is what `without_outputs` gave."""
    notebook, parts = json.loads(content), []
    for number, cell in enumerate(notebook["cells"], 1):
        text = "".join(cell["source"])
        language = {"code": language_of(notebook), "markdown": "markdown"}.get(cell["cell_type"])
        if language == "python" and (magic := _CELL_MAGIC.match(text)):
            language = magic[1]
        parts.append(Part(path, text, cell=number, language=language or "text"))
    return tuple(parts)


def language_of(notebook: dict[str, Any]) -> str:
    return str(notebook["metadata"]["kernelspec"]["language"]).lower()


def heading_of(cells: tuple[Part, ...]) -> str:
    """That which the first Markdown cell starts with."""
    first = next((cell.text for cell in cells if cell.language == "markdown"), "")
    return found[1] if (found := _HEADING.match(first)) else ""


def header_cell(cells: tuple[Part, ...]) -> str:
    """The code that holds a PEP 723 header, if any does."""
    code = (cell.text for cell in cells if cell.language != "markdown")
    return next((text for text in code if "# /// script" in text), "")


def _parsed(saved: bytes) -> dict[str, Any]:
    if not saved.strip():
        raise ProofpressError(f"there is nothing: the file is empty. {_SAVE_AGAIN}")
    try:
        notebook = json.loads(saved)  # which knows every BOM
    except (ValueError, RecursionError) as error:
        if re.search(rb"^<{7} ", saved, re.MULTILINE):
            raise ProofpressError("a merge has left its conflict marks. Resolve them.") from None
        raise ProofpressError(f"the JSON is broken ({error}). {_SAVE_AGAIN}") from None
    if not isinstance(notebook, dict) or notebook.get("nbformat") != 4:
        raise ProofpressError(f"the JSON is not a notebook of format 4. {_SAVE_AGAIN}")
    return notebook


def _bare_cell(cell: dict[str, Any]) -> dict[str, Any]:
    kind = cell["cell_type"] if cell["cell_type"] in ("code", "markdown") else "raw"
    text = re.sub(r"\r\n?", "\n", "".join(cell["source"]))
    tags = sorted(map(str, cell.get("metadata", {}).get("tags") or []))
    bare: dict[str, Any] = {"cell_type": kind, "metadata": {"tags": tags} if tags else {}}
    if kind == "code":
        bare |= {"execution_count": None, "outputs": []}
    elif attachments := cell.get("attachments"):
        bare["attachments"] = attachments
    return bare | {"source": re.findall(r"[^\n]*\n|[^\n]+", text)}


def _kernel(metadata: dict[str, Any]) -> dict[str, str]:
    """Every Python kernel is the same to us: its name is that of one machine's environment."""
    given = metadata.get("kernelspec") or {}
    language = given.get("language") or (metadata.get("language_info") or {}).get("name")
    if not language or re.fullmatch(r"i?python\s*3?", language, re.IGNORECASE):
        return _PYTHON
    return {"display_name": language, "language": language, "name": str(given.get("name", ""))}
