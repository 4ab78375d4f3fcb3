"""Strings that came from a script."""

from collections.abc import Callable
from typing import Any

from proofpress.document.placeholders import literal


class Printed(str):
    """A string from a script. It acts as any other, and stays text when put on a page."""

    def __str__(self) -> str:
        return literal(str.__str__(self))

    def __radd__(self, other: str) -> str:
        return other + str(self)


def _staying_printed(name: str) -> Callable[..., Any]:
    def method(self: Printed, *args: Any, **kwargs: Any) -> Any:
        result = getattr(str, name)(self, *args, **kwargs)
        return Printed(result) if isinstance(result, str) else type(result)(map(Printed, result))

    return method


for _name in (
    "__add__ __getitem__ capitalize center ljust lower lstrip partition removeprefix "
    "removesuffix replace rjust rpartition rsplit rstrip split splitlines strip title upper"
).split():
    setattr(Printed, _name, _staying_printed(_name))
