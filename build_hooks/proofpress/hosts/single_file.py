"""Reads one source of `proofpress render`, and runs only the proofs that it cites."""

import tomllib
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from proofpress.authoring import sources
from proofpress.authoring.sources import Reading, Source
from proofpress.document.document import Edition, Note
from proofpress.document.nodes import Blank, Figure, Missing
from proofpress.document.words import CATALOGUE
from proofpress.errors import ProofpressError
from proofpress.hosts import steps
from proofpress.project.discovery import discover
from proofpress.project.project import Project
from proofpress.records.result import Result, Results, State
from proofpress.reports import problems
from proofpress.running.runner import Runner


def load(project: Project, file: Path) -> Source:
    shown = project.shown(file)
    try:
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ProofpressError(
            f"{shown}: cannot be read ({error.strerror}). Check its name and its permissions."
        ) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ProofpressError(f"{shown}:{line}: it is not UTF-8. Save it as UTF-8.") from None
    languages = tomllib.loads(CATALOGUE.read_text(encoding="utf-8"))
    named = (part for part in file.name.split(".")[1:] if part in languages)  # README.ja.md.in
    source = Source(file, shown, text)
    return source if source.is_toml else replace(source, language=next(named, "en"))


def read(
    project: Project, source: Source, progress: Callable[[str], None]
) -> tuple[Edition, Reading]:
    """Stops at a mistake, or at a number that there is not. False claims are left to the caller.

    What a source cites may depend on a number, so it is read until it asks for no more.
    """
    waiting = {name: Result(script, State.WAITING) for name, script in discover(project).items()}
    results: Results = waiting
    asked: list[str] = []
    unreadable: list[str] = []

    def rehearse(edition: Edition) -> None:
        edition.documents.append(sources.read(source, edition).document)

    with closing(Runner(project, progress)) as runner:
        while True:
            edition = Edition(project, results)
            reading = sources.read(source, edition)
            cited = reading.document.proofs
            more = [name for name in cited if edition.results[name].state is State.WAITING]
            if set(more) <= set(asked) or unreadable:
                break
            asked += more
            runner.start(only=asked)
            results = steps.measure(runner, lambda: waiting | runner.wait(), rehearse)
            unreadable = runner.plan.problems
    edition.documents.append(reading.document)
    steps.stop_at(unreadable)
    notes = problems.on_page(edition, reading.document) or _unmeasured(edition, reading, source)
    causes = [note for note in notes if not note.provisional]  # the others may follow from these
    steps.stop_at(list(dict.fromkeys(map(str, causes or notes))))
    return edition, reading


def with_machine(project: Project, machine: str) -> Project:
    """The project, as if its config named this machine."""
    files = dict(project.option_files) | {"machine": "--machine"}
    return replace(project, machine=machine, option_files=tuple(files.items()))


def _unmeasured(edition: Edition, reading: Reading, source: Source) -> list[Note]:
    """A page may say "not measured". A file that is committed must not lose a number that way."""
    document = reading.document
    blanks = (node for node in document.nodes if isinstance(node, Blank | Missing | Figure))
    lines = {node.proof: node.line for node in reversed(list(blanks)) if node.proof}
    if ".measured" not in source.text:  # a loop over what was not measured leaves no blank
        lines = {**document.proofs, **lines}
    return [
        Note(
            document.path,
            line,
            f"{edition.script_path(name)} was not measured: it needs {result.reason}, and no "
            f"machine has recorded it. Run `proofpress record {result.script.family} --machine "
            "NAME` where it can run, and commit the record.",
        )
        for name, line in lines.items()
        if (result := edition.results[name]).record is None
    ]
