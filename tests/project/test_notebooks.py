"""A notebook as source, without running it."""

import json

import pytest

from notebook_files import SAVED_OUTPUT, code, markdown, notebook
from proofpress.project.discovery import discover
from proofpress.project.options import make_project
from proofpress.running.languages import read_own_code

HEADER = "# /// script\n# dependencies = ['tiny']\n# [tool.proofpress]\n# isolated = true\n# ///"
CELLS = (markdown("# Café #\n\nText."), HEADER, "x = 1\nx", code("%%bash\nls", "b", "a"))


def read(root, content, **keys):
    (root / "work").mkdir(exist_ok=True)
    (root / "work/a.ipynb").write_bytes(content)
    tables = {"proofs": {"a": keys if "command" in keys else {"script": "work/a.ipynb", **keys}}}
    project = make_project(root, {"proofpress.toml": tables}, root / "docs", None)
    return project, discover(project)["a"]


def test_cells_are_parts(tmp_path):
    _, script = read(tmp_path, notebook(*CELLS))
    assert [(part.cell, part.language, part.first_line) for part in script.parts] == [
        (1, "markdown", 1),
        (2, "python", 4),
        (3, "python", 9),
        (4, "bash", 11),
    ]
    assert (script.title, script.entry.cwd) == ("Café", "work")
    assert script.settings.isolated and script.settings.dependencies == ("tiny",)
    assert read(tmp_path, notebook(*CELLS), cwd=".")[1].entry.cwd == ""


def test_only_what_an_author_wrote_counts(tmp_path):
    first = read(tmp_path, notebook(*CELLS))[1].content
    assert SAVED_OUTPUT.encode() not in first and b"conda-env" not in first
    again = notebook(*CELLS, "", kernel="python3", run=2)
    as_one_string = json.loads(again)
    for cell in as_one_string["cells"]:
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n")
    for saved in (
        again,
        b"\xef\xbb\xbf" + again.replace(b"\n", b"\r\n"),
        again.decode().encode("utf-16"),
        json.dumps(as_one_string, ensure_ascii=False).encode(),
        first,
    ):
        assert read(tmp_path, saved)[1].content == first
    assert read(tmp_path, notebook(*CELLS[:3], code("%%bash\nls")))[1].content != first
    shown = read(tmp_path, again, command="true", source="work/a.ipynb")[1]
    assert shown.content == first and len(shown.parts) == 4


@pytest.mark.parametrize(
    ("content", "keys", "words"),
    [
        (b"", {}, "the file is empty"),
        (notebook("1")[:-9], {}, "the JSON is broken"),
        (b'{\n<<<<<<< HEAD\n"a": 1}', {}, "conflict marks"),
        (b'{"nbformat": 3, "worksheets": []}', {}, "not a notebook of format 4"),
        (b'{"nbformat": 4, "cells": [7]}', {}, "not laid out as a notebook's"),
        (notebook(), {}, "no cell has any code"),
        (notebook("1"), {"args": ["x"]}, "takes no `args`"),
    ],
)
def test_what_cannot_be_run(tmp_path, content, keys, words):
    error = read(tmp_path, content, **keys)[1].error
    assert error.startswith("proofpress.toml: [proofs.a]") and words in error
    assert keys or "work/a.ipynb" in error


def test_imports_are_found_among_magics(tmp_path):
    cells = (
        markdown("import prose"),
        "%matplotlib inline\nimport numpy as np, helper\nif True:\n    files = !ls",
        "%%time\nfrom pandas import read_csv",
        "%load_ext rich\nimport yaml\nnp.sum?",
        '"""\nimport nothing\n"""',
    )
    project, script = read(tmp_path, notebook(*cells))
    (tmp_path / "work/helper.py").write_text("import scipy")
    imports = read_own_code(project, script).imports
    assert imports == {"numpy", "helper", "scipy", "pandas", "rich", "yaml"}
