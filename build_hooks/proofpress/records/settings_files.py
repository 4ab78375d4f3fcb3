"""pyproject.toml as an input. Tools read it for their own settings, which an edit to ours leaves."""

import tomllib
from pathlib import Path

from proofpress.project.files import digest_of


def state_without_ours(path: Path) -> str:
    settings = tomllib.loads(path.read_bytes().decode("utf-8-sig"))
    if isinstance(tools := settings.get("tool"), dict):
        tools.pop("proofpress", None)
    return digest_of(repr(settings))
