"""Where on the web a project can be read: its site, and its repository."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofpress.project import git
from proofpress.project.config import PYPROJECT, Location
from proofpress.project.site_config import read_site_config

_ON_A_FORGE = re.compile(
    r"""
    (?: (?:https?|ssh|git):// )? (?: [^@/]+@ )?               # a login is never kept
    (?: (?:www\.)? (?P<github>github\.com) [:/] (?P<repository> [\w.-]+/[\w.-]+? )
      | (?P<gitlab>gitlab\.com) [:/] (?P<nested> (?:\w[\w.-]*/)+ \w[\w.-]*? )
    ) (?:\.git)? /?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Homes:
    """Addresses that end in a slash, or nothing where there is none."""

    site: str = ""
    directory_urls: bool = True
    files: str = ""  # what a path in the repository follows, on its default branch


def homes_of(location: Location) -> Homes:
    config = read_site_config(location.site_config) if location.site_config else None
    given = [config.repo_url] if config else []
    given += [*_package_urls(location.root), _origin(location.root)]
    files = next(filter(None, map(_files_at, given)), "")
    plugin = config.plugin("proofpress") if config else None
    if not (config and config.site_url and plugin and plugin.enabled):
        return Homes(files=files)
    return Homes(config.site_url.rstrip("/") + "/", config.directory_urls, files)


def _files_at(url: str) -> str:
    if not (found := _ON_A_FORGE.fullmatch(url.strip())):
        return ""
    if found["github"]:
        return f"https://github.com/{found['repository']}/blob/HEAD/"
    return f"https://gitlab.com/{found['nested']}/-/blob/HEAD/"


def _package_urls(root: Path) -> list[str]:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        urls = tomllib.loads((root / PYPROJECT).read_text("utf-8-sig"))["project"]["urls"]
        wanted = re.compile(r"repository|source|github|homepage", re.IGNORECASE)
        return [str(url) for name, url in urls.items() if wanted.match(name)]
    return []


def _origin(root: Path) -> str:
    answer = git.output(root, "config", "--get", "remote.origin.url") if git.top_of(root) else b""
    return (answer or b"").decode(errors="replace")
