"""What the scrubber takes out of output, and what it leaves exactly as it was printed."""

import base64
import json
import os
import pickle
from urllib.parse import quote_plus
from xml.etree import ElementTree

import pytest

from proofpress.project.project import Project
from proofpress.project.secrets import Secrets
from proofpress.running.scrubber import Scrubber
from proofpress.running.workspace import Workspace

BODY = [
    "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC/BKcwggSj",
    "AgEAAoIBAQC7VJTUt9Us8cKj+MzEfYyjiWA4R4",
    "Qw==",
]
KEY = "\n".join(["-----BEGIN PRIVATE KEY-----", *BODY, "-----END PRIVATE KEY-----"])


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in list(os.environ):
        monkeypatch.delenv(name)
    (tmp_path / "site/proofs").mkdir(parents=True)
    return Project(tmp_path / "site", tmp_path / "site/proofs", tmp_path / "site/.cache")


def scrubber(project, dotenv="", code=""):
    (project.root / ".env").write_text(dotenv)
    return Scrubber(project, Workspace(project, project.root.parent / "scratch/1"), code)


@pytest.mark.parametrize(
    "dotenv", [None, f'DEPLOY="{KEY}"', f"DEPLOY={json.dumps(KEY)}", f"DEPLOY={KEY!r}"]
)
def test_a_key_of_several_lines_is_hidden_however_it_is_printed(project, monkeypatch, dotenv):
    if dotenv is None:
        monkeypatch.setenv("APP_PRIVATE_KEY", KEY + "\n")
    scrub = scrubber(project, dotenv or "")
    assert [scrub.text(line) for line in BODY] == ["<secret>"] * 3
    assert scrub.text(f"key: {KEY}") == "key: <secret>"
    assert scrub.text(repr({"key": KEY})) == "{'key': '<secret>'}"
    assert json.loads(scrub.text(json.dumps({"key": KEY}))) == {"key": "<secret>"}


@pytest.mark.parametrize(
    "spell", [str, repr, json.dumps, quote_plus, lambda s: base64.b64encode(s.encode()).decode()]
)
def test_a_password_is_hidden_in_each_spelling(project, monkeypatch, spell):
    monkeypatch.setenv("DB_PASSWORD", password := 'naïve\\pass "word"')
    assert scrubber(project).text(spell(password)).strip("'\"") == "<secret>"


@pytest.mark.parametrize(
    ("dotenv", "printed", "shown"),
    [
        ("export API_KEY=abc123def456 # mine", "key abc123def456.", "key <secret>."),
        ("URL=redis://:s3cr%40t-pw@h:1", "s3cr@t-pw redis://:s3cr%40t-pw@h", "<secret> redis://:<secret>@h"),
        ("URL=postgres://postgres:postgres@h", "postgres: 3 ms", "postgres: 3 ms"),
        ("", "postgres://postgres:postgres@h/d", "postgres://postgres:<secret>@h/d"),
        ("DSN=https://0a1b2c3d4e5f6a7b8c@h/1", "https://0a1b2c3d4e5f6a7b8c@h", "https://<secret>@h"),
        ("CONN=Server=h;Password=tr0ub4dor&;", "Server=h, tr0ub4dor", "Server=h, <secret>"),
        ("API=https://h/v1?n=5&token=abcd1234efgh", "abcd1234efgh", "<secret>"),
        ("""ACCOUNT='{"size": "large", "client_secret": "a1b2c3d4e5"}'""", "large a1b2c3d4e5", "large <secret>"),
        ("LLM=sk-proj-0123456789abcdefABCD", "sk-proj-0123456789abcdefABCD", "<secret>"),
        ("MAPS=x7Kq2LmZ9pTr4VwB8nYc3HdJ", "x7Kq2LmZ9pTr4VwB8nYc3HdJ", "<secret>"),
        ("DB_PASSWORD=1234", "n: 1234, {'DB_PASSWORD': '1234'}", "n: 1234, {'DB_PASSWORD': '<secret>'}"),
    ],
)  # fmt: skip
def test_secrets_in_a_dotenv_file(project, dotenv, printed, shown):
    assert scrubber(project, dotenv).text(printed) == shown


def test_settings_and_measurements_are_left_alone(project):
    settings = """
        BATCH=128
        MODEL=resnet50
        CHECKPOINT=meta-llama/Llama-3.1-8B-Instruct
        ARCHITECTURE=Wav2Vec2ForSequenceClassification
        WEIGHTS=Qwen3-235B-A22B-Q4_K_M
        REVISION=9fceb02d0ae598e95dc970b74767f19372d61af8
        MAX_TOKENS=10000000
        TOKEN_PRICE=0.00001234
        MAX_TOKEN=1_000_000
        PER_TOKEN=12.345 ms
        TOKEN_FILE=data/words.txt
        EOS_TOKEN=<|endoftext|>
        SORT_KEY=val_loss
        CACHE_KEY=v1-resnet50
        FIRST_PASS=forward_only
        SERVER=http://localhost:8080?owner=me@example.org
        SHOWN=postgres://me:***@localhost
    """
    assert scrubber(project, settings).text(settings) == settings
    assert not Secrets.known(project).found_in(settings.encode())


def test_a_url_that_the_script_spells_out_is_public(project):
    url = "https://user:example@host/"
    assert scrubber(project, code=f"print(urlsplit({url!r}))").text(url) == url


def test_a_password_that_is_also_the_scripts_label(project):
    printed = "benchmark: 3 ms, DB_PASSWORD=benchmark"
    scrub = scrubber(project, "DB_PASSWORD=benchmark", code="print('benchmark:', t, 'ms')")
    assert scrub.text(printed) == "benchmark: 3 ms, DB_PASSWORD=<secret>"
    assert "benchmark" not in scrubber(project, "DB_PASSWORD=benchmark").text(printed)


def test_saved_files_stay_valid(project):
    scrub = scrubber(project, "API_KEY=abc123def456")
    svg = scrub.file("a.svg", f"<svg>abc123def456 {project.proofs_dir}</svg>".encode())
    assert ElementTree.fromstring(svg).text == "<secret> proofs"
    assert pickle.loads(scrub.file("a.pkl", pickle.dumps(["abc123def456", 7]))) == ["*" * 12, 7]
    for encoding in ("latin-1", "utf-16"):
        saved = scrub.file("a.txt", "é abc123def456".encode(encoding))
        assert saved.decode(encoding) == "é ************"


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        (".env.local", True),
        ("prod.env", True),
        ("config/.env", True),
        ("proofs/deep/er/.env", True),
        ("../.env", True),
        (".env.example", False),
        (".env/pyvenv.cfg", False),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_where_secrets_are_sought(project, path, counts, encoding):
    (file := project.root / path).parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes("API_KEY=abc123def456\r\nN=1\r\n".encode(encoding))
    assert Secrets.known(project).found_in(b'{"key": "abc123def456"}') == counts


def test_no_secret_reaches_a_page_a_record_or_the_log(site):
    site.env |= {"APP_PRIVATE_KEY": KEY, "DATABASE_URL": "postgres://me:pw-of-the-db@h/d"}
    site.write(".env", "API_KEY=from-the-file-1\nBATCH=128\n")
    source = """
        import os, sys
        private = [os.environ["APP_PRIVATE_KEY"], os.environ["DATABASE_URL"], open("../.env").read()]
        for stream in (sys.stdout, sys.stderr, open("saved.txt", "w")):
            print(*private, private, sep="\\n", file=stream, flush=True)
        """
    site.proof("p", source)
    site.page("{{ proof('p').output() }}")
    site.cli("record", "--machine", "m")
    site.build("--strict")
    assert "BATCH=128" in site.printed("p")
    site.proof("p", source + "raise ValueError(private)")
    log = site.cli("run", fails=True)
    assert "ValueError: ['<secret>'" in log
    record = (site.root / "proofs/recorded/m/p.json").read_text()
    everything = log + record + site.html().text + site.html("proofs/p/index.html").text
    for private in (*BODY, "pw-of-the-db", "from-the-file-1"):
        assert private not in everything
