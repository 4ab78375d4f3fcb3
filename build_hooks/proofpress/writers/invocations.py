"""How a proof is started, as a reader would start it."""

import posixpath
import re
import shlex
from dataclasses import dataclass

from proofpress.project.languages import FILE_TYPES, shebang
from proofpress.project.script import Script
from proofpress.records.packages import canonical
from proofpress.records.result import Result

NOTEBOOK_TOOLS = ("ipykernel", "nbclient")
UNQUOTABLE = re.compile(r"""["$`\\%!“”„\x00-\x1f]""")  # a shell reads these even in quotes
_PLAIN = re.compile(r"\w[\w./+=-]*|--[\w./+=-]*|-\w*|\.\.?(?:/[\w./+-]*)?")
_LOCAL = re.compile(r"(?:-e +|--editable +)?(?P<path>(?:\.|[\w.-]+/)[^:@\[]*)(?P<extras>\[.*\])?")
_SHELL_SYNTAX = re.compile(r"[|&;<>()$`*?~#\n]|^\w+=")
_NAMED_REQUIREMENT = re.compile(
    r"\s*(?P<name>[A-Za-z\d][\w.-]*)\s*(?P<extras>\[[^]]*\])?\s*(?:[<>=!~(][^;]*)?(?P<marker>;.*)?"
)


@dataclass(frozen=True)
class Invocation:
    """A program with its arguments, or a line for the shell."""

    words: tuple[str, ...]  # if there is a `line`, they follow it
    line: str
    cwd: str  # from the project's root; a proof that is not listed starts in its own folder
    env: tuple[tuple[str, str], ...]
    prefix: tuple[str, ...]  # what gives it an environment of its own

    @property
    def shell_line(self) -> str:
        return " ".join(filter(None, [self.line, *map(quoted, self.words)]))

    @property
    def needs_a_shell(self) -> bool:
        return bool(_SHELL_SYNTAX.search(self.line))

    @property
    def typed(self) -> str:
        """All of it, for a POSIX shell."""
        line, variables = self.shell_line, [_assignment(*pair) for pair in self.env]
        steps = [f"cd {quoted(as_argument(self.cwd))}"] if self.cwd else []
        if self.prefix:
            line = f"sh -c {shlex.quote(line)}" if self.needs_a_shell else line
            line = " ".join([*map(quoted, self.prefix), line])
        if not all(name.isidentifier() and name.isascii() for name, _ in self.env):
            line = f"sh -c {shlex.quote(line)}" if self.needs_a_shell else line
            return " && ".join([*steps, " ".join(["env", *variables, line])])
        if self.needs_a_shell and not self.prefix:
            # `a=1 b | c` would set it for `b` alone, and `cd d && b; c` would run `c` regardless.
            steps += [f"export {' '.join(variables)}"] if variables else []
            return "\n".join([*steps, line])
        return " && ".join([*steps, " ".join([*variables, line])])


def invocation(result: Result) -> Invocation:
    script, entry = result.script, result.script.entry
    words, prefix = script.settings.args, _isolating(result)
    if entry and entry.command:
        return Invocation(words, entry.command, entry.cwd, script.settings.env, prefix)
    cwd = entry.cwd if entry else ""
    # Rooted, so that `relpath` does not ask for the present folder.
    file = posixpath.relpath(f"/r/{entry.script}", f"/r/{cwd}") if entry else script.file_name
    words = (*_interpreter(script), as_argument(file), *words)
    return Invocation(words, "", cwd, script.settings.env, prefix)


def quoted(word: str) -> str:
    """For sh, cmd and PowerShell alike; for sh alone, if it has what is `UNQUOTABLE`."""
    if _PLAIN.fullmatch(word):
        return word
    return shlex.quote(word) if UNQUOTABLE.search(word) else f'"{word}"'


def as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def is_notebook(script: Script) -> bool:
    return bool(script.entry and script.entry.script.endswith(".ipynb"))


def _interpreter(script: Script) -> list[str]:
    if script.language == "python":
        return ["python"]
    if is_notebook(script):
        return ["jupyter", "execute"]
    words = shebang(script.content).split()
    if not words:
        kind = FILE_TYPES.get(posixpath.splitext(script.path)[1])
        return list(kind.interpreters[:1]) if kind else []
    words[0] = posixpath.basename(words[0])
    plain = words[2:] if words[1:2] == ["-S"] else words[1:]
    is_plain = words[0] == "env" and plain and plain[0][0] != "-" and "=" not in plain[0]
    return plain if is_plain else words


def _isolating(result: Result) -> tuple[str, ...]:
    settings = result.script.settings
    if not settings.isolated:
        return ()
    packages = result.record.packages if result.record else {}
    resolved = {canonical(name): version for name, version in packages.items()}
    cwd = result.script.entry.cwd if result.script.entry else f"proofs/{result.script.folder}"
    wanted = [_pinned(it.strip(), resolved, cwd) for it in settings.dependencies or packages]
    wanted += NOTEBOOK_TOOLS if is_notebook(result.script) else ()
    with_each = (word for requirement in wanted for word in ("--with", requirement))
    return "uv", "run", "--isolated", "--no-project", *with_each


def _pinned(requirement: str, resolved: dict[str, str], cwd: str) -> str:
    """At the version that was measured. A path is given from `cwd`, and a URL stays as it is."""
    if local := _LOCAL.fullmatch(requirement):
        path = posixpath.relpath(f"/r/r/r/{local['path']}", f"/r/r/r/{cwd}")
        return (path if path.startswith(".") else f"./{path}") + (local["extras"] or "")
    named = _NAMED_REQUIREMENT.fullmatch(requirement)
    if named is None or (version := resolved.get(canonical(named["name"]))) is None:
        return requirement
    release = version.partition("+")[0]
    return f"{named['name']}{named['extras'] or ''}=={release}{named['marker'] or ''}"


def _assignment(name: str, value: str) -> str:
    if name.isidentifier() and name.isascii():
        return f"{name}={quoted(value)}"
    return shlex.quote(f"{name}={value}")
