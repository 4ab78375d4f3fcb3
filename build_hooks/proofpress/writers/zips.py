"""Zips that run as unpacked, and the commands that run them."""

import io
import posixpath
import zipfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

from proofpress.project.names import readable
from proofpress.project.project import Project
from proofpress.records.result import Result, Results
from proofpress.records.sources import LeftOut, Sources
from proofpress.writers import commands

_MOST_NAMED = 100  # of the files that are left out


class Zips:
    """Packs proofs with their sources, their expected output and a README."""

    def __init__(self, project: Project, results: Results, sources: Mapping[str, Sources]) -> None:
        self._project, self._results, self._sources = project, results, sources
        self._runner = commands.runner_name([p for paths in sources.values() for p in paths])

    def is_needed(self, result: Result) -> bool:
        """False for a script that runs by itself."""
        sources = self._sources[result.script.name].items()
        used = [path for path, content in sources if not _is_far_and_unread(path, content)]
        return bool(result.script.settings.after) or len(used) > 1

    def command(self, result: Result) -> str:
        """What to type where the script was downloaded, or its zip unpacked."""
        if not self.is_needed(result):
            return commands.alone(result)
        return self._command(result, self._base(self._chain([result.script.name])))

    def pack(self, names: Iterable[str]) -> bytes:
        chain = self._chain(names)
        base = self._base(chain)
        members: dict[str, bytes] = {}
        for result in chain:
            for path, content in self._sources[result.script.name].items():
                place = posixpath.normpath(posixpath.join(base, path))
                if isinstance(content, bytes):
                    members[place] = content
                elif content is LeftOut.LISTED and place != ".":
                    members[f"{place}/"] = b""  # so that listing it does not fail
            if result.record:
                expected = result.record.run.text.encode("utf-8", "replace")
                members[f"expected/{result.script.name}.txt"] = expected
        if not all(commands.pipeline(result, self._results, base) for result in chain):
            members[self._runner] = commands.runner(chain, base, _import_roots(members, base))
        members.setdefault("requirements.txt", _requirements(chain).encode())
        members.setdefault("README.txt", self._readme(chain, base).encode())
        return _archive(members)

    def _readme(self, chain: list[Result], base: str) -> str:
        notes = ["Run each command from this folder. What it printed for the site is in expected/."]
        for result in chain:
            notes += ["", result.script.title, f"    {self._command(result, base)}"]
            notes += _left_out(self._sources[result.script.name], base)
            if record := result.record:
                notes.append(f"    {record.versions}; {record.machine.cpu}; {record.date[:10]}")
        return "\n".join([*notes, ""])

    def _chain(self, names: Iterable[str]) -> list[Result]:
        """These proofs and all that they are `after`, upstream first."""
        chain: dict[str, Result] = {}

        def add(name: str) -> None:
            if name not in chain:
                for before in self._results[name].script.settings.after:
                    add(before)
                chain[name] = self._results[name]

        for name in names:
            add(name)
        return list(chain.values())

    def _base(self, chain: list[Result]) -> str:
        """Where the proofs folder lies in a zip: deeper, if a script reads from above it."""
        sources = (item for result in chain for item in self._sources[result.script.name].items())
        paths = (
            path
            for path, content in sources
            if content is not LeftOut.OUTSIDE and not _is_far_and_unread(path, content)
        )
        climbs = max((PurePosixPath(path).parts.count("..") for path in paths), default=0)
        return "/".join(self._project.proofs_dir.parts[-climbs:]) if climbs else ""

    def _command(self, result: Result, base: str) -> str:
        return commands.in_zip(result, self._results, base, self._runner)


def _is_far_and_unread(path: str, content: bytes | LeftOut) -> bool:
    """Tools ask about many files above the proofs folder. Those are named, and shape no zip."""
    return content is LeftOut.NOT_READ and path.startswith("../")


def _left_out(sources: Sources, base: str) -> list[str]:
    withheld = [(path, why) for path, why in sources.items() if isinstance(why, LeftOut)]
    withheld.sort(key=lambda item: (item[1] is LeftOut.NOT_READ, item[0]))
    notes = [f"    Left out: {_shown(path, why, base)} ({why.value})" for path, why in withheld]
    more = len(notes) - _MOST_NAMED
    return [*notes[:_MOST_NAMED], f"    Left out: {more} more"] if more > 1 else notes


def _import_roots(members: Collection[str], base: str) -> list[str]:
    """The folders, outside the proofs', from which an editable install gave Python its modules."""
    roots = set()
    for path in map(PurePosixPath, members) if base else ():
        if path.suffix == ".py" and not path.is_relative_to(base):
            root = path.parent
            while root.name and f"{root}/__init__.py" in members:
                root = root.parent
            if root != path.parent or root.name == "src":
                roots.add(root.as_posix())
    return sorted(roots)


def _shown(path: str, why: LeftOut, base: str) -> str:
    """Where a file would lie in the zip. Folders outside the project are nobody's business."""
    if why is LeftOut.OUTSIDE:
        return readable(posixpath.basename(path))
    return readable(posixpath.normpath(posixpath.join(base, path))) + (
        "/" if path.endswith("/") else ""
    )


def _requirements(chain: list[Result]) -> str:
    versions = {n: v for r in chain if r.record for n, v in r.record.packages.items()}
    return "".join(
        f"{name}=={version.partition('+')[0]}\n" for name, version in sorted(versions.items())
    )


def _archive(members: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(members.items()):
            entry = zipfile.ZipInfo(name)  # with no date, the zip is the same in every build
            entry.create_system = 3  # Unix, wherever it is made, so that the mode counts
            entry.external_attr = _mode(name, data) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _mode(name: str, content: bytes) -> int:
    if name.endswith("/"):
        return 0o040755
    return 0o100755 if content.startswith(b"#!") else 0o100644
