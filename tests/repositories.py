"""A git repository of records that are written, not measured, and its page as documents."""

import os
import subprocess
from itertools import count

from proofpress.hosts.folder import read_pages
from proofpress.project.config import load_project, locate
from proofpress.project.files import digest_of
from proofpress.records import format
from proofpress.records.machine import Machine
from proofpress.records.record import Line, Record, Run
from sites import Site, header

SOURCE = header(frozen=True) + "print('t: 1')\n"
_seconds = count(1)


class Repository(Site):
    """`top` is the repository's folder, where that is above the project's."""

    def __init__(self, root, top=None):
        super().__init__(root)
        self.top, self._days = top or root, count(1)
        self.write(".gitignore", ".cache/\nsite/\n")
        self.git("init", "-qb", "main")

    def git(self, *arguments, **variables):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        done = subprocess.run(
            ["git", "-C", self.top, *who, *arguments],
            env=os.environ | variables,
            check=True,
            capture_output=True,
            text=True,
        )
        return done.stdout.strip()

    def commit(self, tag=""):
        """Commits all, on the next day of March 2025, and gives the short id."""
        self.git("add", "-A")
        date = f"2025-03-{next(self._days):02}T12:00:00Z"
        self.git("commit", "-qm", "A change", "--allow-empty", GIT_AUTHOR_DATE=date)
        if tag:
            self.git("tag", "-am", "A release", tag)
        return self.git("rev-parse", "HEAD")[:7]

    def measured(self, name, output, machine="m", source=SOURCE, date="2025-01-01", files=None):
        """Writes a script, and a record of it as the first release wrote them."""
        self.proof(name, source)
        lines = tuple(Line(text, source.count("\n")) for text in output.split("\n"))
        record = Record(
            name,
            f"{date}T00:00:00+00:00",
            Machine(f"{machine}'s CPU", 2, "Linux", "3.11"),
            {},
            {f"file:{name}.py": digest_of(source)},
            (Run(lines, next(_seconds), files=files or {}),),
        )
        return self.write(f"proofs/recorded/{machine}/{name}.json", format.dump(record))

    def cloned(self, *flags):
        self.git("clone", "-q", *flags, self.top.as_uri(), "../cloned")
        clone = Site(self.top.parent / "cloned" / self.root.relative_to(self.top))
        self.git("-C", "../cloned", "checkout", "-q", ".")  # over what a new `Site` writes
        return clone


def read(site, page):
    """The edition, and its one page's text."""
    site.page(page)
    edition = read_pages(load_project(locate(site.root / "mkdocs.yml")), print)
    return edition, edition.placeholders.plain(edition.documents[0].markdown).strip()
