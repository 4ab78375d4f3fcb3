"""The tables under `proofs` in a project's config files, gathered but not yet checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.names import composed

_NAME = re.compile(r"\w[\w.+ -]*(?<![. ])(?:/\w[\w.+ -]*(?<![. ]))*")


@dataclass(frozen=True)
class Table:
    """One listed proof, as one config file gives it."""

    name: str
    config: str
    keys: Any

    def texts(self, key: str) -> list[str]:
        """The strings under a key, whatever else is wrong with the table."""
        value = self.keys.get(key) if isinstance(self.keys, dict) else None
        items = value if isinstance(value, list) else [value]
        return [item for item in items if isinstance(item, str) and item]


def gather_tables(options: Mapping[str, Mapping[str, Any]]) -> tuple[Table, ...]:
    """`options` has what each config file gives, by its name."""
    tables = []
    for config, given in options.items():
        listed = given.get("proofs")
        if listed is not None and not isinstance(listed, dict):
            hint = " For the folder of scripts, set `proofs_dir`." * isinstance(listed, str)
            raise ProofpressError(
                f"{config}: `proofs` must hold a table for each proof, under its name, as in "
                f"`{heading(config, 'NAME')}`.{hint}"
            )
        for name, keys in (listed or {}).items():
            if not _NAME.fullmatch(composed(str(name))):
                raise ProofpressError(
                    f"{config}: {name!r} cannot name a proof, as it becomes a file and an address. "
                    "Use letters, digits, '.', '-' and '_'."
                )
            tables.append(Table(composed(str(name)), config, keys))
    return tuple(tables)


def heading(config: str, name: str) -> str:
    """A proof's table, as its config file spells it."""
    if not config.endswith(".toml"):
        return f"proofs.{name}"
    key = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else f'"{name}"'
    return f"[tool.proofpress.proofs.{key}]" if config == "pyproject.toml" else f"[proofs.{key}]"
