"""`proofpress render`: a README, or the numbers of a paper."""

import os
import shlex
from pathlib import Path

import click

from proofpress.authoring.sources import Reading, Source
from proofpress.cli import terminal
from proofpress.document.document import Edition
from proofpress.errors import ProofpressError
from proofpress.hosts import single_file, steps
from proofpress.project import git
from proofpress.project.config import Location, load_project
from proofpress.project.homes import homes_of
from proofpress.project.project import RENDERED_PICTURES, Project
from proofpress.reports import problems
from proofpress.writers.files.links import Links
from proofpress.writers.files.output import Output, Rendered

_LATEX = (".tex", ".sty")
_OTHER_MARKUP = (".rst", ".adoc", ".org", ".html", ".pdf")


def render_file(
    location: Location, source_file: Path, out: Path, check: bool, machine: str | None
) -> bool:
    """Writes `out`, or with `check` says whether it is up to date."""
    project = load_project(location)
    project = single_file.with_machine(project, machine) if machine else project
    source = single_file.load(project, _located(source_file))
    output = _output(project, source, _located(out))
    output.must_be_ours(source.text)
    edition, reading = single_file.read(project, source, terminal.note)
    steps.stop_at([str(note) for note in problems.false_claims(edition)])
    for remark in (*problems.warnings(edition), *problems.remarks(edition)):
        terminal.note(remark)
    rendered = _rendered(location, edition, reading, source, output)
    changes = output.changes(rendered)
    if not changes:
        click.echo(f"{output.shown} is up to date.")
    elif check:
        command = _command(source_file.as_posix(), out.as_posix(), machine)
        click.echo("\n".join([*changes, f"To bring it up to date, run `{command}`."]))
        _advise_on_timing(edition, reading)
    else:
        output.must_be_ours(source.text)  # the proofs may have taken long
        output.write(rendered)
        click.echo(f"Wrote {output.shown}.")
    return not (check and changes)


def _located(path: Path) -> Path:
    """From the real folder, as the project's root is; but a file that is a link keeps its name."""
    full = Path(os.path.abspath(path))
    return full.parent.resolve() / full.name


def _output(project: Project, source: Source, out: Path) -> Output:
    shown = project.shown(out)
    if out.exists() and out.samefile(source.file):
        raise ProofpressError(
            f"{shown} is the source itself, and would be lost. Name another file after -o, or "
            f"rename the source to {out.name}.in."
        )
    if out.name == f"{source.file.name}.in":
        raise ProofpressError(
            f"{shown} looks like the source of {source.shown}. Name the source first, and the "
            "file to write after -o."
        )
    if out.is_dir():
        raise ProofpressError(f"{shown} is a folder. Name a file after -o.")
    if source.is_toml and out.suffix.lower() not in _LATEX:
        raise ProofpressError(
            f"{source.shown} gives LaTeX. After -o, name a file that ends in .tex."
        )
    if not source.is_toml and out.suffix.lower() in _LATEX:
        raise ProofpressError(
            f"{source.shown} is read as Markdown. For {shown}, give a .toml file of named expressions."
        )
    if out.suffix.lower() in _OTHER_MARKUP:
        raise ProofpressError(
            f"{source.shown} gives Markdown. After -o, name a file that ends in .md."
        )
    folder = None if source.is_toml else out.with_name(out.stem + RENDERED_PICTURES)
    return Output(out, shown, source.shown, folder)


def _rendered(
    location: Location, edition: Edition, reading: Reading, source: Source, output: Output
) -> Rendered:
    project, document, homes = edition.project, reading.document, homes_of(location)
    name = _public(project, source.file)
    command = _command(name, _public(project, output.file), project.machine)
    command = " && ".join([*_recordings(edition, reading), command])
    if output.folder is None:
        from proofpress.writers.files.latex import definitions

        links = Links(edition, homes, git.home_of(project.root))
        return definitions.write(document, reading.names, edition, links, name, command)
    from proofpress.writers.files.github import page

    links = Links(edition, homes, output.file.parent)
    return page.write(document, edition, links, output.folder.name, name, command)


def _public(project: Project, file: Path) -> str:
    """A path from the project's root. Outside the repository, folders are this machine's own."""
    if not file.is_relative_to(git.home_of(project.root)):
        return file.name
    return Path(os.path.relpath(file, project.root)).as_posix()


def _command(source: str, out: str, machine: str | None) -> str:
    chosen = ["--machine", machine] if machine else []
    return shlex.join(["proofpress", "render", source, "-o", out, *chosen])


def _recordings(edition: Edition, reading: Reading) -> list[str]:
    """The commands that measure the frozen proofs anew, which `render` never does."""
    by_machine: dict[str, dict[str, None]] = {}
    for result in (edition.results[name] for name in reading.document.proofs):
        if result.script.settings.frozen and not (result.earlier and result.earlier.revision):
            by_machine.setdefault(result.origin, {})[result.script.family] = None
    return [
        shlex.join(["proofpress", "record", *names, "--machine", machine, "--force"])
        for machine, names in by_machine.items()
    ]


def _advise_on_timing(edition: Edition, reading: Reading) -> None:
    cited = (edition.results[name] for name in reading.document.proofs)
    timed = (it.script.family for it in cited if it.script.settings.timing and not it.origin)
    if names := ", ".join(dict.fromkeys(timed)):
        click.echo(
            f"Timed on this machine, and so different in every clone: {names}. For a check that "
            "holds anywhere, run `proofpress record --machine NAME`, commit the records, and "
            "render with `--machine NAME`."
        )
