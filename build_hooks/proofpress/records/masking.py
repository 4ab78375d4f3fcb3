"""Every proof's source and command are published, so the secrets that they spell are starred out."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from proofpress.project.commands import values_in
from proofpress.project.project import Project
from proofpress.project.script import Script
from proofpress.project.secrets import URL_PASSWORD, Secrets, is_secret_by_name
from proofpress.records.result import Results

STARS = "********"
_BETWEEN = r"""["']?\s*[=:,\s\x00]\s*["']?(?:(?i:Bearer|Basic|token) +)?"""  # a name and its value


def with_secrets_masked(project: Project, results: Results) -> Results:
    known, masked = Secrets.known(project), dict(results)
    for name, result in results.items():
        script = without_secrets(project, result.script, known)
        had_a_secret = script is not result.script
        script = _with_start(script, _without_local_paths(project, script))
        if script is not result.script:
            masked[name] = replace(result, script=script, had_a_secret=had_a_secret)
    return masked


def starred_beside_names(content: bytes, values: Iterable[tuple[str, str]]) -> bytes:
    """For a secret that is too short or too plain to be told anywhere else."""
    for name, value in values:
        if is_secret_by_name(name, value):
            pattern = rf"({re.escape(name)}{_BETWEEN}){re.escape(value)}(?!\w)"
            content = re.sub(pattern.encode(errors="replace"), rb"\1" + STARS.encode(), content)
    return content


def without_secrets(project: Project, script: Script, known: Secrets) -> Script:
    """The same object, if it has none."""
    values = list(values_in(script))
    texts = [*script.own_files.values(), *(value.encode(errors="replace") for _, value in values)]
    if not (values or script.settings.dependencies or any(map(known.found_in, texts))):
        return script
    if any(map(known.found_in, texts)):
        secrets = Secrets.known(project, script.text, script)
    else:
        secrets = Secrets(values, public=script.text)

    def in_bytes(content: bytes) -> bytes:
        return secrets.masked(starred_beside_names(content, values))

    def in_text(text: str) -> str:
        return in_bytes(text.encode(errors="replace")).decode()

    started = _with_start(
        script, lambda text: URL_PASSWORD.sub(rf"\g<before>{STARS}", in_text(text))
    )
    if all(in_bytes(content) == content for content in script.own_files.values()):
        return started
    return replace(
        started,
        content=in_bytes(script.content),
        title=in_text(script.title),
        other_files=tuple((name, in_bytes(content)) for name, content in script.other_files),
        listed_parts=tuple(replace(it, text=in_text(it.text)) for it in script.listed_parts),
    )


def _without_local_paths(project: Project, script: Script) -> Callable[[str], str]:
    cwd = project.root / script.entry.cwd if script.entry else project.proofs_dir / script.folder

    def changed(text: str) -> str:
        for folder, word in ((project.root, None), (Path.home(), "~")):
            if folder.name and str(folder) in text:
                word = word or Path(os.path.relpath(folder, cwd)).as_posix()
                text = re.sub(rf"(?<![\w.-]){re.escape(str(folder))}(?![\w.-])", word, text)
        return text

    return changed


def _with_start(script: Script, changed: Callable[[str], str]) -> Script:
    """With a change to each text that says how it is started. The same object, if none changes."""
    old, entry = script.settings, script.entry
    if not (entry or old.args or old.env or old.dependencies):
        return script
    settings = replace(
        old,
        args=tuple(changed("\0".join(old.args)).split("\0")) if old.args else (),
        env=tuple((name, changed(f"{name}={it}").partition("=")[2]) for name, it in old.env),
        dependencies=tuple(map(changed, old.dependencies)),
    )
    entry = entry and replace(entry, command=changed(entry.command))
    is_same = settings == old and entry == script.entry
    return script if is_same else replace(script, settings=settings, entry=entry)
