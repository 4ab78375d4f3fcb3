"""What `proofpress run` offers to cite, and says of a failure."""

import re


def test_every_label_is_offered_or_the_cut_is_told(site):
    site.proof("p", "for i in range(500): print(f'case {i}: {i}')\nprint('.\\n' * 2000)")
    log = site.cli("run", "p")
    assert len(re.findall(r'p\["case \d+"\]', log)) == 500
    assert "from the first 2,000 of its" in log


def test_snippets_give_whole_values_and_survive_another_run(site):
    lines = "shape=(4, 5) stride=(5, 1), offset=0\\n{} loops, best of 5: 1.2 msec per loop"
    site.proof("p", f"print('{lines.format(200)}')")
    snippets = re.findall(r"\{%.*%\}|\{\{ p\[.*\}\}", site.cli("run", "p"))
    site.proof("p", f"print('{lines.format(500)}')")
    site.page("\n\n".join(snippets))
    site.build("--strict")
    assert site.values() == ["(4, 5)", "(5, 1)", "0", "1.2 msec"]


def test_a_file_that_hides_a_module_is_named(site):
    site.proof("a/random", "import random\nprint(random.randint(1, 1))")
    site.proof("b/p", "import yaml\nyaml.safe_load('1')")
    site.write("proofs/b/yaml.py", "")
    site.proof("c/p", "import statistics")
    site.write("proofs/c/fractions.py", "from statistics import mean")
    site.proof("d/p", "1 / 0")
    site.write("proofs/d/wave.py", "")
    errors = {e.split()[0]: e for e in site.cli("run", fails=True).split("\nError: ")[1:]}
    assert "proofs/a/random.py hides the standard module `random`" in errors["proofs/a/random.py"]
    assert "proofs/b/yaml.py hides the installed module `yaml`" in errors["proofs/b/p.py"]
    assert "proofs/c/fractions.py hides" in errors["proofs/c/p.py"]
    assert "hides" not in errors["proofs/d/p.py"]
