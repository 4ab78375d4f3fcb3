"""Makes scripts of the proofs that the config lists."""

import os
import posixpath
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from proofpress.errors import ProofpressError, suggest
from proofpress.project import notebooks, settings
from proofpress.project.languages import COMMAND, NOTEBOOK, Source, as_source, file_type, parts_of
from proofpress.project.names import Spellings, composed
from proofpress.project.project import Project
from proofpress.project.script import Entry, Part, Script, Settings
from proofpress.project.tables import Table

LARGEST_SOURCE_MB = 50
KEYS = {
    "script": 'a path, as in `script = "benchmarks/parse.py"`',
    "command": 'one string for the shell, as in `command = "pytest benchmarks"`',
    "cwd": 'a folder, as in `cwd = "benchmarks"`',
    "source": 'a path or a list of paths, as in `source = "benchmarks/test_speed.py"`',
    "outputs": 'a list of paths, as in `outputs = ["out.json"]`',
    "title": "a string",
}
_LISTS = ("source", "outputs")


def listed_scripts(project: Project, found: Collection[str]) -> dict[str, Script]:
    """A bad one carries its error. `found` names the scripts in the proofs folder."""
    scripts: dict[str, Script] = {}
    taken = {composed(name): name for name in found}
    root = _name(project, project.root)
    for table in project.tables:
        name = taken.get(table.name, table.name)
        script = Script(name, b"", name, language=COMMAND, entry=Entry(table.config, root=root))
        try:
            _refuse_second_use(project, name, scripts, found)
            script = _read(project, table, script)
        except ProofpressError as error:
            script = replace(script, error=f"{project.label(script)}: {error}")
        scripts[name] = script
    return scripts


def has_new_source(project: Project, script: Script) -> bool:
    """Whether a file that a script was read from now holds something else."""
    try:
        return any(
            as_source(name, Path(os.path.normpath(project.proofs_dir / name)).read_bytes())
            != content
            for name, content in script.own_files.items()
        )
    except (OSError, ProofpressError):
        return True


def _refuse_second_use(
    project: Project, name: str, listed: dict[str, Script], found: Collection[str]
) -> None:
    if name in found:
        raise ProofpressError(
            f"{project.shown(f'{name}.py')} is a proof of the same name. Rename one of them, or "
            "move the table's keys into that script's header."
        )
    if name in listed and (first := listed[name].entry):
        raise ProofpressError(f"{first.config} lists it too. Remove or rename one of them.")


def _read(project: Project, table: Table, blank: Script) -> Script:
    keys = _checked(table.keys)
    assert blank.entry
    cwd = _tidy(keys.get("cwd", "."))
    script = _find(project, cwd, "script", keys["script"]) if "script" in keys else ""
    sources = [_find(project, cwd, "source", path) for path in table.texts("source")]
    if script.endswith(notebooks.ENDING) and "cwd" not in keys:
        cwd = posixpath.dirname(script)  # as in Jupyter
    entry = replace(
        blank.entry,
        script=script,
        command=keys.get("command", "").strip(),
        cwd="" if cwd == "." else cwd,
        source=tuple(dict.fromkeys(sources)),
        outputs=tuple(map(_output, table.texts("outputs"))),
    )
    files = {_name(project, project.root / path): _content(project, path) for path in entry.files}
    read = with_files(replace(blank, entry=entry), files)
    if read.language == NOTEBOOK and (keys.get("args") or read.settings.args):
        raise ProofpressError("a notebook takes no `args`. Give it `env`, and read `os.environ`.")
    return replace(
        read,
        title=keys.get("title") or read.title,
        settings=_settings(read.settings, {k: v for k, v in keys.items() if k not in KEYS}),
    )


def with_files(blank: Script, own_files: dict[str, bytes]) -> Script:
    """A listed proof with these as its `own_files`, and with the settings of its header alone."""
    assert blank.entry
    script = blank.entry.script
    files = dict(zip(blank.entry.files, own_files.values(), strict=True))
    language, source = COMMAND, Source((), "", Settings())
    if script:
        kind = file_type(script, files[script])
        try:
            language, source = kind.language, kind.read(script, files[script])
        except ProofpressError as error:
            raise ProofpressError(f"in {script}, {error}") from None
    others = (part for path in files if path != script for part in parts_of(path, files[path]))
    named = tuple(own_files.items())
    file, content = named[0] if named else ("", b"")
    return replace(
        blank,
        content=content,
        title=source.title or blank.family,
        settings=source.settings,
        language=language,
        file=file,
        other_files=named[1:],
        listed_parts=_numbered([*source.parts, *others]),
    )


def _checked(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ProofpressError(f"it is {table!r}. It must be a table with `script` or `command`.")
    keys = {str(key): value for key, value in table.items() if value is not None}
    for key, value in keys.items():
        if key not in KEYS and key not in settings.KEYS:
            raise ProofpressError(
                f"it has an unknown key `{key}`. {suggest(key, [*KEYS, *settings.KEYS], 'keys')}"
            )
        items = value if key in _LISTS and isinstance(value, list) else [value]
        if key in KEYS and not all(
            isinstance(i, str) and i.strip() and "\0" not in i for i in items
        ):
            raise ProofpressError(f"`{key}` is {value!r}. It must be {KEYS[key]}.")
    if "script" in keys and "command" in keys:
        raise ProofpressError(
            "it has both `script` and `command`. To show a file that the command runs, "
            "rename `script` to `source`."
        )
    if "script" not in keys and "command" not in keys:
        raise ProofpressError("it does not say what to run. Add `script` or `command`.")
    return keys


def _settings(header: Settings, keys: dict[str, Any]) -> Settings:
    """A script's header, with the table's keys in place of its own."""
    given = settings.make_settings({"timing": header.timing, **keys}, "its table")
    chosen = {key: getattr(given, key) for key in keys}
    chosen["env"] = tuple((dict(header.env) | dict(given.env)).items())
    if given.timing != header.timing:
        chosen["repeat"] = given.repeat
    return replace(header, **chosen)


def _find(project: Project, cwd: str, key: str, given: str) -> str:
    """A file's path from the root. It is given from there, or else from `cwd`."""
    spellings = Spellings(project.root)
    for folder in (".", cwd):
        path = project.root / folder / _tidy(given)
        name = spellings.of(Path(os.path.relpath(path, project.root)).as_posix())
        if (project.root / name).is_file():
            return name
    path = project.root / _tidy(given)
    if path.is_dir():
        fix = "It is a folder: name the files in it."
    elif key == "script" and " " in given:
        fix = "Put arguments in `args`, or write the whole line as `command`."
    else:
        beside = os.listdir(path.parent) if path.parent.is_dir() else []
        near = suggest(path.name, beside, "files there") if beside else "Mend the path."
        fix = f"Paths start at the project's root. {near}"
    raise ProofpressError(f"`{key}` names {given!r}, and there is no such file. {fix}")


def _content(project: Project, path: str) -> bytes:
    try:
        if (project.root / path).stat().st_size > LARGEST_SOURCE_MB * 1e6:
            raise ProofpressError(
                f"{path} is over {LARGEST_SOURCE_MB} MB, too large to show. If it is data, "
                "it need not be named: what a proof reads is seen."
            )
        content = as_source(path, (project.root / path).read_bytes())
    except OSError as error:
        raise ProofpressError(
            f"{path} cannot be read ({error.strerror}). Check its permissions."
        ) from None
    if b"\0" in content[:1024]:
        raise ProofpressError(
            f"{path} is not UTF-8 text, so no page can show it. Run a compiled program with "
            "`command`, and name the files that it is built from in `source`."
        )
    return content


def _output(given: str) -> str:
    path = _tidy(given)
    if os.path.isabs(given) or given.startswith(("/", "~")) or path == ".":
        raise ProofpressError(
            f"`outputs` names {given!r}. Name files or folders inside the project, "
            'by relative paths, as in `outputs = ["results/out.json"]`.'
        )
    return path


def _numbered(parts: Iterable[Part]) -> tuple[Part, ...]:
    numbered, line = [], 1
    for part in parts:
        numbered.append(replace(part, first_line=line))
        line += part.text.count("\n") + 1
    return tuple(numbered)


def _tidy(path: str) -> str:
    return posixpath.normpath(path.replace(os.sep, "/"))


def _name(project: Project, path: Path) -> str:
    return Path(os.path.relpath(path, project.proofs_dir)).as_posix()
