"""Names all the code that a build runs, for what is kept from one build to the next."""

import sys
from pathlib import Path

import proofpress
from proofpress.project.files import digest_of
from proofpress.records.packages import Packages


def software(packages: Packages) -> str:
    # An editable install changes without the installed packages changing.
    ours = sorted(Path(proofpress.__file__).parent.rglob("*.py"))
    stamps = [module.stat().st_mtime_ns for module in ours]
    return digest_of(repr((sys.version, packages.signature, stamps)))
