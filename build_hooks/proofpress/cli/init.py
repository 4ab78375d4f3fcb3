"""`proofpress init`: a starter site, or the missing pieces of an existing one."""

import os
import shlex
from pathlib import Path
from typing import Any

import click

from proofpress.cli import workflow
from proofpress.cli.site_files import SiteFiles
from proofpress.project import git
from proofpress.project.config import SITE_CONFIGS, toml_tables
from proofpress.project.files import write_atomically
from proofpress.project.options import DEFAULT_FOLDERS
from proofpress.project.site_config import SiteConfig

STARTER = Path(__file__).with_name("starter")
_EXAMPLE = "zlib_levels.py"


def start_site(folder: Path, github_pages: bool, github_diff: bool = False) -> None:
    existing = next((folder / name for name in SITE_CONFIGS if (folder / name).is_file()), None)
    config = existing or folder / "mkdocs.yml"
    changed = existing is None and _create(config, _starter("mkdocs.yml"))
    files = SiteFiles(config)
    folders = _our_folders(folder, files.site)
    changed |= _complete_config(files, github_pages)
    docs, proofs = folder / files.site.docs_dir, folder / folders["proofs_dir"]
    changed |= _add_content(docs, proofs, is_new=existing is None)
    if existing is None:
        _create(folder / ".gitignore", ".cache/\n.venv/\nsite/\n")
    wanted = {"pages.yml": github_pages, "diff.yml": github_diff}
    if workflows := [name for name in wanted if wanted[name]]:
        changed |= _add_workflows(workflows, config, folders["cache_dir"])
    if not changed:
        click.echo("Nothing was missing.")
    enter = f"cd {shlex.quote(str(folder))} && " if folder.resolve() != Path.cwd().resolve() else ""
    click.echo(f"\nPreview with: {enter}{workflow.host_of(config)} serve")


def _our_folders(folder: Path, site: SiteConfig) -> dict[str, str]:
    plugin = site.plugin("proofpress")
    given: dict[str, Any] = dict(plugin.options) if plugin else {}
    for table in toml_tables(folder).values():
        given |= table
    return {option: str(given.get(option) or name) for option, name in DEFAULT_FOLDERS.items()}


def _complete_config(files: SiteFiles, github_pages: bool) -> bool:
    done = []
    if file := files.add_plugin("proofpress"):
        done.append(f"added proofpress to the plugins in {file}")
    # Without its address, a site under /NAME/ has a broken 404 page and an empty sitemap.
    if github_pages and (file := files.add_setting("site_url", "!ENV SITE_URL")):
        done.append(f"added site_url to {file}, for the workflow to fill in")
    files.save()
    for line in done:
        click.echo(line)
    return bool(done)


def _add_content(docs: Path, proofs: Path, is_new: bool) -> bool:
    """The example is a page and its script together, and only for a site with no home page."""
    has_home = any((docs / name).exists() for name in ("index.md", "README.md"))
    if not has_home and (is_new or not any(docs.rglob("*.md"))):
        example = _create(proofs / _EXAMPLE, _starter(_EXAMPLE))
        return _create(docs / "index.md", _starter("index.md") if example else "# Home\n")
    if proofs.exists():
        return False
    proofs.mkdir(parents=True)
    click.echo(f"created {proofs}, for your scripts")
    return True


def _add_workflows(names: list[str], config: Path, cache_dir: str) -> bool:
    folder, changed = config.parent, False
    for name in names:
        text = workflow.fitted(_starter(name), config, cache_dir)
        changed |= _create(folder / workflow.FOLDER / name, text)
    changed |= _create(folder / "requirements.txt", workflow.requirements())
    click.echo(
        "The workflow installs requirements.txt: list proofpress and your scripts' packages there."
    )
    if (home := git.home_of(folder.resolve())) != folder.resolve():
        click.echo(
            "GitHub reads workflows only at the top of a repository. Move this one to "
            f"{os.path.relpath(home / workflow.FOLDER)}, and make its paths start there."
        )
    return changed


def _starter(name: str) -> str:
    return (STARTER / name).read_text(encoding="utf-8")


def _create(path: Path, content: str) -> bool:
    if path.exists() or path.is_symlink():
        return False
    write_atomically(path, content.encode())
    click.echo(f"created {path}")
    return True
