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
class SiteConfig:
    """What commands need from a site's config."""

    options: dict[str, Any] | None  # None where the plugin is not listed, or is turned off
    docs_dir: str
    site_dir: str


class _Loader(yaml.SafeLoader):
    """YAML with `!ENV`. Other tags, such as `!!python/name`, are other plugins' and read as null."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda loader, suffix, node: None)


def read_site_config(path: Path) -> SiteConfig:
    settings = _with_inherited(path, ())
    ours = (options for name, options in _plugins(settings.get("plugins")) if name == "proofpress")
    return SiteConfig(
        next(ours, None),
        str(settings.get("docs_dir") or "docs"),
        str(settings.get("site_dir") or "site"),
    )


def _with_inherited(path: Path, heirs: tuple[Path, ...]) -> dict[str, Any]:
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
    if "INHERIT" not in settings:
        return settings
    parent = (path.parent / str(settings.pop("INHERIT"))).resolve()
    if parent in (*heirs, path):
        raise ProofpressError(f"{path.name}: `INHERIT` goes round in a cycle. Remove one link.")
    return dict(merge(_with_inherited(parent, (*heirs, path)), settings))


def _plugins(entries: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each plugin that is turned on, with its options, also inside Material's `group`."""
    for entry in entries if isinstance(entries, list) else [entries]:
        for listed, given in (entry if isinstance(entry, dict) else {str(entry): None}).items():
            name = str(listed).rpartition("/")[2]
            options = dict(given) if isinstance(given, dict) else {}
            enabled = options.pop("enabled", name != "group")
            if enabled and name == "group":
                yield from _plugins(options.get("plugins"))
            elif enabled:
                yield name, options
