"""`proofpress export`: prepares a site for Zensical."""

import click

from proofpress.cli import terminal
from proofpress.cli.config_file import ConfigFile
from proofpress.hosts.export import export
from proofpress.hosts.zensical.session import PLUGLET
from proofpress.project.config import Location, site_config


def export_site(location: Location) -> bool:
    config_path = site_config(location)
    config = ConfigFile(config_path)
    # MkDocs always has fenced code; Zensical loses it once any extension is listed.
    if config.add("markdown_extensions", "proofpress", ("fenced_code",)):
        click.echo(f"adding the Markdown extension proofpress to {config_path.name}")
    if config.add_macros_module(PLUGLET):
        click.echo(f"adding the macros module {PLUGLET} to {config_path.name}")
    config.save()
    exported = export(config_path, terminal.note)
    click.echo(f"Proofs exported: {len(exported.results)}. Next: zensical build")
    return True
