"""Citing the variants of a matrix, through real builds."""

TRAIN = """\
# /// script
# [tool.proofpress]
# args = ["{lr}", "{seed}"]
# matrix = {lr = [0.1, 1.0], seed = SEEDS}
# ///
import json, logging, sys

lr, seed = float(sys.argv[1]), int(sys.argv[2])
print("acc:", int(lr * 100) + 2 * seed)
logging.warning("loss=%d", seed + 1)
open("log.csv", "w").write(f"epoch,t\\n1,{seed}\\n2,{seed + 10}\\n")
json.dump({"size": seed + 5}, open(f"m{seed}.json", "w"))
"""


def test_one_more_seed_runs_one_more_job_for_each_rate(site):
    site.write("proofs/train.py", TRAIN.replace("SEEDS", "[0, 1]"))
    site.proof("count", "import sys; print('runs:', len(sys.stdin.readlines()))", after=["train"])
    site.page(
        """
        {% set t = proof("train") %}
        {{ proof("train", lr=1, seed=1)["acc"] }} {{ t["acc"][1] }} {{ proof(name="count")["runs"] }}
        {{ proof("train", lr=0.1)["acc"]|mean }} {{ proof("train", seed=[1]).stderr["loss"]|sum }}
        {{ t.rows("acc", "loss").group("lr")[1]["loss"] }}
        {{ t.rows(last=t.file("log.csv").where(epoch=2).column("t")).where(lr=1).column("last")|max }}
        {{ t.file("m{seed}.json").column("size")|max }}
        """
    )
    assert len(site.ran()) == 5
    assert site.values() == ["102", "12", "4", "11", "4", "1.5", "11", "6"]
    site.write("proofs/train.py", TRAIN.replace("SEEDS", "[0, 1, 2]"))
    assert set(site.ran()) == {"train@lr=0.1,seed=2", "train@lr=1.0,seed=2", "count"}
    assert site.values() == ["102", "12", "6", "12", "4", "2", "12", "7"]

    site.proof("one", "print('v: 1')")
    site.page(
        """
        {{ proof("train", sed=0)["acc"] }}
        {{ proof("train", lr=5)["acc"] }}
        {{ proof("one", lr=5)["v"] }}
        {{ proof("train").output() }}
        {{ proof("train").rows("ac") }}
        """
    )
    log = site.cli("check", fails=True)
    for words in (
        "index.md:1: `sed` is no key of the matrix of 'train'. Did you mean 'seed'?",
        "index.md:2: 'train' has no variant with lr = 5. Use one of 0.1, 1.0",
        "index.md:3: 'one' has no `matrix`",
        "index.md:4: `output` is for one variant of 'train'",
    ):
        assert words in log
    assert log.count("index.md:5") == 1
