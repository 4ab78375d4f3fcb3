"""Tables in the config, as scripts."""

import pytest

from proofpress.errors import ProofpressError
from proofpress.project.config import load_project, locate
from proofpress.project.discovery import discover
from proofpress.project.outputs import Outputs
from proofpress.records.own_inputs import own_inputs
from sites import header


def project_with(folder, toml, files=None):
    for name, text in {"proofpress.toml": toml, "b/x.py": "print(1)\n", **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return load_project(locate(folder / "proofpress.toml"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "Add `script` or `command`"),
        ("script = 'b/x.py'\ncommand = 'x'", "both `script` and `command`"),
        ("scirpt = 'b/x.py'", "unknown key `scirpt`. Did you mean 'script'"),
        ("script = 'b/xx.py'", "no such file. Paths start at the project's root. Did you mean"),
        ("script = 'b/x.py --fast'", "Put arguments in `args`"),
        ("script = 'b'", "It is a folder"),
        ("script = 'notes.txt'", "nothing is known to run notes.txt"),
        ("script = 'bad.py'", "in bad.py, the header is never closed"),
        ("script = 'a.out'", "Run a compiled program with `command`"),
        ("command = ['a', 'b']", "It must be one string for the shell"),
        ("command = 'x'\nsource = ['gone.c']", "`source` names 'gone.c'"),
        ("command = 'x'\noutputs = [1]", "It must be a list of paths"),
        ("command = 'x'\noutputs = ['/out.json']", "by relative paths"),
        ("command = 'x'\noutputs = ['.']", "by relative paths"),
        ("command = 'x'\nargs = '--fast'", "It must be a list of strings"),
        ("command = 'x'\nrepeat = 2", "Add `timing = true`"),
        ("command = 'x'\nafter = ['god']", "Did you mean 'good'"),
    ],
)
def test_a_bad_table_fails_its_own_proof(tmp_path, keys, words):
    toml = f"[proofs.good]\ncommand = 'x'\n[proofs.bad]\n{keys}"
    files = {"notes.txt": "a", "bad.py": "# /// script\nprint(1)", "a.out": "\x7fELF\0"}
    scripts = discover(project_with(tmp_path, toml, files))
    assert scripts["bad"].error.startswith("proofpress.toml: [proofs.bad]: ")
    assert words in scripts["bad"].error
    assert not scripts["good"].error


def test_tables_of_several_files_merge_and_a_name_is_used_once(tmp_path):
    files = {
        "pyproject.toml": "[tool.proofpress.proofs]\nb.command = 'x'\ntwice.command = 'x'",
        "mkdocs.yml": "plugins:\n- proofpress: {proofs: {c: {command: x, source: }}}",
        "proofs/found.py": "",
    }
    toml = "\ufeff[proofs]\r\na.command = 'x'\r\ntwice.command = 'x'\r\nfound.command = 'x'"
    errors = {n: s.error for n, s in discover(project_with(tmp_path, toml, files)).items()}
    assert errors.pop("twice").startswith(
        "pyproject.toml: [tool.proofpress.proofs.twice]: proofpress.toml lists it too"
    )
    assert "proofs/found.py is a proof of the same name" in errors.pop("found")
    assert errors == {"a": "", "b": "", "c": ""}


@pytest.mark.parametrize(
    "toml", ["proofs = 'bench'", "[[proofs]]", "[proofs.'../x']", "[proofs.'a@b']"]
)
def test_what_is_no_table_of_names_is_refused(tmp_path, toml):
    with pytest.raises(ProofpressError, match=r"^proofpress\.toml: "):
        project_with(tmp_path, toml)


def test_a_header_counts_and_the_table_wins(tmp_path):
    source = header(timing=True, repeat=5, timeout=9, args=["a"]) + '"""Title."""\n'
    source = source.replace("# ///\n", "# env = {A = '1', B = '1'}\n# ///\n")
    toml = """
        [proofs]
        kept = {script = "h.py", args = ["b", 2], env = {B = "2"}}
        fewer = {script = "h.py", repeat = 2, title = "Mine"}
        untimed = {script = "h.py", timing = false}
    """
    scripts = discover(project_with(tmp_path, toml, {"h.py": source}))
    kept = scripts["kept"].settings
    assert (kept.args, kept.env, kept.timeout) == (("b", "2"), (("A", "1"), ("B", "2")), 9)
    assert [script.settings.repeat for script in scripts.values()] == [5, 2, 1]
    assert [script.title for script in scripts.values()] == ["Title.", "Mine", "Title."]


def test_lines_are_counted_through_all_sources(tmp_path):
    toml = "[proofs.p]\ncommand = 'make ${X} {n}'\ncwd = 'b'\nsource = ['./a.c', 'x.py']"
    script = discover(project_with(tmp_path, toml, {"a.c": "\ufeffone\r\ntwo\r\n"}))["p"]
    assert (script.shown, script.entry.command) == ("p", "make ${X} {n}")
    assert [(part.path, part.first_line) for part in script.parts] == [("a.c", 1), ("b/x.py", 4)]
    assert script.text.split("\n")[3] == "print(1)"
    assert list(own_inputs(script)) == ["file:../a.c", "file:../b/x.py", "definition:"]


@pytest.mark.parametrize(
    ("output", "held", "others"),
    [
        ("out.json", ["out.json", "b/out.json"], ["c/out.json", "out.jsonl"]),
        ("runs", ["runs", "runs/1/a.csv"], ["runs2"]),
        ("r/*.json", ["r/a.json"], ["r", "r/a.csv", "r/deep/a.json", "r/.a.json"]),
        ("r/**/m.csv", ["r/m.csv", "r/1/2/m.csv"], ["r/1/n.csv"]),
        ("a[1].csv", ["a[1].csv", "a1.csv"], ["a2.csv"]),
    ],
)
def test_what_an_output_names(tmp_path, output, held, others):
    outputs = Outputs(tmp_path, [("b", output)])
    assert [name for name in held + others if outputs.holds(tmp_path / name)] == held
