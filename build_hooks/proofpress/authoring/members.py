"""A JSON key comes before a value's member of the same name: `row.unit` is the row's unit."""

from collections.abc import Callable
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)

# The first release had these, so there a member comes first, and the key is `v["text"]`.
_BEFORE_KEYS = "about bare code data digits format items keys plain text to values".split()


def keys_come_first(owner: Class) -> Class:
    """For a class of values. A page that reaches a key with a dot outlives any new member."""
    for name, member in list(vars(owner).items()):
        if not name.startswith("_") and name not in _BEFORE_KEYS:
            setattr(owner, name, _Member(name, member))
    return owner


class _Member:
    """A method or property that gives way to a key. Called, it is the method all the same."""

    def __init__(self, name: str, member: Any) -> None:
        self._name, self._member = name, member

    def __get__(self, value: Any, owner: type | None = None) -> Any:
        if value is None:
            return self._member
        is_method = not isinstance(self._member, property)
        if value._is_blank() or value._has_key(self._name):
            part = value._another(value[self._name]._expression)
            part._when_called = self._member.__get__(value) if is_method else None
            return part
        own = self._member.__get__(value)
        return _Method(own, lambda: value._failed(self._advice())) if is_method else own

    def _advice(self) -> str:
        return f".{self._name} is no key here. As a method, it needs parentheses: .{self._name}(…)."


class _Method:
    """A bound method that is a mistake if it is put on the page."""

    def __init__(self, method: Callable[..., Any], report: Callable[[], object]) -> None:
        self._method, self._report = method, report

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._method(*args, **kwargs)

    def __str__(self) -> str:
        return str(self._report())
