"""A matrix's variants: their names, their commands, and what comes after them."""

import shlex

import pytest

from proofpress.project.discovery import discover
from proofpress.project.options import make_project


def scripts(tmp_path, **proofs):
    return discover(
        make_project(tmp_path, {"proofpress.toml": {"proofs": proofs}}, tmp_path / "docs", None)
    )


def test_the_last_key_varies_fastest_and_names_do_not_depend_on_the_order(tmp_path):
    table = {
        "command": "run {seed} {lr} {{n}} ${HOME}",
        "matrix": {"seed": [1, 0], "lr": [1e-5, True]},
    }
    found = scripts(tmp_path, t=table)
    assert list(found) == [f"t@lr={lr},seed={seed}" for seed in (1, 0) for lr in ("1e-05", "true")]
    assert found["t@lr=true,seed=0"].entry.command == "run 0 true {n} ${HOME}"


def test_any_value_stays_one_word_and_gets_a_name_of_its_own(tmp_path):
    values = ["a b", "a_b", "A_B", "x; rm y", "it's", '"q"', "../up", "", "é" * 300, "a,k=b"]
    table = {"command": "run {v} '<{v}>' \"<{v}>\"", "matrix": {"v": values}}
    found = scripts(tmp_path, t=table)
    assert len({name.lower() for name in found}) == len(values)
    for value, (name, script) in zip(values, found.items(), strict=True):
        assert shlex.split(script.entry.command) == ["run", value, f"<{value}>", f"<{value}>"]
        assert name.isascii() and len(name) < 130 and "/" not in name


def test_a_variant_is_after_those_that_agree_with_it(tmp_path):
    found = scripts(
        tmp_path,
        train={"command": "t {lr} {seed}", "matrix": {"lr": [1, 2], "seed": [0, 1]}},
        score={"command": "s {lr}", "matrix": {"lr": [2]}, "after": ["train"]},
        plot={"command": "p", "after": ["train"]},
    )
    assert found["score@lr=2"].settings.after == ("train@lr=2,seed=0", "train@lr=2,seed=1")
    assert len(found["plot"].settings.after) == 4


@pytest.mark.parametrize(
    ("command", "matrix", "words"),
    [
        ("run {sed}", {"seed": [0]}, "`sed` is no key of its `matrix`. Did you mean 'seed'?"),
        ("run {a}", {"a": [1, "1"]}, "has 1 twice"),
        ("run {at}", {"at": [1]}, "`at` cannot be a key"),
        ("run {a}", {"a": []}, "a table of lists"),
        ("run {a}", {key: list(range(100)) for key in "abcdef"}, "the limit is 1,000"),
    ],
)
def test_a_bad_matrix_names_its_entry(tmp_path, command, matrix, words):
    error = scripts(tmp_path, train={"command": command, "matrix": matrix})["train"].error
    assert words in error and "train" in error and "proofpress.toml" in error
