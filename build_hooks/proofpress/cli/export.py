"""`proofpress export`: prepares a site for Zensical."""

import os
import shlex
from pathlib import Path

import click

from proofpress.cli import terminal
from proofpress.cli.site_files import SiteFiles
from proofpress.errors import ProofpressError
from proofpress.hosts.export import export
from proofpress.hosts.zensical.session import PLUGLET
from proofpress.project.config import Location, site_config
from proofpress.project.site_config import SiteConfig, read_site_config, why_not_loaded

# The options with which the macros plugin renders no page by itself, and loads no main.py.
_IDLE = f'{{render_by_default: false, module_name: "", modules: [{PLUGLET}]}}'


def export_site(location: Location) -> bool:
    config_path = site_config(location)
    _check_zensicals_own(config_path)
    _complete_config(config_path)
    exported = export(config_path, terminal.note)
    click.echo(f"Proofs exported: {len(exported.results)}. Next: {_build_command(config_path)}")
    return True


def _complete_config(config_path: Path) -> None:
    files = SiteFiles(config_path)
    _check_plugins(config_path, files.site)
    # MkDocs always has fenced code; Zensical loses it once any extension is listed.
    added = {
        "the Markdown extension proofpress": files.add_extension("proofpress", ("fenced_code",))
    }
    if files.site.plugin("macros"):
        added[f"the macros module {PLUGLET}"] = files.add_macros_module(PLUGLET)
    else:
        added["a macros entry that renders only citing pages"] = files.add_plugin("macros", _IDLE)
    files.save()
    for what, file in added.items():
        if file:
            click.echo(f"adding {what} to {file.name}")


def _check_plugins(config_path: Path, site: SiteConfig) -> None:
    ours, macros = site.plugin("proofpress"), site.plugin("macros")
    if not (ours and ours.enabled):
        raise ProofpressError(why_not_loaded(config_path, site))
    if macros and (macros.in_group or not macros.enabled):
        cause = (
            "stands in a `group`, which Zensical ignores" if macros.in_group else "is turned off"
        )
        raise ProofpressError(
            f"{config_path.name}: the macros plugin {cause}, so tags would be published as text. "
            "List it directly under `plugins`, turned on."
        )
    if not macros and site.plugin("table-reader"):
        raise ProofpressError(
            f"{config_path.name}: Zensical needs the macros plugin for proofs, and beside that, "
            "table-reader's tags work only on pages that macros renders. "
            "Add `macros` to `plugins`, before `table-reader`, and export again."
        )


def _check_zensicals_own(config_path: Path) -> None:
    """Zensical prefers its own config. Without our entries there, it would publish raw tags."""
    own = config_path.with_name("zensical.toml")
    if own.is_file() and PLUGLET not in own.read_text(encoding="utf-8", errors="replace"):
        has_macros = read_site_config(config_path).plugin("macros")
        idle = "" if has_macros else '\nrender_by_default = false\nmodule_name = ""'
        raise ProofpressError(
            f"{own.name}: Zensical reads this file instead of {config_path.name}, and it does not "
            "load proofpress, so macros would be published as text. Delete it, or add these lines "
            "with any other Markdown extensions that the site uses:\n\n"
            "[project.markdown_extensions.proofpress]\n"
            f'[project.plugins.macros]\nmodules = ["{PLUGLET}"]{idle}'
        )


def _build_command(config_path: Path) -> str:
    given = os.path.relpath(config_path)
    is_default = given in ("mkdocs.yml", "mkdocs.yaml")
    return "zensical build" if is_default else f"zensical build -f {shlex.quote(given)}"
