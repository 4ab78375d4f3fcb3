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
logging.warning("seed=%d lr=%s", seed, lr / 2)
json.dump({"size": seed + 5, "seed": seed, "lr": lr / 4}, open(f"m{seed}.json", "w"))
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

    site.page(
        """
        {% set t = proof("train", lr=1) %}
        {% for row in (t.file("m{seed}.json")[0], t.rows("seed", "lr")[0]) %}
        {{ row["own_lr"] }} {{ row["own_lr"] / row["lr"] }} {{ row|length }}
        {% endfor %}
        """
    )
    assert not site.ran()
    assert site.values() == ["0.25", "0.25", "4", "0.5", "0.5", "3"]

    site.proof("one", "print('v: 1')")
    site.write(
        "proofs/diverges.py",
        '# /// script\n# [tool.proofpress]\n# args = ["{v}"]\n# matrix = {v = ["1", "nan"]}\n# ///\n'
        "import sys; print('loss:', sys.argv[1])",
    )
    site.page(
        """
        {{ proof("train", sed=0)["acc"] }}
        {{ proof("train", lr=5)["acc"] }}
        {{ proof("one", lr=5)["v"] }}
        {{ proof("train").output() }}
        {{ proof("train").rows("ac") }}
        {{ proof("train")["acc"] > 5 }}
        {{ proof("train").stderr.all("loss") }}
        {{ proof("train").file("log.csv").column("x") }}
        {{ proof("diverges")["loss"]|mean }}
        """
    )
    log = site.cli("check", fails=True)
    for words in (
        "index.md:1: `sed` is no key of the matrix of 'train'. Did you mean 'seed'?",
        "index.md:2: 'train' has no variant with lr = 5. Use one of 0.1, 1.0",
        "index.md:3: 'one' has no `matrix`",
        "index.md:4: `output` is for one variant of 'train'",
        "index.md:6: a list cannot be compared",
        "index.md:7: `stderr.all` is for one variant",
        "(lr=0.1,seed=1) and 4 more: the rows have no column 'x'",
        "index.md:9: proofs/diverges.py (v=nan): 'loss' is nan",
    ):
        assert words in log
    assert log.count("index.md:5") == 1
