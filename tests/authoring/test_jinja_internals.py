"""What we use of Jinja beyond its documented API still behaves as we think."""

from pathlib import Path

import pytest
from jinja2 import DictLoader, Environment, pass_context

from drafts import rendered
from proofpress.authoring import jinja_internals


def test_the_running_line_is_the_pages_own_even_inside_an_include():
    environment = Environment(loader=DictLoader({"part": "\n\n\n{{ line() }}"}))
    template = environment.from_string("{{ line() }}\n{% include 'part' %}")
    assert template.render(line=jinja_internals.running_line).split() == ["1", "2"]


def test_errors_are_offered_with_their_line_and_passed_on_with_no_frame_of_ours():
    environment, lines = Environment(), []

    def take_over(error):
        lines.append(jinja_internals.line_of(error))
        return len(lines) == 1

    jinja_internals.catch_errors(environment, take_over)
    assert environment.from_string("\n{{ 1 / n }}").render(n=0) == ""
    with pytest.raises(ZeroDivisionError) as raised:
        environment.from_string("{{ 1 / n }}").render(n=0)
    assert lines == [2, 1]
    assert not [frame for frame in raised.traceback if frame.path == Path(jinja_internals.__file__)]


def test_leading_arguments():
    environment = Environment()
    context = environment.from_string("").new_context()
    given = [
        jinja_internals.leading_arguments(function, context)
        for function in (
            len,
            pass_context(lambda: 0),
            *map(environment.filters.get, ("join", "first")),
        )
    ]
    assert given == [[], [context], [context.eval_ctx], [environment]]


def test_kinds_of_undefined_are_told_apart():
    document, _ = rendered("{{ a }}\n{{ {'key': 1}.kye }}\n{{ [] | first }}\n{{ 1 if false }}", "")
    assert [(note.line, note.message[:24]) for note in document.errors] == [
        (1, "the name 'a' is not defi"),
        (2, "'dict object' has no att"),
        (3, "No first item, sequence "),
    ]
    assert "Did you mean 'key'" in document.errors[1].message
