"""Saved files and logs of a found proof, through a real build."""

SCRIPT = """
    import json, logging, pathlib

    count = pathlib.Path(COUNT)
    nth = len(count.read_text()) if count.exists() else 0
    count.write_text("x" * (nth + 1))
    logging.basicConfig(level=logging.INFO)
    logging.info("acc: 0.9")
    rows = f"Résultats\\n\\nlr;seed;t\\n0,1;0;1,{nth}\\n0,1;1;3,{nth}\\n0,5;0;7,0\\n"
    pathlib.Path("runs.csv").write_bytes(rows.encode("utf-16"))
    pathlib.Path("out.json").write_text(json.dumps({"a": 1, "b": [{"c": 2.5}]}, indent=1))
"""
PAGE = """
    {% set p = proof("p") %}
    {{ p.stderr["acc"] }} {{ p.file("out.json").b[0].c.unit("s") }} {{ p.file("runs.csv")[2].t }}
    {{ p.file("runs.csv").group("lr")[0].t.spread }}
    {{ p.file("runs.csv").where(lr=0.1).column("t") | mean }}
"""


def test_values_link_to_their_lines_and_have_ranges(site, tmp_path):
    site.proof("p", SCRIPT.replace("COUNT", repr(str(tmp_path / "count"))), timing=True, repeat=2)
    site.page(PAGE)
    site.build("--strict")
    assert site.values()[:4] == ["0.9", "2.5 s", "7.0", "1.41"]
    page, proof = site.html(), site.html("proofs/p/index.html")
    links = [a["href"] for a in page.select("a.proof-value") if not a.find_parent("template")]
    lines = [proof.find(id=link.partition("#")[2]).text for link in links[1:3]]
    assert '"c": 2.5' in lines[0] and "0,5;0;7,0" in lines[1]
    card = next(it for it in page.select("template") if "mean(1." in it.decode_contents())
    assert "runs.csv" in card.decode_contents()
