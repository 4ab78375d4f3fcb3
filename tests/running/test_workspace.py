"""The folders above `proofs/` look to a script as they do by hand."""


def test_a_search_from_above_finds_the_real_files(site):
    site.write("data/deep/a.csv", "")
    site.proof(
        "p",
        """
        import os, pathlib
        print([path.name for path in pathlib.Path(__file__).resolve().parents[1].rglob("*.csv")])
        print([name for _, _, names in os.walk("..") for name in names if name.endswith(".csv")])
        """,
    )
    site.cli("run")
    assert site.printed("p") == ["['a.csv']"] * 2


def test_a_new_file_above_belongs_to_the_record(site):
    site.proof(
        "p", "import os\nos.makedirs('../results')\nopen('../results/r.txt', 'w').write('r')"
    )
    site.proof("q", "import os\nprint(os.path.exists('../results'))", after=["p"])
    site.build("--strict")
    assert site.record("p").files == {"../results/r.txt": b"r"}
    assert site.printed("q") == ["False"]


def test_only_secrets_are_taken_for_secrets(site):
    site.env |= {"TOKENIZER": "gpt2-large", "SORT_KEY": "throughput", "HF_TOKEN": "hf_abcdefgh"}
    site.proof("p", "print('gpt2-large throughput hf_abcdefgh')")
    site.cli("run")
    assert site.printed("p") == ["gpt2-large throughput <secret>"]
