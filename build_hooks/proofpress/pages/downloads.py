"""What a reader can take away: scripts, output, saved files, and zips that run as unpacked."""

import io
import posixpath
import shlex
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from proofpress.errors import ProofpressError
from proofpress.pages import svg
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.records.inputs import files_read, portable
from proofpress.records.result import Result, Results

LARGEST_ZIPPED_MB = 20
# A browser shows these without running anything. Others are published as .txt or .bin.
_PASSIVE = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".csv",
    ".tsv",
    ".json",
    ".txt",
    ".log",
    ".pdf",
    ".bin",
)


class Downloads:
    """Each method adds a file to the site, and gives its path there."""

    def __init__(self, project: Project, results: Results) -> None:
        self._project, self._results = project, results
        self.files: dict[str, bytes] = {}
        self._inputs: dict[str, dict[str, bytes | None]] = {}

    def script(self, result: Result) -> str:
        return self._add(result, result.script.file_name, result.script.content)

    def output(self, result: Result) -> str:
        assert result.record
        # The mark tells a browser the encoding where the server does not.
        encoding = "utf-8" if result.record.run.text.isascii() else "utf-8-sig"
        return self._add(result, "output.txt", result.record.run.text.encode(encoding, "replace"))

    def saved_file(self, result: Result, name: str) -> str:
        assert result.record
        content = result.record.files[name]
        parts = PurePosixPath(name.replace("\\", "_")).parts
        path = "/".join(f"dot{part}" if part.startswith(".") else part for part in parts)
        if name.lower().endswith(".svg"):
            with suppress(ProofpressError):
                return self._add(result, f"files/{path}", svg.inert(content))
        if not name.lower().endswith(_PASSIVE):
            path += ".bin" if b"\0" in content[:1000] else ".txt"
        return self._add(result, f"files/{path}", content)

    def proof_zip(self, result: Result) -> str | None:
        """None for a script that runs by itself."""
        if not result.script.settings.after and len(self._needed(result)) == 1:
            return None
        stem = posixpath.basename(result.script.name)
        return self._zip(f"proofs/{result.script.name}/{stem}.zip", [result.script.name])

    def page_zip(self, page_path: str, names: Iterable[str]) -> str:
        names = list(names)
        stem = PurePosixPath(page_path).name.partition(".")[0]
        return self._zip(f"assets/proofpress/{digest_of(repr(names))[:8]}/{stem}-proofs.zip", names)

    def command(self, result: Result) -> str:
        """What to type where the script was downloaded, or its zip unpacked."""
        if self.proof_zip(result) is None:
            return f"python {_quoted(result.script.file_name)}"
        return self._command(result, self._base(self._chain([result.script.name])))

    def _add(self, result: Result, name: str, content: bytes) -> str:
        path = f"proofs/{result.script.name}/{name}"
        self.files[path] = content
        return path

    def _chain(self, names: Iterable[str]) -> list[Result]:
        """These proofs and all that they are `after`, upstream first."""
        chain: dict[str, Result] = {}
        for name in names:
            result = self._results[name]
            chain |= {r.script.name: r for r in self._chain(result.script.settings.after)}
            chain[name] = result
        return list(chain.values())

    def _base(self, chain: list[Result]) -> str:
        """Where the proofs folder lies in a zip: deeper, if a script reads from above it."""
        climbs = max(PurePosixPath(p).parts.count("..") for r in chain for p in self._needed(r))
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

    def _needed(self, result: Result) -> dict[str, bytes | None]:
        """The files that a script needs, from the proofs folder; None for one left out."""
        name, record = result.script.name, result.record
        if name not in self._inputs:
            found: dict[str, bytes | None] = {}
            for key in portable(record.inputs) if record else []:
                kind, _, path = key.partition(":")
                place = self._project.proofs_dir / path
                if kind in ("folder", "stat") and not path.startswith("..") and place.exists():
                    listed = sorted(place.iterdir()) if kind == "folder" else [place]
                    for file in filter(lambda file: file.is_file(), listed):
                        inside = file.relative_to(self._project.proofs_dir).as_posix()
                        found[inside] = self._read(inside)
            for path, digest in files_read(record).items() if record else []:
                assert record
                content = record.sources.get(path) or self._read(path)
                found[path] = (
                    content if content is not None and digest_of(content) == digest else None
                )
            found[result.script.path] = result.script.content
            self._inputs[name] = {
                path: None if self._is_private(path) else content for path, content in found.items()
            }
        return self._inputs[name]

    def _is_private(self, path: str) -> bool:
        """Such as `.env`, or anything outside the project."""
        hidden = any(part.startswith(".") and part != ".." for part in PurePosixPath(path).parts)
        return hidden or (path.startswith("..") and posixpath.isabs(self._project.shown(path)))

    def _read(self, path: str) -> bytes | None:
        file = self._project.proofs_dir / path
        with suppress(OSError):
            return file.read_bytes() if file.stat().st_size <= LARGEST_ZIPPED_MB * 1e6 else None
        return None

    def _zip(self, path: str, names: list[str]) -> str:
        if path in self.files:
            return path
        chain = self._chain(names)
        base = self._base(chain)
        members: dict[str, bytes] = {}
        notes = ["Run each command from this folder. What it printed for the site is in expected/."]
        for result in chain:
            notes += ["", result.script.title, f"    {self._command(result, base)}"]
            for name, content in self._needed(result).items():
                if content is None:
                    notes.append(
                        f"    also reads {posixpath.basename(name)}, which is private or too large to include"
                    )
                else:
                    members[posixpath.normpath(posixpath.join(base, name))] = content
            if record := result.record:
                members[f"expected/{result.script.name}.txt"] = record.run.text.encode(
                    "utf-8", "replace"
                )
                notes.append(f"    {record.versions}; {record.machine.cpu}; {record.date[:10]}")
        versions = {n: v for r in chain if r.record for n, v in r.record.packages.items()}
        pins = [
            f"{name}=={version.partition('+')[0]}\n" for name, version in sorted(versions.items())
        ]
        members.setdefault("requirements.txt", "".join(pins).encode())
        members.setdefault("README.txt", "\n".join([*notes, ""]).encode())
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in sorted(members.items()):
                entry = zipfile.ZipInfo(name)  # with no date, the zip is the same in every build
                entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        self.files[path] = buffer.getvalue()
        return path


def _quoted(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)
