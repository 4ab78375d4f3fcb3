"""Every GitHub workflow that we use, write or document passes actionlint."""

import os
import re
import shutil
import subprocess

import pytest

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


def test_the_workflow_that_init_writes(site):
    site.cli("init", "--github-pages")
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
