"""Where the things that we add lie in a built site. Released addresses never change."""

import posixpath
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from proofpress.project.files import digest_of

ASSETS = "assets/proofpress"
STYLES, SCRIPT = f"{ASSETS}/proofpress.css", f"{ASSETS}/proofpress.js"
SPARE_LIST_FOLDER = "all-proofs"  # where the author has a page of their own at proofs/


@dataclass(frozen=True)
class Addresses:
    """The URLs of the proofs' pages, which differ by language and by the site's kind of URL."""

    directory_urls: bool = True
    language_folder: str = ""
    anchors_name_their_page: bool = False  # for links that must survive being copied
    list_folder: str = "proofs"

    def page(self, proof: str = "") -> str:
        """The URL of a proof's page, or of the list of proofs."""
        url = quote(self.built_page(proof))
        return url.removesuffix("index.html") if self.directory_urls else url

    def built_page(self, proof: str = "") -> str:
        return posixpath.join(self.language_folder, self._folder(proof), "index.html")

    def page_source(self, proof: str = "") -> str:
        """The Markdown file that a host takes that page to come from."""
        return f"{self._folder(proof)}/index.md"

    def _folder(self, proof: str) -> str:
        return f"proofs/{proof}" if proof else self.list_folder


def proof_file(proof: str, name: str) -> str:
    return f"proofs/{proof}/{name}"


def page_zip(page_path: str, proofs: list[str]) -> str:
    stem = PurePosixPath(page_path).name.partition(".")[0]
    return f"{ASSETS}/{digest_of(repr(proofs))[:8]}/{stem}-proofs.zip"


def relative(page_url: str, target_url: str) -> str:
    path = posixpath.relpath(f"/{target_url}", "/" + posixpath.dirname(page_url))
    return path + ("/" if target_url.endswith("/") or not target_url else "")
