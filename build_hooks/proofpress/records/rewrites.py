"""Files and folders that a proof both uses and changes, such as a counter or a shared cache.

Such an input must not outdate its own record, nor two proofs each other's. So its state is a
token, which lasts until something other than a proof changes it.
"""

import json
import uuid
from contextlib import suppress
from typing import Any

from proofpress.project.files import digest_of, write_atomically
from proofpress.project.project import Project

_EDITED = "edited since"


class Rewrites:
    """How proofs last left each such path. It is part of the cache."""

    def __init__(self, project: Project) -> None:
        self._folder = project.cache_dir / "rewritten"

    def knows(self, name: str) -> bool:
        return bool(self._entry(name))

    def state(self, name: str, content: str) -> str:
        """`content` stands for what the path holds now."""
        entry = self._entry(name)
        return str(entry.get("token")) if entry.get("content") == content else _EDITED

    def note(self, name: str, before: object, after: object, content: str) -> str:
        """Notes one run's change, and gives the state. `before` and `after` are stamps."""
        entry = self._entry(name)
        continues = "token" in entry and entry.get("after") == before
        token = str(entry["token"]) if continues else uuid.uuid4().hex
        entry = {"token": token, "after": after, "content": content}
        write_atomically(self._folder / digest_of(name), json.dumps(entry).encode())
        return token

    def _entry(self, name: str) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self._folder / digest_of(name)).read_bytes()))
        return {}
