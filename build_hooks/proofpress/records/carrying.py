"""What a committed record carries of its proof, so that a page can show that as it was."""

from dataclasses import replace
from pathlib import Path

from proofpress.project.commands import values_in
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.project.secrets import URL_PASSWORD, Secrets
from proofpress.records.definitions import definition_of
from proofpress.records.kinds import Kind
from proofpress.records.masking import starred_beside_names, without_secrets
from proofpress.records.record import Record
from proofpress.records.result import Result, State
from proofpress.records.sources import gather_sources

LARGEST_CARRIED = 100_000  # bytes of one further input; git has the larger ones
MOST_CARRIED = 500_000  # bytes of them all


def with_what_it_carries(project: Project, script: Script, record: Record) -> Record:
    """Its definition; and if it is frozen, its source and the small text files that it read."""
    secrets = Secrets.known(project, script.text, script), Secrets(script.settings.env)

    def scrub(text: str) -> str:
        for known in secrets:
            text = known.hidden(text, "<secret>")
        text = URL_PASSWORD.sub(r"\g<before><secret>", text)
        for folder, word in ((project.root, "."), (Path.home(), "~")):
            text = text.replace(str(folder), word) if folder.name else text
        return text

    sources = {}
    if script.settings.frozen:
        sources = _further_inputs(project, script, record)
        for name, content in script.own_files.items():
            sources[name] = starred_beside_names(
                secrets[1].masked(secrets[0].masked(content)), values_in(script)
            )
    started = without_secrets(project, script, secrets[0])
    script = replace(script, settings=started.settings, entry=started.entry)
    return replace(record, definition=definition_of(script, scrub), sources=sources)


def _further_inputs(project: Project, script: Script, record: Record) -> dict[str, bytes]:
    """Only what a zip would publish. The smallest go first, as they are most often code."""
    sources = gather_sources(project, {script.name: Result(script, State.CURRENT, record)})
    texts = [
        (len(content), name, content)
        for name, content in sources[script.name].items()
        if isinstance(content, bytes) and name not in script.own_files
        if len(content) <= LARGEST_CARRIED and b"\0" not in content
    ]
    if sum(size for size, _, _ in texts) > MOST_CARRIED:  # such as a library that `inputs` names
        texts = [text for text in texts if Kind.DECLARED.of(text[1]) not in record.inputs]
    kept, room = {}, MOST_CARRIED
    for size, name, content in sorted(texts):
        if (room := room - size) >= 0:
            kept[name] = content
    return kept
