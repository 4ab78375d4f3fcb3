"""Stand-ins for built-in functions."""

import os
from collections.abc import Callable
from typing import Any


class Watched:
    """Calls `before`, then the original. Like a built-in, it does not bind as a method."""

    def __init__(self, original: Callable[..., Any], before: Callable[..., None]) -> None:
        self.__wrapped__ = original
        self._before = before
        for name in ("__name__", "__qualname__", "__doc__"):
            setattr(self, name, getattr(original, name))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self._before(*args, **kwargs)
        return self.__wrapped__(*args, **kwargs)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce__(self) -> str:
        return str(self.__wrapped__.__name__)  # pickled by name, as the original is


def watch(owner: Any, name: str, before: Callable[..., None]) -> None:
    replace(owner, name, Watched(getattr(owner, name), before))


def replace(owner: Any, name: str, stand_in: Watched) -> None:
    stand_in.__module__ = owner.__name__
    setattr(owner, name, stand_in)
    for abilities in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        if stand_in.__wrapped__ in abilities:
            abilities.add(stand_in)
