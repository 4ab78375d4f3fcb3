"""The list that tells the files of an export from the author's own, in the docs folder."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from proofpress.errors import ProofpressError
from proofpress.project.files import write_atomically
from proofpress.writers.addresses import ASSETS, SPARE_LIST_FOLDER

LIST = f"{ASSETS}/.exported.json"


def exported_files(docs_dir: Path) -> list[str]:
    try:
        listed = json.loads((docs_dir / LIST).read_bytes())
    except FileNotFoundError:
        return []
    except (OSError, ValueError):
        listed = None
    if not isinstance(listed, list):
        raise ProofpressError(
            f"{docs_dir / LIST} is damaged. Delete it with the exported files in "
            "assets/proofpress/ and proofs/ beside it, then export again."
        )
    return [
        path
        for path in map(str, listed)
        if path.startswith(("proofs/", f"{SPARE_LIST_FOLDER}/", f"{ASSETS}/"))
        and ".." not in PurePosixPath(path).parts
    ]


def write_exported(docs_dir: Path, files: Mapping[str, bytes]) -> None:
    """Replaces the last export, and touches nothing that it did not write."""
    before = set(exported_files(docs_dir))
    for path in files.keys() - before:
        if (docs_dir / path).exists():
            raise ProofpressError(f"{docs_dir / path} is in the way of an exported file. Move it.")
    write_atomically(docs_dir / LIST, json.dumps(sorted(before | set(files)), indent=0).encode())
    for path, content in files.items():
        target = docs_dir / path
        if not target.is_file() or target.read_bytes() != content:
            write_atomically(target, content)
    for path in before - set(files):
        (docs_dir / path).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in PurePosixPath(path).parents[:-1]:
                (docs_dir / folder).rmdir()
    write_atomically(docs_dir / LIST, json.dumps(sorted(files), indent=0).encode())
