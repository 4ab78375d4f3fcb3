"""Notebooks, as Jupyter saves them."""

import json
import textwrap

SAVED_OUTPUT = "accuracy: 0.111 from an old run"


def code(source, *tags):
    return {"cell_type": "code", "metadata": {"tags": list(tags)}, "source": source}


def markdown(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def notebook(*cells, kernel="conda-env-mine-py", language="python", run=1):
    """A cell may be just its code. Each `run` leaves other outputs, counts and ids."""
    saved = []
    for number, given in enumerate(cells):
        cell = code(given) if isinstance(given, str) else dict(given)
        cell["source"] = textwrap.dedent(cell["source"]).strip("\n").splitlines(keepends=True)
        cell["id"] = f"cell-{run}-{number}"
        if cell["cell_type"] == "code":
            output = {"output_type": "stream", "name": "stdout", "text": f"{SAVED_OUTPUT} {run}"}
            cell |= {"execution_count": run * 10 + number, "outputs": [output]}
        saved.append(cell)
    metadata = {
        "kernelspec": {"display_name": "Mine", "language": language, "name": kernel},
        "language_info": {"name": language, "version": f"3.{run}"},
    }
    whole = {"cells": saved, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1).encode()
