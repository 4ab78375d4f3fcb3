"""The GitHub workflows that `init` writes, and the requirements that they install."""

import json
from importlib.metadata import distribution
from pathlib import Path

from proofpress.project import git

FOLDER = ".github/workflows"


def host_of(config: Path) -> str:
    """The program that finds a config of this name by itself."""
    return "properdocs" if config.stem == "properdocs" else "mkdocs"


def fitted(workflow: str, config: Path, cache_dir: str) -> str:
    """The starter's workflow, for this site's host, cache and branch."""
    workflow = workflow.replace(".cache/proofpress", cache_dir)
    workflow = workflow.replace("[main]", f"[{_default_branch(config.parent)}]")
    if host_of(config) == "properdocs":
        workflow = workflow.replace("-r requirements.txt", "-r requirements.txt properdocs")
        workflow = workflow.replace("mkdocs build", "properdocs build")
    return workflow


def requirements() -> str:
    """A requirements.txt that names where this proofpress came from: its bare name could be anyone's."""
    origin = json.loads(distribution("proofpress").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    if commit and url.startswith("https://") and "@" not in url:
        return f"proofpress @ git+{url}@{commit}\n"
    return "# Say where to install proofpress from: `proofpress @ git+URL`, or a wheel in this repository.\n"


def _default_branch(folder: Path) -> str:
    """As YAML. It is the remote's, or else whichever of the usual two the repository has."""
    if head := git.output(folder, "symbolic-ref", "--short", "refs/remotes/origin/HEAD"):
        name = head.decode(errors="replace").strip().removeprefix("origin/")
        return name if name in ("main", "master") else json.dumps(name)
    usual = git.output(folder, "branch", "--list", "--format=%(refname:short)", "main", "master")
    return "master" if (usual or b"").split() == [b"master"] else "main"
