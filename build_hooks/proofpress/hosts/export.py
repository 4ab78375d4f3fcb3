"""Writes the proofs' pages and downloads into the docs folder, for a host without plugins."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofpress.hosts.exported import exported_files, write_exported
from proofpress.hosts.loading import build_unseen
from proofpress.project.config import load_project, locate
from proofpress.project.files import digest_of, write_atomically
from proofpress.project.project import Project
from proofpress.records.result import Results
from proofpress.running.plan import Plan


@dataclass(frozen=True)
class Export:
    project: Project
    results: Results
    proof_html: dict[str, str]  # by the path of the page's Markdown
    stamp: Path  # a file whose name changes with anything that the export depends on


def export(config_file: Path, progress: Callable[[str], None]) -> Export:
    config, build = build_unseen(config_file, progress)
    site, docs = build.site, Path(config.docs_dir)
    stamp = _stamp(config_file, docs, site.results)
    files = {**site.downloads.files, stamp: b"Written by `proofpress export`.\n"}
    for path, (title, _) in build.proof_html.items():
        name = json.dumps(title.replace("<", "‹").replace(">", "›"))  # themes do not escape it
        files[path] = (
            f"---\ntitle: {name}\nrender_macros: false\nsearch:\n  exclude: true\n---\n".encode()
        )
    write_exported(docs, files)
    pages = {path: content for path, (_, content) in build.proof_html.items()}
    write_atomically(site.project.cache_dir / "export.json", json.dumps({stamp: pages}).encode())
    return Export(site.project, site.results, pages, docs / stamp)


def current_export(config_file: Path, progress: Callable[[str], None]) -> Export:
    """The last export if nothing has changed since, or else a new one."""
    project = load_project(locate(config_file))
    docs = project.docs_dir
    assert docs
    plan = Plan(project)
    results = plan.survey()
    stamp = _stamp(config_file, docs, results)
    listed = exported_files(docs)
    if not plan.problems and stamp in listed and all((docs / path).is_file() for path in listed):
        with suppress(OSError, ValueError, KeyError):
            pages = json.loads((project.cache_dir / "export.json").read_bytes())[stamp]
            return Export(project, results, pages, docs / stamp)
    return export(config_file, progress)


def _stamp(config_file: Path, docs: Path, results: Results) -> str:
    ours = {docs / path for path in exported_files(docs)}
    sources = [config_file, *sorted(set(docs.rglob("*.md")) - ours)]
    facts: list[object] = [
        (str(path.relative_to(path.anchor)), digest_of(path.read_bytes())) for path in sources
    ]
    for name, result in sorted(results.items()):
        records = [record for record in (result.record, *result.machines.values()) if record]
        facts += [name, result.script.digest, result.state, result.origin, result.outdated]
        facts += [
            sorted(result.machines),
            [(r.date, r.digest, sorted(r.inputs.items())) for r in records],
        ]
    return f"assets/proofpress/export-{digest_of(repr(facts))[:12]}.txt"
