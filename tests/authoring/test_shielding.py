"""Jinja stays out of code and maths, unless a tag there uses a name that the page knows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment

from drafts import rendered
from proofpress.authoring.shielding import Shield
from proofpress.authoring.tags import calls_any, shielded_if_needed

SAMPLES = [
    "`${{ secrets.X }}`",
    "```\n{% if user %}{{ user }}{% endif %} {# no #} ${#a[@]}\n```",
    "> ~~~\n> {{ range .Items }}\n> ~~~",
    "text\n\n    {{ matrix.os }}",
    "$x^{{2}}$ and \\(y^{{3}}\\) and \\begin{align}{{4}}\\end{align}",
    "<code>{{ name }}</code>",
    "```\n{% for p in pages %}<li>{{ p.title }}</li>{% endfor %}\n```",
    "## Title {#id}",
]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_comes_out_as_it_went_in(sample):
    document, text = rendered(f"\n\n{sample}", "v: 1")
    assert (text, document.errors) == (f"\n\n{sample}", ())


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("`{{ p['v'] }}`", "`1`"),
        ("\n```\n{% for n in [p['v']] %}{{ n }}{% endfor %}\n```", "\n```\n1\n```"),
        ("$5 or {{ 1 + 1 }} for $6", "$5 or 2 for $6"),
        ("\n- item\n\n    {{ 1 + 1 }}", "\n- item\n\n    2"),
    ],
)
def test_a_live_tag_runs(source, text):
    assert rendered(source, "v: 1")[1] == text


@given(st.lists(st.sampled_from([*SAMPLES, "{{ a }}", "\n", "\n\n", "`", "$", "{%", "    "])))
def test_no_line_moves(pieces):
    source = "".join(pieces)
    assert Shield(Environment(), {"a"}).apply(source).count("\n") == source.count("\n")


def test_a_page_that_cites_nothing_is_touched_only_if_it_would_break():
    environment = Environment()
    assert shielded_if_needed("`{{ name }}`", environment, ()) == "`{{ name }}`"
    assert shielded_if_needed(SAMPLES[0], environment, ()) != SAMPLES[0]
    assert calls_any(["proof"], "{% set p = proof ('a') %}", environment)
    assert not calls_any(["proof"], "proof('a') {{ x.proof() }}", environment)


def test_with_no_macros_plugin_raw_in_code_is_a_sample_unless_it_guards_a_tag():
    def shown(source):
        return (
            Environment()
            .from_string(Shield(Environment(), {"p"}, alone=True).apply(source))
            .render()
        )

    assert shown("`{% raw %}{{ x }}{% endraw %}`") == "`{% raw %}{{ x }}{% endraw %}`"
    assert shown("`{% raw %}{{ p }}{% endraw %}`") == "`{{ p }}`"
