"""The filters `mean`, `median` and `stdev`, which Jinja lacks."""

from collections.abc import Callable, Iterable
from typing import Any

from proofpress.authoring import value_list
from proofpress.authoring.bound import Bound
from proofpress.authoring.list_filters import path_of
from proofpress.errors import ProofpressError
from proofpress.values.arithmetic import constant
from proofpress.values.data import plain_data
from proofpress.values.expressions import Constant, Expression
from proofpress.values.lists import Column, Items
from proofpress.values.statistics import FUNCTIONS, Statistic


def _statistic(function: str) -> Callable[..., Any]:
    def apply(given: Any, attribute: Any = None) -> Any:
        def of(whole: Expression) -> Expression:
            path = path_of(attribute)
            return Statistic(function, Column(whole, path) if path else whole)

        whole = given if isinstance(given, Bound) else value_list.whole_of(given)
        if whole is not None:
            return whole._combined(of, whole)
        if isinstance(given, str | dict) or not isinstance(given, Iterable):
            raise ProofpressError(f"`{function}` takes a list of numbers, not {given!r}.")
        items = [_picked(item, attribute) for item in given]
        if any(isinstance(item, Bound) for item in items):
            return apply(value_list.listed(items))
        typed = Items(tuple(Constant(constant(item)) for item in items))
        return plain_data(Statistic(function, typed).evaluate({}))

    return apply


def _picked(item: Any, attribute: Any) -> Any:
    for step in path_of(attribute):
        item = item[step]
    return item


STATISTICS = {function: _statistic(function) for function in FUNCTIONS}
