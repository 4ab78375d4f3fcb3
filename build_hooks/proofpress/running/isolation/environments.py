"""The isolated environments in a cache. Each is made once, in its own folder, and never changed."""

import json
import os
import platform
import sys
import sysconfig
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from packaging.specifiers import SpecifierSet

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of, write_atomically
from proofpress.records.inputs import Probe
from proofpress.records.kinds import Kind
from proofpress.records.own_inputs import own_inputs
from proofpress.running.isolation import local_sources
from proofpress.running.isolation.installed import brought_only_by, versions_in
from proofpress.running.isolation.uv import Uv
from proofpress.running.isolation.wanted import Wanted, wanted_by
from proofpress.running.job import Environment, Isolation, Job, NotStartedError
from proofpress.running.locks import Locks
from proofpress.running.processes import Scratch
from proofpress.system import ask, remove, venv_python

OLDEST_PYTHON = "3.10"  # that the code in `python/child/` runs on
_MANIFEST = "proofpress.json"  # written last, so a folder that has one is whole
_EARLIER_KEPT = 2  # of those made from older local sources: another build may be running in one
_ASK_FOLDERS = (
    "import json, sys, sysconfig;"
    "print(json.dumps([sysconfig.get_path('purelib'), sys.base_prefix]))"
)


class Environments:
    """Gives each isolated job its environment, and makes those that the cache lacks."""

    def __init__(
        self, probe: Probe, locks: Locks, scratch: Scratch, say: Callable[[str], None]
    ) -> None:
        self._probe, self._locks, self._scratch, self._say = probe, locks, scratch, say
        self._project = probe.project
        self._folder = probe.project.cache_dir.resolve() / "environments"

    def environment_for(self, job: Job, tools: tuple[str, ...]) -> Environment:
        """`tools` are requirements that the job's language adds."""
        wanted = Wanted((), (), "")
        try:
            wanted = replace(wanted_by(self._project, job.script), tools=tools)
            if SpecifierSet(wanted.python).contains(platform.python_version(), prereleases=True):
                wanted = replace(wanted, python="")
            # An environment's programs hold its path, and it leans on the Python that made it.
            key = digest_of(repr((wanted, self._folder, sys.base_prefix, sys.version)))[:12]
            with self._locks.environment(key, job):
                isolation = self._find(key) or self._make(key, wanted, job)
        except ProofpressError as error:
            raise self._failure(job, wanted, error) from None
        return _entered(isolation, job.environment)

    def _find(self, key: str) -> Isolation | None:
        for manifest in self._folder.glob(f"{key}-*/{_MANIFEST}"):
            with suppress(OSError, ValueError, TypeError):
                found = Isolation(**json.loads(manifest.read_bytes()))
                is_whole = os.path.exists(venv_python(found.prefix)) and (
                    versions_in(found.site_packages) == found.installed
                )
                if is_whole and not self._probe.renewed().changes("", found.sources, {}):
                    return found
        return None

    def _make(self, key: str, wanted: Wanted, job: Job) -> Isolation:
        uv = Uv(self._project, self._scratch, job.cancelled)
        folder = self._folder / f"{key}-{uuid.uuid4().hex[:6]}"
        with self._locks.share(job):
            self._say(f"making an environment for {job.script.name}")
            self._clear(key)
            write_atomically(self._folder / ".gitignore", b"*\n")
            try:
                isolation = self._fill(folder, wanted, uv)
                write_atomically(folder / _MANIFEST, json.dumps(asdict(isolation)).encode())
            except BaseException:
                remove(folder)
                raise
        return isolation

    def _fill(self, folder: Path, wanted: Wanted, uv: Uv) -> Isolation:
        release = f"{wanted.python},>={OLDEST_PYTHON}" if wanted.python else sys.executable
        uv.run(
            *("venv", "-q", "--no-project", "--python", release, folder),
            fix=f"Install a Python that `requires-python` allows, from {OLDEST_PYTHON} on.",
        )
        python, given = venv_python(folder), [*wanted.requirements, *wanted.tools]
        sources: dict[str, str] = {}
        for index, local in enumerate(wanted.local):
            out = self._scratch.path / f"{folder.name}-{index}"
            wheel, inputs = local_sources.build(self._probe.renewed(), local, uv, python, out)
            given.append(wheel)
            sources |= inputs
        if given:
            uv.run(
                # Compiled, or whichever proof came first would time that too.
                *("pip", "install", "-q", "--compile-bytecode", "--python", python, *given),
                fix="Mend `dependencies`, or let uv reach an index that has them.",
            )
        site_packages, base = json.loads(ask(python, "-I", "-c", _ASK_FOLDERS))
        installed = versions_in(site_packages)
        unasked = brought_only_by(wanted.tools, wanted.requirements, site_packages)
        versions = {name: version for name, version in installed.items() if name not in unasked}
        return Isolation(str(folder), site_packages, base, installed, versions, sources)

    def _clear(self, key: str) -> None:
        """Removes what a killed build left half made, and all but the newest of the rest."""
        made = [folder / _MANIFEST for folder in self._folder.glob(f"{key}-*")]
        whole = sorted(filter(Path.exists, made), key=os.path.getmtime)
        for manifest in set(made).difference(whole[-_EARLIER_KEPT:]):
            remove(manifest)
            remove(manifest.parent)

    def _failure(self, job: Job, wanted: Wanted, error: ProofpressError) -> NotStartedError:
        inputs = own_inputs(job.script)
        inputs |= {Kind.AFTER.of(name): record.digest for name, record in job.upstream.items()}
        for local in wanted.local:  # so that a preview tries again when they are mended
            states = local_sources.states_of(self._probe.renewed(), local)
            inputs = states | inputs
        shown = self._project.label(job.script)
        return NotStartedError(f"{shown} has no environment to run in: {error}", inputs)


def _entered(isolation: Isolation, outer: Environment) -> Environment:
    """As when a shell leaves the build's virtual environment, and activates this one."""
    python = venv_python(isolation.prefix)
    left = os.path.realpath(sysconfig.get_path("scripts")) if sys.prefix != sys.base_prefix else ""
    path = [folder for folder in os.get_exec_path() if os.path.realpath(folder) != left]
    variables = {
        "PATH": os.pathsep.join([isolation.programs, *path]),
        "VIRTUAL_ENV": isolation.prefix,
    }
    unset = outer.unset | {"PYTHONPATH", "PYTHONHOME"}
    return Environment(python, {**outer.variables, **variables}, unset, isolation)
