"""Finds a project's config files, and loads its options from them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofpress.errors import ProofpressError
from proofpress.project.options import make_project
from proofpress.project.project import Project

SITE_CONFIGS = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
OWN_CONFIG, PYPROJECT = "proofpress.toml", "pyproject.toml"


@dataclass(frozen=True)
class Location:
    """Where a project lies, and the config of its site if it has one."""

    root: Path
    site_config: Path | None


def locate(given: Path | None = None) -> Location:
    """The project of the given config file, or else the nearest one from this folder up."""
    if given:
        if not given.is_file():
            raise ProofpressError(f"there is no file {given}. Mend the name after -f.")
        file = given.resolve()
        return Location(
            file.parent, _site_config_in(file.parent) if file.suffix == ".toml" else file
        )
    here = Path.cwd()
    for folder in (here, *here.parents):
        if found := _site_config_in(folder):
            return Location(found.parent, found)
        if toml_tables(folder):
            return Location(folder, None)
    # Only here: a folder of that name further up may hold scripts that are not ours to run.
    if (here / "proofs").is_dir():
        return Location(here, None)
    raise ProofpressError(
        f"there is no mkdocs.yml or {OWN_CONFIG} here or above, and no proofs folder here. "
        "Name the config with -f, or start a site with `proofpress init`."
    )


def load_project(location: Location) -> Project:
    root, tables = location.root, toml_tables(location.root)
    if location.site_config is None:
        return make_project(root, tables, root / "docs", None)
    from proofpress.project.site_config import read_site_config, why_not_loaded  # slow to import

    site = read_site_config(location.site_config)
    plugin = site.plugin("proofpress")
    if plugin and plugin.enabled:
        tables = {location.site_config.name: plugin.options, **tables}
    elif not tables:
        raise ProofpressError(why_not_loaded(location.site_config, site))
    return make_project(root, tables, root / site.docs_dir, root / site.site_dir)


def site_config(location: Location) -> Path:
    """The site's config, for work that cannot be done without a site."""
    if location.site_config is None:
        raise ProofpressError(
            f"there is no mkdocs.yml in {location.root}. Start a site with `proofpress init`."
        )
    return location.site_config


def toml_tables(root: Path) -> dict[str, dict[str, Any]]:
    """The options in each of a project's TOML files that has a place for them, by its name."""
    tables = {}
    if (root / OWN_CONFIG).is_file():
        tables[OWN_CONFIG] = _parse(root / OWN_CONFIG)
        if "tool" in tables[OWN_CONFIG]:
            raise ProofpressError(
                f"{OWN_CONFIG}: options stand at the top of this file. Remove `[tool.proofpress]`."
            )
    # A pyproject.toml that does not name us is not ours to find fault with.
    if (root / PYPROJECT).is_file() and b"proofpress" in _read(root / PYPROJECT):
        tools = _parse(root / PYPROJECT).get("tool")
        if isinstance(tools, dict) and "proofpress" in tools:
            if not isinstance(tools["proofpress"], dict):
                raise ProofpressError(
                    f"{PYPROJECT}: `tool.proofpress` is not a table. Write `[tool.proofpress]`."
                )
            tables[PYPROJECT] = tools["proofpress"]
    return tables


def _site_config_in(folder: Path) -> Path | None:
    found = (folder / name for name in SITE_CONFIGS if (folder / name).is_file())
    return next((path.resolve() for path in found), None)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ProofpressError(
            f"{path.name}: cannot be read ({error.strerror}). Check its permissions."
        ) from None


def _parse(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_read(path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ProofpressError(f"{path.name}: it is not UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise ProofpressError(f"{path.name}: not valid TOML: {error}. Mend that line.") from None
