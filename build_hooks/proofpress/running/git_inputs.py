"""What a proof learns from git about its own project.

git looks at every file to say one word, so its answers are the input, and not what it opened.
"""

import re
from collections.abc import Mapping

from proofpress.project import git
from proofpress.records.inputs import Probe
from proofpress.records.kinds import Kind
from proofpress.running.job import Job
from proofpress.running.trace import Access, Action, Fact, Trace

_NAMES_GIT = re.compile(r"\bgit\b")
_PYTHON_USES_GIT = re.compile(r"""["']git\b | \b(?:import|from)\ git\b""", re.VERBOSE)


class GitInputs:
    """The questions that one job put to git. `git_shim` notes most of them in the trace."""

    def __init__(self, job: Job, probe: Probe, trace: Trace) -> None:
        self._root, self._trace = probe.project.root, trace
        self._named_in_script = bool(_NAMES_GIT.search(job.code.text))
        self._unannounced: set[str] = set()  # from a git that was not found through our PATH
        if self._named_in_script:  # the probe then keeps the answers from before the run
            for question in git.QUESTIONS:
                probe.state(Kind.GIT.of(question), job.script.name)

    def covers(self, access: Access) -> bool:
        """Takes an access of git's in the project, unless it is a plain read of a file."""
        path = access.path
        if access.action is not Action.READ:
            return True
        if ".git" not in path.parts:
            return not self._questions() <= {"refs"}
        if path.name == "index":
            self._unannounced.add("changes")
        elif "refs" in path.parts or path.name == "packed-refs":
            self._unannounced.add("refs")
        return True

    def keys(self, code: Mapping[str, str], printed: str) -> list[str]:
        """`code` holds, by name, the project's other scripts that the job read."""
        questions = self._questions()
        if questions and self._is_meant(code, printed):
            return [Kind.GIT.of(question) for question in sorted(questions)]
        return []

    def _questions(self) -> set[str]:
        announced = set(self._trace.subjects(Fact.GIT))
        return announced if announced - {"refs"} else announced | self._unannounced

    def _is_meant(self, code: Mapping[str, str], printed: str) -> bool:
        """Benchmark tools ask git only to label their files, which is no reason to run again."""
        for name, text in code.items():
            if (_PYTHON_USES_GIT if name.endswith(".py") else _NAMES_GIT).search(text):
                return True
        commit = (git.output(self._root, "rev-parse", "HEAD") or b"").decode()[:7]
        return self._named_in_script or bool(commit and commit in printed)
