"""Where each result comes from, and the order of work. Nothing here starts a process."""

from concurrent.futures import Future
from dataclasses import replace

import pytest

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.records.machine import this_machine
from proofpress.records.record import Line, Record, Run
from proofpress.records.result import State
from proofpress.records.store import Cache, Recorded
from proofpress.running.job import Job
from proofpress.running.plan import Plan
from proofpress.running.scheduler import Scheduler
from sites import header

MISSING = "command:proofpress-test-tool"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "proofs").mkdir()
    return Project(tmp_path, tmp_path / "proofs", tmp_path / "cache")


def script(project, name, **keys):
    (project.proofs_dir / f"{name}.py").write_text(header(**{"warm": True, **keys}) + "print(1)")


def record(project, name, reads=(), after=(), date="2025-01-01"):
    """What a run would leave, with the files as they are now."""
    paths = [f"{name}.py", *reads]
    inputs = {f"file:{path}": digest_of((project.proofs_dir / path).read_bytes()) for path in paths}
    inputs |= {f"after:{before.proof}": before.digest for before in after}
    return Record(name, date, this_machine(), {}, inputs, (Run((Line(date, 1),), 0.1),))


def states(plan):
    return {name: result.state.value for name, result in plan.survey().items()}


class Bench:
    """Workers that finish each job at once, and a policy that only asks the plan."""

    def __init__(self, plan):
        self.plan, self.started, self.decided = plan, [], []
        self.scheduler = Scheduler(plan.project, self, self)

    def run(self, hurried=()):
        with self.scheduler.lock:
            self.scheduler.begin(self.plan.scripts)
            self.scheduler.hurry(hurried)
        assert self.scheduler.settle(60)
        return {name: result.state.value for name, result in self.scheduler.results.items()}

    def has_room(self, job, running):
        return False

    def submit(self, job):
        self.started.append(job.script.name)
        future = Future()
        future.set_result(record(self.plan.project, job.script.name, after=job.upstream.values()))
        return future

    def decide(self, script, known):
        self.decided.append(script.name)
        return self.plan.decide(script, known)

    def conclude(self, job, ended):
        return self.plan.result(job.script, State.CURRENT, ended.result())


def test_the_cache_serves_until_an_input_changes(project):
    script(project, "a")
    script(project, "b", after=["a"])
    (data := project.root / "data.txt").write_text("1")
    Cache(project).save(first := record(project, "a", reads=["../data.txt"]))
    Cache(project).save(record(project, "b", after=[first]))
    assert states(Plan(project)) == {"a": "current", "b": "current"}
    assert states(Plan(project, ["b"], force=True)) == {"a": "current", "b": "waiting"}
    data.write_text("2")
    assert [result.reason for result in Plan(project).survey().values()] == [
        "data.txt changed",
        "it is after a, whose output may change",
    ]


def test_a_request_brings_its_upstream_and_nothing_else(project):
    for name, after in {"a": [], "b": ["a"], "c": ["b"], "other": []}.items():
        script(project, name, after=after)
    plan = Plan(project, ["proofs/b.py"])
    assert (plan.asked_for, list(plan.scripts)) == (["b"], ["a", "b"])
    with pytest.raises(ProofpressError, match="Did you mean 'other'"):
        Plan(project, ["othr"])


def test_an_unmet_need_takes_the_newest_current_record(project):
    script(project, "gpu", needs=[MISSING])
    script(project, "draw", after=["gpu"])
    plan = Plan(project)
    assert states(plan) == {"gpu": "unmeasured", "draw": "unmeasured"}
    assert (plan.needs(plan.scripts["draw"]), plan.runnable()) == ([MISSING], set())
    Recorded(project, "new").save(record(project, "gpu", date="2025-06-01"))
    Recorded(project, "old").save(record(project, "gpu"))
    assert Plan(project).survey()["gpu"].origin == "new"
    assert Plan(replace(project, machine="old")).survey()["gpu"].origin == "old"
    script(project, "gpu", needs=[MISSING], timeout=5)
    assert states(Plan(project)) == {"gpu": "failed", "draw": "failed"}


def test_a_second_look_names_what_changed(project):
    for name in ("reads", "recorded", "edited", "gone", "still"):
        script(project, name, needs=[MISSING] if name == "recorded" else [])
        Cache(project).save(record(project, name))
    (data := project.root / "data.txt").write_text("1")
    Cache(project).save(record(project, "reads", reads=["../data.txt"]))
    Recorded(project, "m").save(record(project, "recorded", reads=["../data.txt"]))
    results = (plan := Plan(project)).survey()
    assert plan.stale(results, {}) == {}
    data.write_text("2")
    script(project, "edited", timeout=5)
    script(project, "new")
    (project.proofs_dir / "gone.py").unlink()
    assert plan.stale(results, {}) == {
        "reads": "data.txt changed",
        "recorded": "data.txt changed",
        **{name: f"proofs/{name}.py changed" for name in ("edited", "new", "gone")},
    }


def test_an_editors_dangling_link_in_a_helper_is_harmless(project):
    (project.proofs_dir / "_lib").mkdir()
    (project.proofs_dir / "_lib/__init__.py").write_text("import json")
    (project.proofs_dir / "_lib/.#__init__.py").symlink_to("me@host.1234")
    (project.proofs_dir / "p.py").write_text("import _lib")
    plan = Plan(project)
    job = plan.decide(plan.scripts["p"], {})
    assert isinstance(job, Job)
    assert job.code.imports == {"_lib", "json"}


def test_each_link_of_a_long_chain_is_decided_once(project):
    names = [f"p{number}" for number in range(1200)]  # deeper than Python's stack
    for before, name in zip([None, *names], names, strict=False):
        script(project, name, after=[before] if before else [])
    bench = Bench(Plan(project))
    assert set(bench.run().values()) == {"current"}
    assert bench.started == bench.decided == names


def test_the_hurried_go_first_then_the_long_and_timing_proofs_last(project):
    script(project, "a", timeout=900)
    script(project, "b", timing=True)
    script(project, "c")
    script(project, "d", timeout=900)
    script(project, "e")
    script(project, "f", after=["e"])
    bench = Bench(Plan(project))
    bench.run(hurried=["f"])
    assert bench.started == ["a", "e", "f", "d", "c", "b"]


@pytest.mark.parametrize("step", ["decide", "submit", "conclude"])
def test_an_exception_fails_one_proof_and_strands_none(project, step):
    for name, after in {"a": [], "b": ["a"], "c": ["b"], "d": ["a"]}.items():
        script(project, name, after=after)
    bench = Bench(Plan(project))
    working = getattr(bench, step)

    def broken(subject, *rest):
        if getattr(subject, "script", subject).name == "b":
            raise RuntimeError("out of order")
        return working(subject, *rest)

    setattr(bench, step, broken)
    bench.scheduler.on_result = bench.scheduler.on_idle = lambda: 1 / 0
    assert bench.run() == {"a": "current", "b": "failed", "c": "failed", "d": "current"}
    assert bench.scheduler.results["b"].reason == "proofs/b.py could not be run: out of order."
