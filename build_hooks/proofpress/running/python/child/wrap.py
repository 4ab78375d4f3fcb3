"""Stand-ins for built-in functions."""

import io
import os
import sys
from collections.abc import Callable
from types import BuiltinFunctionType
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


def rebind_early_copies() -> None:
    """Gives the stand-ins to modules that took their own copy of a function before we came.

    A `.pth` file can import these. From Python 3.13, `Path.glob` lists through such a copy.
    """
    for name in ("glob", "pathlib", "pathlib._abc", "pathlib._local", "tokenize", "bz2", "tarfile"):
        if module := sys.modules.get(name):
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            for owner in (module, *(kind for kind in classes if kind.__module__ == name)):
                for key, value in list(vars(owner).items()):
                    if stand_in := _stand_in_for(getattr(value, "__func__", value)):
                        setattr(owner, key, stand_in)


def _stand_in_for(function: Any) -> Watched | None:
    if isinstance(function, BuiltinFunctionType):
        name = function.__name__.removeprefix("_path_")
        current = getattr(io if name == "open" else os, name, None) or getattr(os.path, name, None)
        innermost = current
        while isinstance(innermost, Watched):
            innermost = innermost.__wrapped__
        if innermost is function and isinstance(current, Watched):
            return current
    return None
