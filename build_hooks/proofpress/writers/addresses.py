"""Where the things that we add lie in a built site. Released addresses never change."""

import posixpath
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from proofpress.project.files import digest_of

ASSETS = "assets/proofpress"
STYLES, SCRIPT = f"{ASSETS}/proofpress.css", f"{ASSETS}/proofpress.js"


@dataclass(frozen=True)
class Addresses:
    """The URLs of the proofs' pages, which differ by language and by the site's kind of URL."""

    directory_urls: bool = True
    language_folder: str = ""

    def page(self, proof: str = "") -> str:
        """Of a proof's page, or of the list of proofs."""
        folder = quote(posixpath.join(self.language_folder, "proofs", proof, ""))
        return folder if self.directory_urls else f"{folder}index.html"


def page_source(proof: str = "") -> str:
    """The Markdown file that a host takes a proof's page, or the list of proofs, to come from."""
    return posixpath.join("proofs", proof, "index.md")


def proof_file(proof: str, name: str) -> str:
    return f"proofs/{proof}/{name}"


def page_zip(page_path: str, proofs: list[str]) -> str:
    stem = PurePosixPath(page_path).name.partition(".")[0]
    return f"{ASSETS}/{digest_of(repr(proofs))[:8]}/{stem}-proofs.zip"


def relative(page_url: str, target_url: str) -> str:
    path = posixpath.relpath(f"/{target_url}", "/" + posixpath.dirname(page_url))
    return path + ("/" if target_url.endswith("/") or not target_url else "")
