"""`proofpress init`: a starter site, or the missing pieces of an existing one."""

import json
import shlex
from importlib.metadata import distribution
from pathlib import Path

import click

from proofpress.cli.config_file import ConfigFile
from proofpress.project.config import SITE_CONFIGS
from proofpress.project.files import write_atomically

STARTER = Path(__file__).with_name("starter")


def start_site(folder: Path, github_pages: bool) -> None:
    existing = next((folder / name for name in SITE_CONFIGS if (folder / name).is_file()), None)
    changed = existing is None and _create(folder / "mkdocs.yml", _starter("mkdocs.yml"))
    config = ConfigFile(existing or folder / "mkdocs.yml")
    added = [name for name in ("macros", "proofpress") if config.add("plugins", name, ("search",))]
    config.save()
    if added:
        click.echo(f"added {' and '.join(added)} to the plugins in {existing}")

    docs = folder / config.get("docs_dir", "docs")
    proofs = folder / config.option("proofpress", "proofs_dir", "proofs")
    # The example is a page and its script together, and only for a site with no home page.
    has_home = any((docs / name).exists() for name in ("index.md", "README.md"))
    if not has_home and not (existing and any(docs.rglob("*.md"))):
        example = _create(proofs / "zlib_levels.py", _starter("zlib_levels.py"))
        changed |= _create(docs / "index.md", _starter("index.md") if example else "# Home\n")
    elif not proofs.exists():
        proofs.mkdir(parents=True)
        changed = True
        click.echo(f"created {proofs}, for your scripts")
    if existing is None:
        _create(folder / ".gitignore", ".cache/\n.venv/\nsite/\n")
    if github_pages:
        cache = config.option("proofpress", "cache_dir", ".cache/proofpress")
        workflow = _starter("pages.yml").replace(".cache/proofpress", cache)
        changed |= _create(folder / ".github/workflows/pages.yml", workflow)
        changed |= _create(folder / "requirements.txt", _requirements())
        click.echo(
            "The workflow installs requirements.txt: list proofpress and your scripts' packages there."
        )
    if not (changed or added):
        click.echo("Nothing was missing.")
    enter = f"cd {shlex.quote(str(folder))} && " if folder.resolve() != Path.cwd().resolve() else ""
    click.echo(f"\nPreview with: {enter}mkdocs serve")


def _starter(name: str) -> str:
    return (STARTER / name).read_text(encoding="utf-8")


def _create(path: Path, content: str) -> bool:
    if path.exists() or path.is_symlink():
        return False
    write_atomically(path, content.encode())
    click.echo(f"created {path}")
    return True


def _requirements() -> str:
    """Names the repository that this proofpress came from; its bare name could be anyone's."""
    origin = json.loads(distribution("proofpress").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if commit and url.startswith("https://") and "@" not in url:
        return f"proofpress @ git+{url}@{commit}\n"
    return "# Say where to install proofpress from: `proofpress @ git+URL`, or a wheel in this repository.\n"
