"""A proof's source as it was when a committed record was made: from the record, or from git."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from proofpress.errors import ProofpressError
from proofpress.project.files import digest_of
from proofpress.project.headers import read_settings
from proofpress.project.languages import as_source, title_of
from proofpress.project.listed import with_files
from proofpress.project.project import Project
from proofpress.project.script import Script, decode_source
from proofpress.records.definitions import defined_by, source_digests
from proofpress.records.digests import digest_of_input
from proofpress.records.inputs import files_read
from proofpress.records.kinds import Kind
from proofpress.records.listings import path_of
from proofpress.records.past.repository import OldFiles
from proofpress.records.record import Record


def as_it_was(project: Project, record: Record, old: OldFiles) -> tuple[Script | None, Record]:
    """The script that made a record, if it can be found, and the record with the files it read.

    Without the script, the record names no line of it.
    """
    shown = {}
    with suppress(ProofpressError):
        shown = source_digests(record)
    digests, sources, lacking = files_read(record) | shown, dict(record.sources), {}
    for name, digest in digests.items():
        if name not in sources and (name in shown or Kind.IGNORED.of(name) not in record.inputs):
            if name in shown and (content := _source_on_disk(project, name, digest)) is not None:
                sources[name] = content
            elif not _is_on_disk(project, name, digest):
                lacking[name] = digest
    sources |= old.find(lacking)
    record = replace(record, sources=sources)
    if shown.keys() <= sources.keys():
        with suppress(ProofpressError):
            return with_source(defined_by(record), {name: sources[name] for name in shown}), record
    return None, record.with_lines(lambda _: 0)


def with_source(blank: Script, own_files: dict[str, bytes]) -> Script:
    """A script from what its record says of it, and from these files."""
    if len(own_files) != (len(blank.entry.files) if blank.entry else 1):
        raise ProofpressError("its source is not all there")
    if blank.entry:
        return replace(with_files(blank, own_files), title=blank.title, settings=blank.settings)
    ((path, content),) = own_files.items()
    text = decode_source(content)
    settings = blank.settings if blank.variant or blank.settings.after else read_settings(text)
    title = title_of(text) or blank.family
    return replace(blank, content=content, title=title, settings=settings, file=path)


def of_the_same_version(record: Record, records: Mapping[str, Record]) -> dict[str, Record]:
    """Of a proof's records by machine, those whose numbers may stand beside this one's."""

    def version(it: Record) -> object:
        return files_read(it), it.inputs.get(Kind.DEFINITION.of())

    return {machine: it for machine, it in records.items() if version(it) == version(record)}


def _source_on_disk(project: Project, name: str, digest: str) -> bytes | None:
    with suppress(OSError, ValueError, ProofpressError):
        content = as_source(name, path_of(project, name).read_bytes())
        return content if digest_of(content) == digest else None
    return None


def _is_on_disk(project: Project, name: str, digest: str) -> bool:
    path = path_of(project, name)
    try:
        return digest_of_input(path, project.cache_dir) == digest
    except (OSError, ValueError):
        return False
