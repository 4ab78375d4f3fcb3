"""`proofpress export`: prepares a site for Zensical."""

import os
import shlex
from pathlib import Path

import click

from proofpress.cli import terminal
from proofpress.cli.config_file import ConfigFile
from proofpress.errors import ProofpressError
from proofpress.hosts.export import export
from proofpress.hosts.zensical.session import PLUGLET
from proofpress.project.config import Location, site_config


def export_site(location: Location) -> bool:
    config_path = site_config(location)
    _check_zensicals_own(config_path)
    config = ConfigFile(config_path)
    # MkDocs always has fenced code; Zensical loses it once any extension is listed.
    if config.add("markdown_extensions", "proofpress", ("fenced_code",)):
        click.echo(f"adding the Markdown extension proofpress to {config_path.name}")
    if config.add_macros_module(PLUGLET):
        click.echo(f"adding the macros module {PLUGLET} to {config_path.name}")
    config.save()
    exported = export(config_path, terminal.note)
    click.echo(f"Proofs exported: {len(exported.results)}. Next: {_build_command(config_path)}")
    return True


def _check_zensicals_own(config_path: Path) -> None:
    """Zensical prefers its own config. Without our entries there, it would publish raw tags."""
    own = config_path.with_name("zensical.toml")
    if own.is_file() and PLUGLET not in own.read_text(encoding="utf-8", errors="replace"):
        raise ProofpressError(
            f"{own.name}: Zensical reads this file instead of {config_path.name}, and it does not "
            "load proofpress, so macros would be published as text. Delete it, or add these lines "
            "with any other Markdown extensions that the site uses:\n\n"
            "[project.markdown_extensions.proofpress]\n"
            f'[project.plugins.macros]\nmodules = ["{PLUGLET}"]'
        )


def _build_command(config_path: Path) -> str:
    given = os.path.relpath(config_path)
    is_default = given in ("mkdocs.yml", "mkdocs.yaml")
    return "zensical build" if is_default else f"zensical build -f {shlex.quote(given)}"
