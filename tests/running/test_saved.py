"""Which of the files that a run saves belong to its record."""

import sys


def test_other_tools_litter_is_not_published(site):
    site.write("proofs/_tests/test_it.py", "def test_it(): pass")
    site.proof(
        "p",
        f"""
        import os, subprocess
        subprocess.run([{sys.executable!r}, "-m", "pytest", "-q", "_tests"], check=True)
        for folder in (".hypothesis", "../.mypy_cache", "target", "kept"):
            os.mkdir(folder)
            open(folder + "/f", "w").close()
        open("target/CACHEDIR.TAG", "w").close()
        """,
    )
    site.build("--strict")
    assert list(site.record("p").files) == ["kept/f"]
    assert b"pytest_cache" not in site.published()


def test_a_large_checkpoint_is_left_out_and_the_numbers_are_kept(site):
    site.proof(
        "train",
        "open('model.pt', 'wb').truncate(120_000_000)\nopen('log.txt', 'w').write('a')\nprint('v: 3')",
    )
    site.proof("draw", "print(input(), open('log.txt').read())", after=["train"])
    site.page("{{ proof('train')['v'] }}")
    assert "proofs/train.py saved model.pt (120 MB)" in site.build("--strict")
    assert site.values() == ["3"]
    assert site.record("train").files == {"log.txt": b"a"}
    assert site.printed("draw") == ["v: 3 a"]

    site.proof("loads", "open('model.pt', 'rb')", after=["train"])
    site.proof("shrugs", "import os\nos.system('cat model.pt')", after=["train"])
    log = site.build(fails=True)
    assert "running train" not in log
    for name in ("loads", "shrugs") if sys.platform == "linux" else ("loads",):
        assert f"proofs/{name}.py needs model.pt (120 MB) from 'train'" in log
