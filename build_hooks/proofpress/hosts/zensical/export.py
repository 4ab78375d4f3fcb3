"""The proofs' pages and downloads, as files in the docs folder."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofpress.document.document import Edition
from proofpress.hosts.manifest import exported_files, write_exported
from proofpress.project import git
from proofpress.project.config import load_project, locate
from proofpress.project.files import digest_of, write_atomically
from proofpress.project.project import Project
from proofpress.records.masking import with_secrets_masked
from proofpress.records.result import Results
from proofpress.running.plan import Plan
from proofpress.writers.addresses import ASSETS

_PAGES = "export.json"  # in the cache


@dataclass(frozen=True)
class Export:
    """What Zensical's pages are rendered from."""

    project: Project
    results: Results
    proof_html: dict[str, str]  # by the path of the page's Markdown
    stamp: Path  # a file whose name changes with anything that the export depends on


def write_export(
    config_file: Path,
    edition: Edition,
    downloads: Mapping[str, bytes],
    proof_pages: Mapping[str, tuple[str, str]],
) -> Export:
    """`proof_pages` has each page's title and HTML, by the path of its Markdown."""
    project, docs = edition.project, edition.project.docs_dir
    assert docs
    results = {name: result for name, result in edition.results.items() if not result.is_dated}
    stamp = _stamp(config_file, docs, results, edition.past.refs)
    files = {**downloads, stamp: b"Written by `proofpress export`.\n"}
    for path, (title, _) in proof_pages.items():
        name = json.dumps(title.replace("<", "‹").replace(">", "›"))  # themes do not escape it
        files[path] = (
            f"---\ntitle: {name}\nrender_macros: false\nsearch:\n  exclude: true\n---\n".encode()
        )
    write_exported(docs, files)
    pages = {path: content for path, (_, content) in proof_pages.items()}
    write_atomically(project.cache_dir / _PAGES, json.dumps({stamp: pages}).encode())
    return Export(project, results, pages, docs / stamp)


def current_export(config_file: Path) -> Export | None:
    """The last export, if nothing has changed since."""
    project = load_project(locate(config_file))
    plan, docs = Plan(project), project.docs_dir
    assert docs
    results = with_secrets_masked(project, plan.survey())
    listed = exported_files(docs)
    stamp = _stamp(config_file, docs, results, None)
    if stamp not in listed:  # its pages may read git
        stamp = _stamp(config_file, docs, results, git.answers(project.root, "refs"))
    if not plan.problems and stamp in listed and all((docs / path).is_file() for path in listed):
        with suppress(OSError, ValueError, KeyError):
            pages = json.loads((project.cache_dir / _PAGES).read_bytes())[stamp]
            return Export(project, results, pages, docs / stamp)
    return None


def _stamp(config_file: Path, docs: Path, results: Results, refs: str | None) -> str:
    ours = {docs / path for path in exported_files(docs)}
    sources = [config_file, *sorted(set(docs.rglob("*.md")) - ours)]
    facts: list[object] = [
        (str(path.relative_to(path.anchor)), digest_of(path.read_bytes())) for path in sources
    ]
    facts.append(refs)
    for name, result in sorted(results.items()):
        records = [record for record in (result.record, *result.machines.values()) if record]
        facts += [name, result.script.digest, result.state, result.origin, result.outdated]
        facts += [
            (result.script.title, result.script.settings.matrix, result.script.entry),
            result.earlier,
            sorted(result.machines),
            [(r.date, r.digest, sorted(r.inputs.items())) for r in records],
        ]
    return f"{ASSETS}/export-{digest_of(repr(facts))[:12]}.txt"
