"""Zips that run as unpacked, and the commands that run them."""

import io
import posixpath
import shlex
import zipfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

from proofpress.project.project import Project
from proofpress.records.result import Result, Results
from proofpress.records.sources import LeftOut, Sources

_MOST_NAMED = 100  # of the files that are left out


class Zips:
    """Packs proofs with their sources, their expected output and a README."""

    def __init__(self, project: Project, results: Results, sources: Mapping[str, Sources]) -> None:
        self._project, self._results, self._sources = project, results, sources

    def is_needed(self, result: Result) -> bool:
        """False for a script that runs by itself."""
        sources = self._sources[result.script.name].items()
        used = [path for path, content in sources if not _is_far_and_unread(path, content)]
        return bool(result.script.settings.after) or len(used) > 1

    def command(self, result: Result) -> str:
        """What to type where the script was downloaded, or its zip unpacked."""
        if not self.is_needed(result):
            return f"python {_quoted(result.script.file_name)}"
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
        members.setdefault("requirements.txt", _requirements(chain).encode())
        members.setdefault("README.txt", self._readme(chain, base, members).encode())
        return _archive(members)

    def _readme(self, chain: list[Result], base: str, members: Collection[str]) -> str:
        notes = ["Run each command from this folder. What it printed for the site is in expected/."]
        if roots := _import_roots(members, base):
            path = ":".join(f"$PWD/{shlex.quote(root)}" for root in roots)
            notes += [
                "The project's own code is here too. So that Python finds it, first run:",
                f"    export PYTHONPATH={path}",
            ]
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
        climbs = max(PurePosixPath(path).parts.count("..") for path in paths)
        return "/".join(self._project.proofs_dir.parts[-climbs:]) if climbs else ""

    def _command(self, result: Result, base: str) -> str:
        def folder_of(item: Result) -> str:
            return posixpath.normpath(posixpath.join(base, item.script.folder))

        folder, run = folder_of(result), f"python {_quoted(result.script.file_name)}"
        run = run if folder == "." else f"(cd {_quoted(folder)} && {run})"
        upstream = [self._results[name] for name in result.script.settings.after]
        if not upstream:
            return run
        feed = " && ".join(self._command(before, base) for before in upstream)
        feed = f"({feed})" if len(upstream) > 1 else feed
        if not any(before.record and before.record.files for before in upstream):
            return f"{feed} | {run}"
        # Its files must be whole before the next script starts, which a pipe does not promise.
        passed = _quoted(f"{posixpath.basename(result.script.name)}.stdin")
        copies = [
            f"cp -R {_quoted(posixpath.join(folder_of(before), top))} {_quoted(folder)}"
            for before in upstream
            if before.record and folder_of(before) != folder
            for top in sorted({name.partition("/")[0] for name in before.record.files} - {".."})
        ]
        return "(" + " && ".join([f"{feed} > {passed}", *copies, f"{run} < {passed}"]) + ")"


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
        return posixpath.basename(path)
    return posixpath.normpath(posixpath.join(base, path)) + ("/" if path.endswith("/") else "")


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
            entry.external_attr = _mode(name, data) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _mode(name: str, content: bytes) -> int:
    if name.endswith("/"):
        return 0o040755
    return 0o100755 if content.startswith(b"#!") else 0o100644


def _quoted(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)
