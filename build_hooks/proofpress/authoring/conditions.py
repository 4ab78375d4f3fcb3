"""Rewrites a page's conditions so that they keep their meaning.

Python would reduce `a > b and c > d` to its last part, and a claim would show half of it. It
would also take the `else` of a test on a value that was never measured.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from jinja2 import Undefined, nodes, pass_context
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from proofpress.authoring.value import UnknownError, Value

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "gt": operator.gt,
    "gteq": operator.ge,
    "lt": operator.lt,
    "lteq": operator.le,
}


class Conditions:
    """What a rewritten template calls, as `environment.conditions`.

    A template has no variables of its own inside an expression. So one call sets a value aside
    here, and the very next call takes it back. With `whole`, a condition stays an expression.
    """

    def __init__(self, nothing: Undefined) -> None:
        self._nothing = nothing
        self._aside: Any = None
        self._last_operand: Any = None

    def aside(self) -> Any:
        return self._aside

    def nothing(self) -> Undefined:
        """What `"x" if false` gives."""
        return self._nothing

    def holds(self, test: Any) -> bool:
        self._aside = _verdict(test)
        return self._aside is True

    def was_unknown(self) -> bool:
        return isinstance(self._aside, Value)

    def goes_on(self, word: str, whole: bool, left: Any) -> bool:
        """Whether the right side of an `and` or an `or` is needed."""
        verdict = (word == "and") if whole and _is_condition(left) else _verdict(left)
        self._aside = verdict if isinstance(verdict, Value) else left
        return verdict is (word == "and")

    def join(self, word: str, whole: bool, left: Any, right: Any) -> Any:
        return left._joined(word, right) if whole and _is_condition(left) else right

    def negate(self, whole: bool, operand: Any) -> Any:
        if whole and _is_condition(operand):
            return operand._negated()
        verdict = _verdict(operand)
        return verdict if isinstance(verdict, Value) else not verdict

    def compare(self, name: str, whole: bool, left: Any, right: Any) -> Any:
        if name in _COMPARISONS:
            result = _COMPARISONS[name](left, right)
        else:
            inside = _inside(whole, left, right)
            result = inside if name == "in" else self.negate(whole, inside)
        self._last_operand = right
        return result

    def last_operand(self) -> Any:
        """The `b` of `a < b < c`."""
        return self._last_operand

    @pass_context
    def attempt(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """A call inside a test. One that needs a blank value gives that value."""
        try:
            return context.call(function, *args, **kwargs)
        except UnknownError as unknown:
            return unknown.value


def _is_condition(operand: Any) -> bool:
    return isinstance(operand, Value) and operand._is_condition()


def _verdict(test: Any) -> bool | Value:
    """True, false, or the blank value that leaves it open."""
    try:
        return bool(test)
    except UnknownError as unknown:
        return unknown.value


def _inside(whole: bool, item: Any, collection: Any) -> Any:
    value = next((side for side in (item, collection) if isinstance(side, Value)), None)
    if whole and value is not None:
        return value._membership(item, collection)
    try:
        return item in collection
    except UnknownError as unknown:
        return unknown.value


def _call(method: str, *arguments: nodes.Expr | str | bool) -> nodes.Call:
    function = nodes.Getattr(nodes.EnvironmentAttribute("conditions"), method, "load")
    given = [it if isinstance(it, nodes.Expr) else nodes.Const(it) for it in arguments]
    return nodes.Call(function, given, [], None, None)


class ConditionRewriter(NodeTransformer):
    """Sends a template's conditions through `Conditions`.

    They stay whole only in `set` and in a claim's arguments: an `if` still stops at its first
    false part.
    """

    def __init__(self) -> None:
        self._whole = False
        self._testing = False

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        return super().visit(node).set_lineno(node.lineno)

    def visit_Assign(self, node: nodes.Assign) -> nodes.Node:
        with self._mode(whole=True, testing=False):
            return self.generic_visit(node)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        is_claim = isinstance(node.node, nodes.Name) and node.node.name == "claim"
        with self._mode(self._whole or is_claim, self._testing):
            self.generic_visit(node)
        if self._testing:
            node.node, node.args = _call("attempt").node, [node.node, *node.args]
        return node

    def visit_If(self, node: nodes.If) -> nodes.Node:
        """Where a test cannot be made, the page says so, and takes no branch."""
        branches = []
        for branch in (node, *node.elif_):
            branches += [
                nodes.If(self._test(branch.test), self._body(branch.body), [], []),
                nodes.If(_call("was_unknown"), [nodes.Output([_call("aside")])], [], []),
            ]
            for made in branches[-2:]:
                made.set_lineno(branch.lineno)
        first, *others = branches
        first.elif_, first.else_ = others, self._body(node.else_)
        return first

    def visit_CondExpr(self, node: nodes.CondExpr) -> nodes.Node:
        test = self._test(node.test)
        with self._mode(whole=False, testing=self._testing):
            chosen = self.visit(node.expr1)
            otherwise = self.visit(node.expr2) if node.expr2 else _call("nothing")
        unless = nodes.CondExpr(_call("was_unknown"), _call("aside"), otherwise)
        return nodes.CondExpr(test, chosen, unless)

    def visit_And(self, node: nodes.And) -> nodes.Node:
        return self._joined("and", self.visit(node.left), self.visit(node.right))

    def visit_Or(self, node: nodes.Or) -> nodes.Node:
        return self._joined("or", self.visit(node.left), self.visit(node.right))

    def visit_Not(self, node: nodes.Not) -> nodes.Node:
        return _call("negate", self._whole, self.visit(node.node))

    def visit_Compare(self, node: nodes.Compare) -> nodes.Node:
        first, *others = node.ops
        chain: nodes.Expr = _call(
            "compare", first.op, self._whole, self.visit(node.expr), self.visit(first.expr)
        )
        for operand in others:
            sides = _call("last_operand"), self.visit(operand.expr)
            chain = self._joined("and", chain, _call("compare", operand.op, self._whole, *sides))
        return chain

    def _joined(self, word: str, left: nodes.Expr, right: nodes.Expr) -> nodes.Expr:
        both = _call("join", word, self._whole, _call("aside"), right)
        return nodes.CondExpr(_call("goes_on", word, self._whole, left), both, _call("aside"))

    def _test(self, test: nodes.Node) -> nodes.Expr:
        with self._mode(whole=False, testing=True):
            return _call("holds", self.visit(test))

    def _body(self, statements: list[nodes.Node]) -> list[nodes.Node]:
        return [self.visit(statement) for statement in statements]

    @contextmanager
    def _mode(self, whole: bool, testing: bool) -> Iterator[None]:
        before = self._whole, self._testing
        self._whole, self._testing = whole, testing
        yield
        self._whole, self._testing = before
