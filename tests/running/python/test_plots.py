"""The matplotlib figures that we keep for the author."""

import re

import pytest

from sites import Site

LEAD = "import matplotlib.pyplot as plt\nimport numpy as np\n"
SCRIPTS = {
    "plain": "plt.plot([1, 2]); plt.show()",
    "legend": """
plt.plot([1, 2], label="a long name for a line")
plt.legend(loc="upper left", bbox_to_anchor=(1.02, 1))
plt.text(1e6, 1e6, "a stray")
plt.show()""",
    "states": """
figure, axes = plt.subplots(layout="constrained")
axes.set_title("first"); figure.show(); figure.show()
axes.set_title("second"); figure.show(); plt.show()""",
    "twins": """
plt.subplots(layout="constrained"); plt.plot([1, 2])
plt.savefig("a.pdf"); plt.savefig("a.svg", bbox_inches="tight"); plt.show()
plt.plot([2, 1]); plt.savefig("b", dpi=30); plt.savefig("b.pdf"); plt.show()
plt.plot([3, 1]); plt.gcf().show(); plt.savefig("c.svg"); plt.close()
plt.plot([4, 1]); plt.savefig("d.svg"); plt.title("changed"); plt.show()
plt.plot([5, 1]); plt.savefig("e.pdf"); plt.show()
for n in (6, 7):
    plt.plot([n, 1]); plt.savefig("overwritten.svg"); plt.show()""",
    "crowd": "plt.scatter(*np.random.default_rng(0).random((2, 50_000))); plt.title('sharp')",
    "heavy": "plt.plot(*np.random.default_rng(0).random((2, 25_000)), '.'); plt.savefig('h.svg')",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("plots") / "site")
    for name, source in SCRIPTS.items():
        site.proof(name, LEAD + source)
    site.proof("reader", "print(len(open('figure-1.svg').read()))", after=["twins"])
    site.page("""
        {{ proof('twins').figure('figure-1.svg') }} {{ figure_ref('figure-1') }}

        {{ proof('twins').figure('figure-2.svg') }}

        {{ proof('states').figure() }}
    """)
    return site, site.build("--strict")


pytestmark = pytest.mark.builds


def size(svg):
    return [float(side) for side in re.search(rb'viewBox="0 0 (\S+) (\S+)"', svg).groups()]


@pytest.mark.slow
def test_a_figure_grows_only_for_what_sticks_out(built):
    site, _ = built
    assert size(site.record("plain").files["figure-1.svg"]) == [460.8, 345.6]
    svg = site.record("legend").files["figure-1.svg"]
    frame = re.search(rb'id="legend_1">.*? d="(.*?)"', svg, re.DOTALL)[1]
    right_edge = max(map(float, re.findall(rb"[\d.]+", frame)[::2]))
    assert 460.8 < right_edge < size(svg)[0] < right_edge + 20


@pytest.mark.slow
def test_each_shown_state_is_kept_and_the_last_has_the_plain_name(built):
    files = built[0].record("states").files
    assert list(files) == ["figure-1-state-1.svg", "figure-1.svg"]
    assert b"<!-- first -->" in files["figure-1-state-1.svg"]
    assert b"<!-- second -->" in files["figure-1.svg"]


def test_a_saved_figure_is_not_kept_twice_and_its_name_still_works(built):
    site, _ = built
    record = site.record("twins")
    assert record.aliases == {
        "figure-1.svg": "a.svg",
        "figure-2.svg": "b.png",
        "figure-3.svg": "c.svg",
        "figure-7.svg": "overwritten.svg",
    }
    kept = [name for name in record.files if name.startswith("figure")]
    assert kept == ["figure-4.svg", "figure-5.svg", "figure-6.svg"]
    page = site.html()
    assert page.select("#figure-1 svg")
    assert site.target("index.html", page.select_one("#figure-2 img")["src"]).name == "b.png"
    assert page.select_one(".proof-ref").text == "Figure 1"
    assert site.printed("reader") == [str(len(record.files["a.svg"].decode()))]


@pytest.mark.slow
def test_a_crowd_is_made_light_if_we_save_it_and_remarked_on_if_the_script_does(built):
    site, log = built
    svg = site.record("crowd").files["figure-1.svg"]
    assert len(svg) < 1_000_000
    assert b"<image" in svg
    assert b"<!-- sharp -->" in svg
    assert re.findall(r"proofs/(\w+).py saved .* an SVG of .*rasterized=True", log) == ["heavy"]
