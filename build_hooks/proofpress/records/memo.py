"""Keeps the results of slow, pure functions from one build to the next."""

import functools
import marshal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from proofpress.errors import ProofpressError
from proofpress.project.files import DIGEST_LENGTH, digest_of, write_atomically

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])


class Memo:
    def __init__(self) -> None:
        self._path: Path | None = None
        self._software = ""
        self._kept: dict[str, Any] = {}
        self._used: dict[str, Any] = {}

    def open(self, cache_dir: Path, software: str) -> None:
        """`software` stands for all the code behind the results. Those of any other are dropped."""
        self._used = {}
        if (self._path, self._software) != (cache_dir / "memo", software):
            self._path, self._software, self._kept = cache_dir / "memo", software, {}
            with suppress(OSError):
                content = self._path.read_bytes()
                seal, body = content[:DIGEST_LENGTH], content[DIGEST_LENGTH:]
                if seal == self._seal(body):
                    self._kept = marshal.loads(body)

    def save(self) -> None:
        if self._path and self._used.keys() - self._kept.keys():
            self._kept = dict(self._used)
            body = marshal.dumps(self._kept)
            with suppress(ProofpressError):  # only a speed-up
                write_atomically(self._path, self._seal(body) + body)

    def get(self, key: str, compute: Callable[[], T]) -> T:
        """The result must be something that `marshal` can write."""
        if key not in self._used:
            self._used[key] = self._kept[key] if key in self._kept else compute()
        return cast(T, self._used[key])

    def _seal(self, body: bytes) -> bytes:
        return digest_of(self._software.encode() + body).encode()


memo = Memo()


def remembered(function: Function) -> Function:
    """For a function of one string, or of bytes."""

    @functools.wraps(function)
    def remembering(argument: str | bytes) -> Any:
        return memo.get(f"{function.__name__} {digest_of(argument)}", lambda: function(argument))

    return cast(Function, remembering)
