"""Links by reference, which keep a sentence readable in the raw file."""

import re
from dataclasses import dataclass, field

from proofpress.writers.files.github.escaping import attribute
from proofpress.writers.files.links import Link

NOTE_ANCHOR = "how-measured"


@dataclass(eq=False)
class References:
    """The links that one file has used so far."""

    source: str  # whose own labels are not ours to take
    earlier_title: str
    _labels: dict[tuple[str, str], str] = field(default_factory=dict)

    def label(self, link: Link) -> str:
        key = self.url(link), self.title(link)
        if key not in self._labels:
            label = name = re.sub(r"[^\w:./-]+|_", "-", link.name).lower()
            count = 1
            while label in self._labels.values() or f"[{label}]" in self.source.lower():
                count += 1
                label = f"{name}-{count}"
            self._labels[key] = label
        return self._labels[key]

    def url(self, link: Link) -> str:
        return link.url or f"#{NOTE_ANCHOR}"

    def title(self, link: Link) -> str:
        return self.earlier_title.format(link.earlier) if link.earlier else ""

    def start_tag(self, link: Link) -> str:
        title = f' title="{attribute(self.title(link))}"' if link.earlier else ""
        return f'<a href="{attribute(self.url(link))}"{title}>'

    def definitions(self) -> str:
        return "".join(
            f"[{label}]: {url}" + (f' "{attribute(title)}"\n' if title else "\n")
            for (url, title), label in self._labels.items()
        )
