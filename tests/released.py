"""The site in fixtures/released-site/, and what the first release showed for it.

Its scripts print known numbers, times RELEASED_PACE: 1 here, 2 in the records of `laptop` and 3
in those of `server`. Those records and the Zensical export in docs/ are as that release wrote them.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urljoin

from bs4 import BeautifulSoup

FIXTURE = Path(__file__).parent / "fixtures/released-site"

# For each item of a page's list: the text after its name, and where each value in it links to.
# None stands where the release made no link and promised none, so a later one may add it.
HOME = {
    "fast": ("2.50 ms", "speed/#L14"),
    "own macro": ("4", "speed/#L15"),
    "own filter": ("(2.50 ms)", "speed/#L14"),
    "jinja macro": ("5 ms", "speed/#L14"),
    "included": ("10 ms", "speed/#L15"),
    "drawn": ("200 µs", "figures/plot/#L14"),
    "handed over": ("42", "figures/plot/#L15"),
    "total": ("42 kB", "reads/#L14"),
    "shards": ("2", "reads/#L15"),
    "tuned": ("False", "reads/#L16"),
    "words": ("4", "declared/#L9"),
    "accents": ("42", "café au lait/#L4"),
    "recorded elsewhere": ("900 MB/s", "hardware/special/#L7"),
    "unmeasured": ("not measured", None),
    "unmeasured sum": ("not measured", None),
    "neither branch": ("[not measured]", None),
    "measured": ("True False", None),
    "title": ("Two ways to do the work.", None),
    "link": ("Two ways to do the work.", None),
    "link with words": ("the script", None),
    "in code": ("2.50 ms ${{ secrets.X }}", None),
    "raw": ('{{ p["fast"] }}', None),
}
VALUES = {
    "commas": ("1,200", "forms/#L7"),
    "arrow": ("250 µs", "forms/#L8"),
    "spaces": ("414.1 MiB", "forms/#L9"),
    "inside": ("0.78", "forms/#L10"),
    "pattern": ("49 KB", "forms/#L11"),
    "tensor": ("0.2500", "forms/#L12"),
    "truth": ("True", "forms/#L13"),
    "version": ("2.13.0+cpu", "forms/#L15"),
    "nan": ("nan", "forms/#L16"),
    "date": ("2026-01-05", "forms/#L21"),
    "markup": ("<b>a & b</b>", "forms/#L22"),
    "exact": ("0.3", "forms/#L23"),
    "coloured": ("7", "forms/#L33"),
    "letter case": ("1,200", "forms/#L7"),
    "has label": ("True False", None),
    "add": ("2.75 ms", "speed/#L14"),
    "subtract": ("7.5 ms", "speed/#L15"),
    "multiply": ("7.5 ms", "speed/#L14"),
    "divide": ("4", "speed/#L15"),
    "floor": ("171", "forms/#L7"),
    "modulo": ("3", "forms/#L7"),
    "power": ("9", "forms/#L10"),
    "reflected": ("2", "forms/#L10"),
    "negate": ("3.75", "forms/#L18"),
    "per item": ("0.00833 ms", "speed/#L15"),
    "own unit": ("80 ops", "forms/#L19"),
    "rest of share": ("87.5%", "forms/#L17"),
    "to": ("2,500 µs", "speed/#L14"),
    "to bytes": ("0.404 GiB", "forms/#L9"),
    "to percent": ("25%", "speed/#L14"),
    "digits": ("410 MiB", "forms/#L9"),
    "bare": ("2.50", "speed/#L14"),
    "plain": ("2.50 ms", None),
    "text": ("10 ms (median of 5)", "speed/#L15"),
    "code": ("mm", "forms/#L20"),
    "data": ("MM 4", None),
    "key": ("64", "forms/#L28"),
    "attribute": ("4", "forms/#L28"),
    "nested": ("20", "speed/#L17"),
    "negative index": ("2", "forms/#L27"),
    "slice": ("1 2", "forms/#L27"),
    "loop": ("mm add relu", "forms/#L26"),
    "keys": ("width depth name", None),
    "values": ("64 4 small", "forms/#L28"),
    "items": ("width=64 depth=4 name=small", "forms/#L28"),
    "all": ("0.9, 0.25, 0.5", "forms/#L25"),
    "last of all": ("0.5", "forms/#L25"),
    "min": ("0.25", "forms/#L25"),
    "max": ("0.9", "forms/#L25"),
    "max of json": ("3", "forms/#L27"),
    "max by key": ("100", "speed/#L17"),
    "sum": ("1.65", "forms/#L25"),
    "sum by key": ("222", "speed/#L17"),
    "length": ("3 3", None),
    "sort": ("0.25 0.5 0.9", "forms/#L25"),
    "sort back": ("3 2 1", "forms/#L27"),
    "first and last": ("mm relu", "forms/#L26"),
    "map": ("1 10 100", "speed/#L17"),
    "select": ("2 4", "forms/#L32"),
    "round": ("414 MiB", "forms/#L9"),
    "round to places": ("0.8", "forms/#L10"),
    "abs": ("3.75", "forms/#L18"),
    "int and float": ("0.78 1200", None),
    "format filter": ("0.8", None),
    "format method": ("0.780", None),
    "upper": ("MM", None),
    "joined": ("about 2.50 ms", "speed/#L14"),
    "condition": ("quicker", None),
    "cited": ("5 ms", None),
    "cited with url": ("0.538 µs", None),
    "against cited": ("2", "speed/#L15"),
}
CLAIMS = [
    *("less", "a chain", "and not", "or", "a truth", "near", "near by a fraction"),
    *("near by a distance", "equal text", "a member", "a plain number", "the largest"),
    *("not on the server", "from a macro"),
]
# The rows of the table under each heading. A chart's table holds the points that it draws.
TABLES = {
    "chart": ["1 2 3 6 9", "10 20 30 60 90", "100 200 300 600 900"],
    "series": ["1 7 2", "2 14 4"],
    "defaults": ["1 2 4 6", "10 20 40 60", "100 200 400 600"],
    "table": ["1 2", "10 20", "100 200"],
    "chosen": ["7 cold", "14 cold", "2 hot", "4 hot"],
    "pairs": ["1 2", "3 4"],
    "columns": ["1 5", "2 6"],
}


class Copy:
    """A copy of the released site, driven only as its owner would: by commands and files."""

    def __init__(self, root):
        self.root = shutil.copytree(FIXTURE, root)

    def run(self, program, *arguments, status=0, cwd=".", **env):
        result = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            cwd=self.root / cwd,
            env=os.environ | {"NO_MKDOCS_2_WARNING": "1"} | env,
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def cli(self, *arguments, **options):
        return self.run("proofpress", *arguments, **options).stdout

    def edit(self, path, old, new):
        file = self.root / path
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")

    def page(self, url, folder="site"):
        return Page(self.root / folder, url)


class Page:
    """A built page, with its links given from the root of the site."""

    def __init__(self, folder, url):
        self.url = url
        file = folder / url if url.endswith(".html") else folder / url / "index.html"
        self.html = BeautifulSoup(file.read_text("utf-8"), "html.parser")
        for hidden in self.html.select("template"):
            hidden.decompose()

    def links(self, selector, inside=None):
        found = (inside or self.html).select(selector)
        targets = (element.get("href") or element["src"] for element in found)
        return [unquote(urljoin(f"/{self.url}", target)).removeprefix("/") for target in targets]

    def item(self, name):
        (item,) = (li for li in self.html.select("li") if li.text.startswith(f"{name}: "))
        return item

    def shown(self, name):
        return self.item(name).text.removeprefix(f"{name}: ").strip()

    def block(self, heading):
        return self.html.find(id=heading).find_next_sibling()

    def claims(self, selector=".proof-claim"):
        return [claim.text for claim in self.html.select(selector)]
