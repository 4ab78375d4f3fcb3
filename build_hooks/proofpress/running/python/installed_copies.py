"""The project's own library, where `pip install .` has put a copy of it among the packages."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from proofpress.project import git
from proofpress.records.inputs import Probe
from proofpress.records.kinds import Kind, split
from proofpress.records.listings import name_of, shared_files
from proofpress.running.collector import InputCollector

COMPILED = (".so", ".pyd", ".dylib", ".dll")
COMPILED_FROM = (".c", ".cc", ".cpp", ".cu", ".h", ".hpp", ".f90", ".pyx", ".pxd", ".rs")
_FIX = "Install it again, or install it with `pip install -e`, which follows edits."


def add_sources_of_copies(collector: InputCollector, probe: Probe) -> None:
    """Makes inputs of the sources, and objects to a copy that is older than they are."""
    modules = [name for kind, name in map(split, collector.keys) if kind == Kind.MODULE]
    for name in sorted({name for module in modules for name in probe.packages.versions(module)}):
        metadata = probe.packages.metadata_folder(name)
        origin = _origin(metadata) if metadata else None
        if metadata and origin and origin.is_relative_to(git.home_of(probe.project.root).resolve()):
            _add_sources(name, metadata, origin, collector, probe)


def _origin(metadata: Path) -> Path | None:
    """The folder or wheel that a distribution was copied from, as PEP 610 notes it."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        note = json.loads((metadata / "direct_url.json").read_bytes())
        url = urlsplit(note["url"])
        if url.scheme == "file" and not note.get("dir_info", {}).get("editable"):
            from urllib.request import url2pathname  # slow to import

            return Path(url2pathname(url.path)).resolve()
    return None


def _add_sources(
    name: str, metadata: Path, origin: Path, collector: InputCollector, probe: Probe
) -> None:
    from importlib.metadata import PathDistribution  # slow to import

    project = probe.project
    is_wheel = "dir_info" not in json.loads((metadata / "direct_url.json").read_bytes())
    files = [path for path in shared_files(project) if path.is_file()]
    if not is_wheel:
        files = [path for path in files if path.resolve().is_relative_to(origin)]
    installed = [PurePosixPath(file) for file in PathDistribution(metadata).files or []]
    copies = {source: metadata.parent / file for file, source in _sources(installed, files).items()}
    if is_wheel and not copies:
        return  # somebody else's, kept in the project
    compiled_from = []
    if any(file.suffix in COMPILED for file in installed):
        compiled_from = [path for path in files if path.suffix in COMPILED_FROM]
    for source in (*copies, *compiled_from):
        collector.add_file(name_of(project, source), Kind.CONTENT)

    since = (metadata / "direct_url.json").stat().st_mtime_ns
    differing = [source for source, copy in copies.items() if not _same(source, copy)]
    uses = f"uses a copy of {name} that was installed from this project"
    if edited := [source for source in differing if source.stat().st_mtime_ns > since]:
        shown = project.shown(edited[0])
        collector.objections.append(f"{uses}, and {shown} has changed since. {_FIX}")
    # An install may rewrite a file, and a checkout gives new times to what has not changed.
    elif doubtful := differing + [s for s in compiled_from if s.stat().st_mtime_ns > since]:
        collector.remarks.append(
            f"{uses}, which may lag behind {project.shown(doubtful[0])}. {_FIX}"
        )
    elif not copies and not compiled_from:
        collector.remarks.append(
            f"{uses}. Its sources were not found, so edits to them go unseen. "
            "Install it with `pip install -e`, which follows edits."
        )


def _sources(installed: list[PurePosixPath], files: list[Path]) -> dict[PurePosixPath, Path]:
    """Each installed file's source."""
    base, present = source_folder(installed, files), set(files)
    return {file: base / file for file in installed if base and base / file in present}


def source_folder(installed: list[PurePosixPath], files: list[Path]) -> Path | None:
    """The one folder of these files that is laid out most like the install."""
    wanted = {file.parts for file in installed}
    matches: Counter[Path] = Counter()
    for path in files:
        for depth, folder in enumerate(path.parents, 1):
            if path.parts[-depth:] in wanted and folder.parent.name != "build":
                matches[folder] += 1
    return max(matches, key=lambda f: (matches[f], f.name == "src", -len(f.parts)), default=None)


def _same(source: Path, copy: Path) -> bool:
    return copy.is_file() and source.read_bytes() == copy.read_bytes()
