"""Takes what is private out of a run's output and saved files."""

import getpass
import os
import re
import site
import socket
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

from proofpress.project.project import Project
from proofpress.running.sandbox import Sandbox

_SECRET_NAME = re.compile(
    r"TOKEN(?:$|_)|SECRET|PASSW|CREDENTIAL|(?:API|ACCESS|PRIVATE|AUTH)_?KEY", re.IGNORECASE
)
_ASKS_FOR_USER = re.compile(r"getuser|getlogin|getpwuid|whoami|\b(?:USER|USERNAME|LOGNAME)\b")
_ASKS_FOR_HOST = re.compile(r"hostname|getfqdn|\bnode\(|uname", re.IGNORECASE)
_SVG_DATE = re.compile(rb"\s*<dc:date>[^<]*</dc:date>")


class Scrubber:
    """Replaces this machine's paths, names and secrets with neutral words."""

    def __init__(self, project: Project, sandbox: Sandbox, code: str) -> None:
        folder = project.proofs_dir.name
        places: list[tuple[Path | str, str]] = [
            (tempfile.gettempdir(), "<tmp>"),
            (Path.home(), "~"),
            (sys.base_prefix if sys.base_prefix != "/usr" else "", "<python>"),
            (sys.prefix if sys.prefix != "/usr" else "", "<python>"),
            (sysconfig.get_path("stdlib"), "<python>"),
            *((path, "<site-packages>") for path in site.getsitepackages()),
            (sandbox.home.parent, "<tmp>"),
            (sandbox.home, "<tmp>"),
            (sandbox.temp, "<tmp>"),
            (project.root, "."),
            (project.proofs_dir, folder),
            (sandbox.proofs, folder),
        ]
        if project.root.is_relative_to(sandbox.real_top):
            places.append((sandbox.top / project.root.relative_to(sandbox.real_top), "."))
        self._words = {
            spelling: word
            for place, word in places
            if len(str(place)) > 1
            for spelling in (str(place), os.path.realpath(place))
        }
        paths = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        patterns = [rf"(?<![\w.~>])(?:{paths})(?![\w-])"]
        for name, value in os.environ.items():
            a_key = name.upper().endswith("_KEY") and not value.isalpha()  # but not SORT_KEY=name
            if (a_key or _SECRET_NAME.search(name)) and len(value) >= 8 and not value.isdigit():
                self._words.setdefault(value, "<secret>")
                patterns.append(re.escape(value))
        for name, word in _identities(code):
            self._words.setdefault(name, word)
            patterns.append(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
        self._pattern = re.compile("|".join(patterns))

    def text(self, text: str) -> str:
        if not any(private in text for private in self._words):
            return text
        return self._pattern.sub(lambda match: self._words[match[0]], text)

    def file(self, name: str, content: bytes) -> bytes:
        try:
            text = content.decode()
        except UnicodeDecodeError:
            return content
        if "\0" in text:
            return content
        if not name.lower().endswith((".svg", ".html", ".xml")):
            return self.text(text).encode()
        if any(private in text for private in self._words):
            text = self._pattern.sub(lambda m: self._words[m[0]].replace("<", "&lt;"), text)
        return _SVG_DATE.sub(b"", text.encode())


def _identities(code: str) -> list[tuple[str, str]]:
    """A name like "root" or "max" is also a word, so it goes only if the script asked for it."""
    host = socket.gethostname()
    names = [(host, "<host>", _ASKS_FOR_HOST), (host.partition(".")[0], "<host>", _ASKS_FOR_HOST)]
    with suppress(OSError, KeyError):
        names.append((getpass.getuser(), "<user>", _ASKS_FOR_USER))
    return [
        (name, word)
        for name, word, asking in names
        if re.search(r"[^\W\d]", name)
        and name != "localhost"
        and (asking.search(code) or (len(name) >= 6 and not name.isalpha()) or len(name) >= 10)
    ]
