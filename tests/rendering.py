"""A project with no site, rendered in this process from records that a test makes up."""

import textwrap
from contextlib import chdir
from dataclasses import replace

from proofpress.cli.render import render_file
from proofpress.project.config import load_project, locate
from proofpress.project.discovery import discover
from proofpress.records.machine import Machine
from proofpress.records.own_inputs import own_inputs
from proofpress.records.record import Line, Record, Run
from proofpress.records.store import Recorded

HOSTILE = (
    r"""a|b [x](y) <b>z</b> @me #1 $a$ \n 5% *e* _u_ `c` ``` ~~s~~ :smile: www.a.com http://a.b """
    r"""x@y.com &amp; {x} ^ -- "q" 'r' <!-- é α!"""
)


class Repository:
    def __init__(self, root):
        self.root = root
        self.write("proofpress.toml", "")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(textwrap.dedent(text), encoding="utf-8")

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def record(self, name, output, files=None, known_lines=True, **fields):
        """Line N of the script printed line N of the output. A listed proof must be there."""
        with chdir(self.root):
            project = load_project(locate())
        if name not in discover(project):
            self.write(f"proofs/{name}.py", "raise SystemExit('it ran')\n" * 40)
        lines = [Line(text, n * known_lines) for n, text in enumerate(output.split("\n"), 1)]
        run = Run(tuple(lines), 1, files=files or {})
        inputs = own_inputs(discover(project)[name])
        machine = Machine("Fast CPU", 4, "Some OS", "3.12.1")
        record = Record(name, "2026-01-02", machine, {"numpy": "2.0"}, inputs, (run,))
        Recorded(project, "m").save(replace(record, **fields))

    def render(self, text=None, source="README.md.in", out="README.md", check=False):
        """The output's text; with `check`, whether it is up to date."""
        if text is not None:
            self.write(source, text)
        with chdir(self.root):
            passed = render_file(locate(), self.root / source, self.root / out, check, "m")
        return passed if check else self.read(out)

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in paths if ".cache" not in path.parts}
