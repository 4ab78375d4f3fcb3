"""Dependencies that lie on this disk: their wheels, and the files that those were built from."""

import glob
import zipfile
from pathlib import Path, PurePosixPath

from proofpress.project import git
from proofpress.project.project import Project
from proofpress.records import listings
from proofpress.records.inputs import Probe
from proofpress.records.kinds import ABSENT, Kind
from proofpress.running.isolation.uv import Uv
from proofpress.running.isolation.wanted import Local, recorded_name
from proofpress.running.python.installed_copies import COMPILED, COMPILED_FROM, source_folder

_RECIPES = frozenset(
    "pyproject.toml setup.py setup.cfg MANIFEST.in hatch.toml hatch_build.py requirements.txt "
    "CMakeLists.txt meson.build meson.options Cargo.toml Cargo.lock".split()
)


def files_of(project: Project, local: Local) -> list[Path]:
    """All that it may be built from."""
    path = listings.path_of(project, local.name)
    if path.is_file():
        return [path]
    ours = listings.our_folders(project)
    found: list[Path] = []
    for listed in git.unignored_files(path) or listings.files_below(project, path, set(), False):
        found += listings.files_below(project, listed, set()) if listed.is_dir() else [listed]
    return [
        file
        for file in found
        if file.is_file()
        and listings.LITTER.isdisjoint(file.parts[len(path.parts) :])
        and not any(map(file.is_relative_to, ours))
    ]


def states_of(probe: Probe, local: Local) -> dict[str, str]:
    """Each of those files as an input, in its present state."""
    keys = (_key(probe.project, file) for file in files_of(probe.project, local))
    return {key: probe.state(key, "") for key in keys}


def build(probe: Probe, local: Local, uv: Uv, python: str, out: Path) -> tuple[str, dict[str, str]]:
    """What to install, and the inputs that it was made from. `out` is a folder yet to be made."""
    project, before = probe.project, states_of(probe, local)
    path = listings.path_of(project, local.name)
    if path.is_file():
        return f"{path}{local.extras}", before
    # Left to itself, setuptools builds in the source's folder, and keeps old copies there.
    out.mkdir(parents=True)
    place = out.as_posix().replace("%", "%%")
    settings = out / "setuptools.cfg"
    settings.write_text(f"[build]\nbuild_base={place}\n[egg_info]\negg_base={place}\n", "utf-8")
    uv.run(
        *("build", "--wheel", "--python", python, "--out-dir", out / "wheel", path),
        fix=f"Mend the package in `{project.shown(path)}`, or take it out of `dependencies`.",
        variables={"DIST_EXTRA_CONFIG": str(settings)},
    )
    wheel = next((out / "wheel").glob("*.whl"))
    sources, packages = _sources(project, path, files_of(project, local), wheel)
    inputs = {key: before.get(key, ABSENT) for key in (_key(project, file) for file in sources)}
    for package in packages:  # for the files that are added later
        key = Kind.PATTERN.of(glob.escape(recorded_name(project, package)))
        inputs[key] = probe.state(key, "")
    return f"{wheel}{local.extras}", inputs


def _sources(
    project: Project, home: Path, files: list[Path], wheel: Path
) -> tuple[list[Path], list[Path]]:
    """The files that went into a wheel, and the folders of its packages."""
    with zipfile.ZipFile(wheel) as archive:
        packed = [PurePosixPath(name) for name in archive.namelist() if not name.endswith("/")]
    packed = [file for file in packed if not file.parts[0].endswith(".dist-info")]
    base = source_folder(packed, files)
    if base is None:  # unknown means stale
        names = listings.fallback_files(project, files)
        return [listings.path_of(project, name) for name in names], []
    is_compiled = any(file.suffix in COMPILED for file in packed)
    strays = {file.name for file in packed if not (base / file).exists()}  # taken from elsewhere
    tops = {base / file.parts[0] for file in packed}
    sources = [
        file
        for file in files
        if file.name in strays
        or (file.name in _RECIPES and (is_compiled or file.parent == home))
        or (is_compiled and file.suffix in COMPILED_FROM)
        or any(map(file.is_relative_to, tops))
    ]
    return sources, sorted(top for top in tops if top.is_dir())


def _key(project: Project, file: Path) -> str:
    return Kind.DECLARED.of(recorded_name(project, file))
