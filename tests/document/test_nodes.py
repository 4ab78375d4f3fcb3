"""A document is plain, frozen data."""

import dataclasses
import pickle

import pytest

from drafts import rendered
from proofpress.document import nodes

PAGE = """\
{{ figure_ref("s") }} {{ p["v"] * 2 }} {{ claim(p["v"] > 1, "more") }} {{ proof("gpu")["v"] }}
{{ p.link() }} {{ proof("gpu").output() }} {{ p.output() }} {{ p.source() }} {{ p.table("s") }}
{{ p.chart("s", x="n", y="t") }}"""


def test_every_macro_appends_a_frozen_node_that_holds_no_function():
    document, _ = rendered(PAGE, 'v: 2 ms\ns=[{"n": 1, "t": 5}]')
    assert [(type(node).__name__, node.line) for node in document.nodes] == [
        *(("FigureReference", 1), ("CitedValue", 1), ("Claim", 1), ("Blank", 1)),
        *(("ProofLink", 2), ("Missing", 2), ("Output", 2), ("Listing", 2), ("Table", 2)),
        ("Figure", 3),
    ]
    revived = pickle.loads(pickle.dumps(document))
    assert [value.text for value in revived.values] == ["4 ms", "1", "5", "5"]
    assert revived.nodes[0].text == "Figure 1"
    for node in document.nodes:
        assert isinstance(node, nodes.Node)
        with pytest.raises(dataclasses.FrozenInstanceError):
            node.text = ""
