"""What a reader can take away: scripts, output, saved files and zips."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from proofpress.document.document import Document
from proofpress.document.nodes import Output, Table
from proofpress.document.pictures import is_svg
from proofpress.errors import ProofpressError
from proofpress.project.project import Project
from proofpress.records.result import Result, Results
from proofpress.records.sources import Sources
from proofpress.system import storable
from proofpress.writers import addresses, svg
from proofpress.writers.excerpts import MOST_LINES_CITED, MOST_LINES_ON_OWN_PAGE, excerpt
from proofpress.writers.zips import Zips

# A browser shows these without running anything. Others are published as .txt or .bin.
_PASSIVE = tuple(".png .jpg .jpeg .gif .webp .csv .tsv .json .txt .log .pdf .bin".split())


class Downloads:
    """The path of each download in the site, and the files to write there."""

    def __init__(self, project: Project, results: Results, sources: Mapping[str, Sources]) -> None:
        self._results = results
        self._zips = Zips(project, results, sources)
        self._saved = {name: _saved_files(result) for name, result in results.items()}

    def script(self, result: Result) -> str:
        return addresses.proof_file(result.script.name, result.script.file_name)

    def output(self, result: Result) -> str:
        return addresses.proof_file(result.script.name, "output.txt")

    def saved_file(self, result: Result, name: str) -> str:
        return self._saved[result.script.name][name][0]

    def proof_zip(self, result: Result) -> str | None:
        """None for a script that runs by itself."""
        name = result.script.name
        path = addresses.proof_file(name, f"{posixpath.basename(name)}.zip")
        return path if self._zips.is_needed(result) else None

    def page_zip(self, document: Document) -> str:
        return addresses.page_zip(document.path, list(document.proofs))

    def command(self, result: Result) -> str:
        return self._zips.command(result)

    def of_proofs(self) -> Iterator[tuple[str, bytes]]:
        """The files that the proofs' own pages link to, each with its path."""
        for name, result in self._results.items():
            yield self.script(result), result.script.content
            yield from self._saved[name].values()
            if path := self.proof_zip(result):
                yield path, self._zips.pack([name])
            lines = result.record.run.lines if result.record else ()
            if not excerpt(lines, MOST_LINES_ON_OWN_PAGE).is_whole:
                yield self._whole_output(name)

    def of_pages(self, documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
        """The further files that these pages link to."""
        for document in documents:
            if document.proofs:
                yield self.page_zip(document), self._zips.pack(document.proofs)
            for node in document.nodes:
                match node:
                    case Table(rows_left_out=count) if count:
                        yield self._whole_output(node.proof)
                    case Output(lines=lines) if not excerpt(lines, MOST_LINES_CITED).is_whole:
                        yield self._whole_output(node.proof)

    def _whole_output(self, proof: str) -> tuple[str, bytes]:
        result = self._results[proof]
        assert result.record
        text = result.record.run.text
        # The mark tells a browser the encoding where the server does not.
        encoding = "utf-8" if text.isascii() else "utf-8-sig"
        return self.output(result), text.encode(encoding, "replace")


def _saved_files(result: Result) -> dict[str, tuple[str, bytes]]:
    """Each saved file's path in the site, and what is safe to publish there."""
    if result.record is None:
        return {}
    files = dict(result.record.files)
    files |= {alias: files[name] for alias, name in result.record.aliases.items()}
    return {name: _published(result.script.name, name, content) for name, content in files.items()}


def _published(proof: str, name: str, content: bytes) -> tuple[str, bytes]:
    parts = PurePosixPath(name.replace("\\", "_")).parts
    visible = (f"dot{part}" if part.startswith(".") else part for part in parts)
    path = addresses.proof_file(proof, "/".join(["files", *map(storable, visible)]))
    if is_svg(name):
        with suppress(ProofpressError):
            return path, svg.inert(content)
    if not name.lower().endswith(_PASSIVE):
        path += ".bin" if b"\0" in content[:1000] else ".txt"
    return path, content
