"""What a zip tells its reader: its README, and the packages to install."""

import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from proofpress.document.words import words
from proofpress.project.names import readable
from proofpress.records.kinds import Kind, split
from proofpress.records.masking import STARS
from proofpress.records.packages import canonical
from proofpress.records.result import Result
from proofpress.records.sources import LeftOut, Sources
from proofpress.writers import earlier
from proofpress.writers.families import Family, families
from proofpress.writers.invocations import NOTEBOOK_TOOLS, invocation, is_notebook
from proofpress.writers.zips import commands
from proofpress.writers.zips.layout import Layout

REQUIREMENTS, EXPECTED = "requirements.txt", "expected"
_NOT_FROM_AN_INDEX = re.compile(r"(?:^|\s)\.|[/\\@]|\.whl")  # where its name may be another's
_MOST_NAMED = 100  # of the files that are left out, or written


def readme(layout: Layout, expected_left_out: list[str], others: Mapping[str, Layout]) -> str:
    """`others` has the folders in which the zip holds earlier versions."""
    expected = layout.free_name(EXPECTED)
    notes = [f"Run each command from this folder. What it printed for the site is in {expected}/."]
    if requirements(layout) and not all(it.script.settings.isolated for it in layout.chain):
        notes.append(f"First install the packages: pip install -r {layout.free_name(REQUIREMENTS)}")
    for family in families(layout.chain).values():
        notes += ["", family.script.title, *(f"    {note}" for note in _about(family, layout))]
    for folder, other in others.items():
        titles = dict.fromkeys(result.script.title for result in other.chain)
        notes += ["", f"{folder}/ has a README of its own, for: {'; '.join(titles)}"]
        notes += [f"    {note}" for note in earlier.sentences(other.chain, words("en"))]
    if expected_left_out:
        notes += ["", f"Too large for {expected}/, and on the site: {_some(expected_left_out)}"]
    return "\n".join([*notes, ""])


def requirements(layout: Layout) -> str:
    """Isolated proofs' versions are comments where one install could not give them."""
    shared = [result for result in layout.chain if not result.script.settings.isolated]
    versions = {n: v for r in shared if r.record for n, v in r.record.packages.items()}
    apart: dict[str, dict[str, list[str]]] = {}  # by package and version, the proofs that had it
    for result in layout.chain:
        if result.record and result.script.settings.isolated:
            for name, version in result.record.packages.items():
                apart.setdefault(name, {}).setdefault(version, []).append(result.script.name)
    isolated = (it.script.settings for it in layout.chain if it.script.settings.isolated)
    if not any(_NOT_FROM_AN_INDEX.search(it) for one in isolated for it in one.dependencies):
        versions = {n: next(iter(had)) for n, had in apart.items() if len(had) == 1} | versions
    own = _own_libraries(layout)
    lines = [
        f"{name}=={version.partition('+')[0]}\n"
        for name, version in sorted(versions.items())
        if canonical(name) not in own
    ]
    if any(is_notebook(result.script) for result in shared):
        lines += [f"{tool}\n" for tool in NOTEBOOK_TOOLS if tool not in versions]
    lines += [
        f"# {name}=={version} for {' '.join(_some(proofs).split())}\n"
        for name, had in sorted(apart.items())
        for version, proofs in had.items()
        if versions.get(name) != version
    ]
    return "".join(lines)


def _own_libraries(layout: Layout) -> set[str]:
    """The zip holds these, and an index may have none, or somebody else's, under that name."""
    names = {
        path.relative_to(root).parts[0].removesuffix(".py")
        for path in map(PurePosixPath, layout.members)
        for root in layout.libraries
        if path.suffix == ".py" and path.is_relative_to(root)
    }
    for settings in (it for it in layout.members if names and it.endswith("pyproject.toml")):
        with suppress(ValueError, KeyError, TypeError):
            names.add(str(tomllib.loads(layout.members[settings].decode())["project"]["name"]))
    return set(map(canonical, names))


def _about(family: Family, layout: Layout) -> Iterator[str]:
    results, script = family.results, family.script
    records = [result.record for result in results if result.record]
    yield from _of_earlier_versions(family, layout)
    for result in results:
        yield (command := commands.in_zip(result, layout))
        is_plain = not (script.entry or any(_how_it_starts(result)))
        if not (is_plain or is_notebook(script) or commands.direct(result, layout)):
            typed = invocation(result).typed.split("\n")
            yield from (f"    which runs: {line}" for line in typed if line != command)
    if needs := list(dict.fromkeys(need for result in results for need in _needs(result))):
        yield f"Needs: {', '.join(needs)}"
    if script.entry and (written := [p for r in results for p in layout.outputs(r).values()]):
        yield f"Writes: {_some(written)}"
    yield from dict.fromkeys(note for result in results for note in _cautions(result))
    sources = {p: why for r in results for p, why in layout.sources[r.script.name].items()}
    yield from _left_out(sources, layout)
    yield from dict.fromkeys(
        "; ".join(filter(None, [it.versions, it.machine.cpu, it.date[:10]])) for it in records
    )


def _of_earlier_versions(family: Family, layout: Layout) -> Iterator[str]:
    old = {result: result.earlier for result in family.results if result.earlier}
    yield from earlier.sentences(old, words("en"))
    if 0 < len(old) < len(family.results):
        yield f"That applies to: {_some(result.script.name for result in old)}"
    if any(why.source_is_newer for why in old.values()):
        yield "The source that ran could not be found. The source here is newer."
    # What comes after it runs with today's files, and one folder cannot hold both.
    replaced = [
        layout.place(path)
        for result in old
        for path, content in layout.sources[result.script.name].items()
        if isinstance(content, bytes) and layout.members.get(layout.place(path), content) != content
    ]
    if replaced:
        yield f"It ran with another version of {_some(replaced)}. Its own page's zip has that."


def _how_it_starts(result: Result) -> tuple[object, ...]:
    settings = result.script.settings
    return settings.args, settings.env, settings.isolated


def _needs(result: Result) -> Iterator[str]:
    settings, tools = result.script.settings, result.record.tools if result.record else {}
    yield from ["uv"] if settings.isolated else []
    yield from (f"{name} {version}" for name, version in tools.items())
    needs = (need.removeprefix("command:") for need in settings.needs)
    yield from (need for need in needs if need not in tools)


def _cautions(result: Result) -> Iterator[str]:
    start = invocation(result)
    yield from (f"Set {name} yourself: it is a secret." for name, it in start.env if STARS in it)
    if STARS in start.shell_line:
        yield "The stars stand for a secret. Put your own there."
    if result.record and any(split(key)[0] == Kind.GIT for key in result.record.inputs):
        yield "It asks git about the project, so some of its output needs a clone."
    if result.script.entry and result.record and Kind.PROJECT.of() in result.record.inputs:
        yield "Not all that it read could be seen, so files may be missing here."


def _left_out(sources: Sources, layout: Layout) -> list[str]:
    withheld = [
        (path, why)
        for path, why in sources.items()
        if isinstance(why, LeftOut) and why is not LeftOut.FOLDER
    ]
    withheld.sort()
    shown = [(_shown(path, why, layout), why) for path, why in withheld]
    notes = [
        f"Left out: {name} ({why.value})" for name, why in shown if why is not LeftOut.NOT_READ
    ]
    if unread := [name for name, why in shown if why is LeftOut.NOT_READ]:  # pytest asks about all
        notes.append(f"Left out: {_some(unread)} ({LeftOut.NOT_READ.value})")
    more = len(notes) - _MOST_NAMED
    return [*notes[:_MOST_NAMED], f"Left out: {more} more"] if more > 1 else notes


def _shown(path: str, why: LeftOut, layout: Layout) -> str:
    """Where a file would lie in the zip. Folders outside the project are nobody's business."""
    if why is LeftOut.OUTSIDE:
        return readable(posixpath.basename(path))
    return readable(layout.place(path)) + ("/" if path.endswith("/") else "")


def _some(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(map(readable, names)))
    more = len(listed) - _MOST_NAMED
    return ", ".join([*listed[:_MOST_NAMED], *([f"and {more} more"] if more > 0 else [])])
