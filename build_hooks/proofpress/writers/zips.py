"""Zips that run as unpacked, and the commands that run them."""

import io
import posixpath
import shlex
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from proofpress.project.project import Project
from proofpress.records.result import Result, Results
from proofpress.records.sources import LeftOut, Sources


class Zips:
    """Packs proofs with their sources, their expected output and a README."""

    def __init__(self, project: Project, results: Results, sources: Mapping[str, Sources]) -> None:
        self._project, self._results, self._sources = project, results, sources

    def is_needed(self, result: Result) -> bool:
        """False for a script that runs by itself."""
        return bool(result.script.settings.after) or len(self._sources[result.script.name]) > 1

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
                if isinstance(content, bytes):
                    members[posixpath.normpath(posixpath.join(base, path))] = content
            if result.record:
                expected = result.record.run.text.encode("utf-8", "replace")
                members[f"expected/{result.script.name}.txt"] = expected
        members.setdefault("requirements.txt", _requirements(chain).encode())
        members.setdefault("README.txt", self._readme(chain, base).encode())
        return _archive(members)

    def _readme(self, chain: list[Result], base: str) -> str:
        notes = ["Run each command from this folder. What it printed for the site is in expected/."]
        for result in chain:
            notes += ["", result.script.title, f"    {self._command(result, base)}"]
            notes += [
                f"    Left out: {_shown(path, why, base)} ({why.value})"
                for path, why in sorted(self._sources[result.script.name].items())
                if isinstance(why, LeftOut)
            ]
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
        paths = (path for path, content in sources if content is not LeftOut.OUTSIDE)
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
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _quoted(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)
