"""What rendering keeps from one build to the next. All of it is only a speed-up."""

import sys
from contextlib import suppress
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

import proofpress
from proofpress.project.files import digest_of
from proofpress.project.project import Project
from proofpress.records.memo import Memo
from proofpress.records.packages import Packages


def open_memo(project: Project, packages: Packages) -> Memo:
    # An editable install of ours changes without the installed packages changing.
    ours = sorted(Path(proofpress.__file__).parent.rglob("*.py"))
    software = sys.version, packages.signature, [module.stat().st_mtime_ns for module in ours]
    return Memo(project.cache_dir / "memo", digest_of(repr(software)))


class TemplateCache(FileSystemBytecodeCache):
    """Compiled templates, which would be a third of a small site's rebuild."""

    def __init__(self, project: Project) -> None:
        super().__init__(str(project.cache_dir / "templates"))

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # a damaged file is a miss
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
