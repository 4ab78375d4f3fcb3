"""Templating on a site that has no macros plugin, where tags are somebody else's until cited."""

import re
from collections.abc import Collection
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from proofpress.authoring import tags
from proofpress.authoring.api import MACROS

_NAMED_PROOF = re.compile(r"""\bproof\(\s*(?P<quote>["'])(?P<name>.*?)(?P=quote)\s*\)""")


def environment(docs_dir: Path) -> Environment:
    return Environment(loader=FileSystemLoader(docs_dir, "utf-8-sig"), keep_trailing_newline=True)


def cites(source: str, environment: Environment, proofs: Collection[str]) -> bool:
    """Whether a page calls our macros. In code it must name a real proof, or it is a sample."""
    if tags.calls_outside_code(MACROS, source, environment):
        return True
    named = (found["name"] for found in _NAMED_PROOF.finditer(source))
    return any(name in proofs for name in named) and tags.calls_any(["proof"], source, environment)
