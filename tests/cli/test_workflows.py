"""Every GitHub workflow that we use, write or document passes actionlint."""

import os
import re
import shlex
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
import yaml

from editing import commit_all
from sites import BIN, REPO

pytestmark = pytest.mark.builds


def actionlint(workflow):
    program = shutil.which("actionlint", path=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    assert program, "actionlint is missing; `make actionlint` installs it"
    return subprocess.run([program, "-"], input=workflow, capture_output=True, text=True)


def assert_all_pass(workflows):
    assert workflows
    for workflow in workflows:
        result = actionlint(workflow)
        assert result.returncode == 0, result.stdout + result.stderr


def workflows_of(root):
    return [file.read_text() for file in (root / ".github/workflows").iterdir()]


def test_this_repositorys_workflows():
    assert_all_pass(workflows_of(REPO))


def test_the_workflows_that_init_writes(site):
    site.cli("init", "--github-pages", "--github-diff")
    assert len(workflows_of(site.root)) == 2
    assert_all_pass(workflows_of(site.root))


def test_the_workflows_in_the_manual():
    manual = "".join(page.read_text() for page in (REPO / "docs/manual").glob("*.md"))
    samples = re.findall(r"^```yaml\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert_all_pass([sample for sample in samples if "runs-on:" in sample])


def test_a_broken_workflow_is_refused():
    workflow = (REPO / ".github/workflows/pages.yml").read_text()
    result = actionlint(workflow.replace("needs: build", "needs: no-such-job"))
    assert result.returncode == 1
    assert "no-such-job" in result.stdout


@pytest.mark.parametrize(
    ("config", "settings", "address"),
    [
        (None, "", "https://someone.example/project/"),
        ("mkdocs.yml", "", "https://someone.example/project/"),
        ("properdocs.yml", "site_dir: public\n", "https://someone.example/project/"),
        ("mkdocs.yaml", "site_url: https://own.example/docs/\n", "https://own.example/docs/"),
    ],
)
def test_the_workflows_own_build_command_under_a_subpath(site, config, settings, address):
    (site.root / "mkdocs.yml").unlink()
    if config:
        site.write(config, f"site_name: T\ntheme: {{name: material, font: false}}\n{settings}")
    else:
        shutil.rmtree(site.root / "docs")
    site.cli("init", "--github-pages")
    (workflow,) = workflows_of(site.root)
    assert_all_pass([workflow])
    (step,) = (step for step in build_steps(workflow) if "--strict" in step.get("run", ""))
    assert step["env"] == {"SITE_URL": "${{ steps.pages.outputs.base_url }}"}
    site.env["SITE_URL"] = "https://someone.example/project"
    site.run(*shlex.split(step["run"]))
    assert f"<loc>{address}</loc>" in (site.root / "site/sitemap.xml").read_text()
    folder = urlsplit(address).path
    for link in site.html("404.html").select("link[rel=stylesheet]"):
        assert link["href"].startswith(folder)
        assert (site.root / "site" / link["href"].removeprefix(folder)).is_file()


def build_steps(workflow):
    return yaml.safe_load(workflow)["jobs"]["build"]["steps"]


def test_the_workflow_fits_the_repository_and_keeps_the_cache_of_a_failed_build(site):
    site.write("proofpress.toml", "cache_dir = 'kept'")
    commit_all(site.root)
    subprocess.run(["git", "branch", "-M", "master"], cwd=site.root, check=True)
    site.cli("init", "--github-pages")
    (workflow,) = workflows_of(site.root)
    assert "branches: [master]" in workflow
    restore, save = (step for step in build_steps(workflow) if "/cache/" in step.get("uses", ""))
    assert restore["with"]["path"] == save["with"]["path"] == "kept"
    assert save["if"].startswith("always()")
    assert "only at the top of a repository" in site.cli("init", "inner", "--github-pages")
