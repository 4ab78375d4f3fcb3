"""Reads our part of a mkdocs.yml as MkDocs would, without MkDocs and without running anything."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from mergedeep import merge
from yaml_env_tag import construct_env_tag

from proofpress.errors import ProofpressError


@dataclass(frozen=True)
class Plugin:
    """An entry under `plugins`, or in Material's `group` there."""

    name: str
    options: dict[str, Any]
    enabled: bool
    in_group: bool


@dataclass(frozen=True)
class SiteConfig:
    """What commands need from a site's config."""

    plugins: tuple[Plugin, ...]
    docs_dir: str
    site_dir: str
    inherited: tuple[Path, ...]  # the files that `INHERIT` leads to, the nearest first
    site_url: str = ""
    repo_url: str = ""
    directory_urls: bool = True

    def plugin(self, name: str) -> Plugin | None:
        """A plugin's entry. Of several, it is the one that is turned on."""
        listed = [plugin for plugin in self.plugins if plugin.name == name]
        return max(listed, key=lambda plugin: plugin.enabled, default=None)


class _Loader(yaml.SafeLoader):
    """YAML with `!ENV`. Other tags, such as `!!python/name`, are other plugins' and read as null."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda loader, suffix, node: None)


def read_site_config(path: Path) -> SiteConfig:
    files = _with_inherited(path)
    settings = merge({}, *reversed(files.values()))
    return SiteConfig(
        tuple(_plugins(settings.get("plugins"))),
        str(settings.get("docs_dir") or "docs"),
        str(settings.get("site_dir") or "site"),
        tuple(files)[1:],
        str(settings.get("site_url") or ""),
        str(settings.get("repo_url") or ""),
        settings.get("use_directory_urls") is not False,
    )


def why_not_loaded(path: Path, site: SiteConfig) -> str:
    """The message for a site in which our plugin does not run."""
    plugin = site.plugin("proofpress")
    if plugin is None:
        return f"{path.name} does not list the plugin. Run `proofpress init` to add it."
    whose = "the `group` that holds it" if plugin.in_group else "its entry"
    return (
        f"{path.name} lists the plugin, but it is turned off. "
        f"Make `enabled` true in {whose}, or set the variable that `enabled` reads."
    )


def _with_inherited(path: Path) -> dict[Path, dict[str, Any]]:
    """The settings of a file, and of each that it inherits."""
    files = {path: _settings(path)}
    while "INHERIT" in files[path]:
        heir, path = path, (path.parent / str(files[path].pop("INHERIT"))).resolve()
        if path in files:
            raise ProofpressError(f"{heir.name}: `INHERIT` goes round in a cycle. Remove one link.")
        files[path] = _settings(path)
    return files


def _settings(path: Path) -> dict[str, Any]:
    try:
        settings = yaml.load(path.read_bytes(), _Loader) or {}
    except OSError as error:
        raise ProofpressError(
            f"{path}: cannot be read ({error.strerror}). Check its name and its permissions."
        ) from None
    except yaml.YAMLError as error:
        raise ProofpressError(f"{path.name}: not valid YAML. Mend it first.\n{error}") from None
    if not isinstance(settings, dict):
        raise ProofpressError(f"{path.name}: it holds no settings. Start it with `site_name: …`.")
    return settings


def _plugins(entries: Any, enabled: bool = True, in_group: bool = False) -> Iterator[Plugin]:
    for entry in entries if isinstance(entries, list) else [entries]:
        for listed, given in (entry if isinstance(entry, dict) else {str(entry): None}).items():
            name = str(listed).rpartition("/")[2]
            options = dict(given) if isinstance(given, dict) else {}
            is_on = bool(options.pop("enabled", name != "group")) and enabled
            if name == "group":
                yield from _plugins(options.get("plugins"), is_on, in_group=True)
            else:
                yield Plugin(name, options, is_on, in_group)
