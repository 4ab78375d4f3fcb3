"""Runs a page's Jinja in the host's environment, with every mistake reported by line."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from jinja2 import (
    Environment,
    Template,
    TemplateError,
    TemplateSyntaxError,
    Undefined,
)
from jinja2.ext import Extension

from proofpress.errors import ProofpressError, suggest
from proofpress.pages.compiler import ConditionCompiler, Conditions
from proofpress.pages.filters import filters_for, tests_for
from proofpress.pages.page import Page
from proofpress.pages.shielding import Shield
from proofpress.pages.value import UnknownError
from proofpress.project.files import digest_of
from proofpress.records.memo import memo

_INCLUDED = re.compile(r"""\b(?:include|import|from|extends)\s+["']([^"']+)["']""")


def calls_any(
    names: Collection[str], source: str, environment: Environment, depth: int = 4
) -> bool:
    """Whether a tag in the source, or in a template that it includes, calls one of these macros."""
    starts = f"{re.escape(environment.variable_start_string)}|{re.escape(environment.block_start_string)}"
    ends = f"{re.escape(environment.variable_end_string)}|{re.escape(environment.block_end_string)}"
    tags = "\n".join(re.findall(rf"(?:{starts}).*?(?:{ends}|\Z)", source, re.DOTALL))
    if names and re.search(rf"(?<![\w.])(?:{'|'.join(names)})\s*\(", tags):
        return True
    for name in _INCLUDED.findall(tags) if depth and environment.loader else []:
        with suppress(TemplateError):
            assert environment.loader
            included = environment.loader.get_source(environment, name)[0]
            if calls_any(names, included, environment, depth - 1):
                return True
    return False


def rescued(source: str, environment: Environment, known: Collection[str]) -> str:
    """A page that cites nothing is left to the host, unless its code samples would break it."""
    starts = (
        environment.variable_start_string,
        environment.block_start_string,
        environment.comment_start_string,
    )
    if not any(start in source for start in starts):
        return source
    shield = Shield(environment, known, force_plain=False)
    shielded = shield.apply(source)
    if shielded == source:
        return source
    try:
        environment.parse(source)
    except TemplateSyntaxError:
        return shielded
    # `${{ secrets.X }}` raises, and `x^{{2}}` loses its braces.
    harmful = any(re.match(r"\W+(?:\w+[.(\[]|\d+\W*$)", text) for text in shield.left_alone)
    return shielded if harmful else source


def render(page: Page, source: str, host: Environment, variables: Mapping[str, Any]) -> str:
    shield = Shield(host, {*host.globals, *variables})
    environment = _environment(page, host, shield)
    try:
        shielded = shield.apply(source)
        syntax = [value for name, value in vars(host).items() if name.endswith("_string")]
        key = digest_of(repr((shielded, syntax, sorted(host.extensions), sorted(host.filters))))
        code = memo.get(key, lambda: environment.compile(shielded))
        return Template.from_code(environment, code, environment.make_globals(None)).render(
            variables
        )
    except TemplateSyntaxError as error:
        where = f"in {error.name}, line {error.lineno}: " if error.name else ""
        page.report(
            f"{where}{str(error.message).rstrip('.')}. Mend the tag, or put it between "
            "{% raw %} and {% endraw %} if it is meant as text.",
            None if error.name else error.lineno,
        )
    except Exception as error:
        if isinstance(error, UnknownError) and error.value._expression is None:
            return ""  # it follows from a mistake that is already reported
        cause = (
            str(error) if isinstance(error, ProofpressError) else f"{type(error).__name__}: {error}"
        )
        page.report(cause, _line_of(error))
    return ""


def _line_of(error: BaseException) -> int | None:
    line, traceback = None, error.__traceback__
    while traceback is not None:
        if traceback.tb_frame.f_code.co_filename == "<template>":
            line = traceback.tb_lineno
        traceback = traceback.tb_next
    return line


def _environment(page: Page, host: Environment, shield: Shield) -> Environment:
    class ShieldIncludes(Extension):
        def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
            return shield.apply(source) if name else source

    environment = host.overlay(undefined=_undefined(page, shield), extensions=[ShieldIncludes])
    environment.code_generator_class = ConditionCompiler
    environment.conditions = Conditions  # type: ignore[attr-defined]
    environment.filters = filters_for(page, host.filters)
    environment.tests = tests_for(host.tests)
    return environment


def _undefined(page: Page, shield: Shield) -> type[Undefined]:
    def reported(missing: Any, *args: Any, **kwargs: Any) -> Any:
        name = missing._undefined_name
        if missing._undefined_message.endswith("is undefined") and name:
            known = sorted(known for known in shield.known if not known.startswith("_"))
            return page.failed(f"the name {name!r} is not defined. {suggest(name, known, 'names')}")
        owner = missing._undefined_obj
        keys = f" {suggest(str(name), map(str, owner), 'keys')}" if isinstance(owner, dict) else ""
        return page.failed(f"{missing._undefined_message.rstrip('.')}.{keys}")

    def attribute(missing: Any, name: str) -> Any:
        if name.startswith(("__", "jinja_")):
            raise AttributeError(name)
        return reported(missing)

    def text(missing: Any) -> str:
        # `{{ "x" if false }}` gives an undefined that means nothing at all.
        return (
            "" if "inline if-expression" in missing._undefined_message else str(reported(missing))
        )

    operators = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]
    methods = [*operators, *(f"r{name}" for name in operators)]
    methods += ["pos", "neg", "call", "getitem", "lt", "le", "gt", "ge", "eq", "ne"]
    members = {
        **dict.fromkeys((f"__{name}__" for name in methods), reported),
        "__getattr__": attribute,
        "__str__": text,
        "__iter__": lambda missing: iter(reported(missing)),
        "__hash__": Undefined.__hash__,
    }
    return type("Reported", (Undefined,), members)
