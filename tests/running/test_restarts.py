"""Stopping runs in the preview never keeps a proof from its end."""

import threading
from contextlib import closing

import pytest

from proofpress.project.project import Project
from proofpress.running.runner import Runner
from sites import until


@pytest.mark.slow
def test_a_proof_that_reads_a_growing_log_gets_to_its_end(site):
    grown, said, done = site.write("data/log", ""), [], threading.Event()
    site.proof("p", "import time\nopen('../data/log').read()\ntime.sleep(1.5)")

    def grow():
        while not done.wait(0.7):
            with grown.open("a") as file:
                file.write("more\n")

    project = Project(site.root, site.root / "proofs", site.root / ".cache")
    with closing(Runner(project, said.append)) as runner:
        runner.restart_on_changes()
        threading.Thread(target=grow, daemon=True).start()
        runner.start()
        try:
            until(lambda: any(line.startswith("finished p") for line in said))
        finally:
            done.set()
    assert "stopped p: data/log changed" in said
