"""The plugin's options in mkdocs.yml."""

import math
from pathlib import Path
from typing import Any

from mkdocs.config import base
from mkdocs.config import config_options as option

from proofpress.errors import ProofpressError, suggest
from proofpress.project.project import Project, core_count


class Positive(base.BaseConfigOption[Any]):
    def __init__(self, default: float | None, whole: bool = False) -> None:
        super().__init__()
        self.default, self._whole = default, whole

    def run_validation(self, value: object) -> Any:
        if value is None:
            return self.default
        kinds = (int,) if self._whole else (int, float)
        if isinstance(value, bool) or not isinstance(value, kinds) or not 0 < value < math.inf:
            kind = "a whole number" if self._whole else "a number"
            raise base.ValidationError(f"in mkdocs.yml, {value!r} must be {kind} above 0.")
        return value


class Options(base.Config):  # type: ignore[no-untyped-call]
    proofs_dir = option.Type(str, default="proofs")
    cache_dir = option.Type(str, default=".cache/proofpress")
    timeout = Positive(300)
    jobs = Positive(None, whole=True)
    max_output_mb = Positive(10)
    warm_start = option.Type(bool, default=True)
    preload = option.ListOfItems(option.Type(str), default=[])
    machine = option.Optional(option.Type(str))

    def validate(self) -> tuple[base.ConfigErrors, base.ConfigWarnings]:
        """A misspelt option is an error here, not a warning: it could publish the wrong numbers."""
        errors, warnings = super().validate()
        known = [name for name, _ in self._schema]
        unknown = [key for key in self if key not in (*known, "enabled")]
        errors += [
            (
                key,
                base.ValidationError(
                    f"mkdocs.yml has an unknown option. {suggest(key, known, 'options')}"
                ),
            )
            for key in unknown
        ]
        return errors, [warning for warning in warnings if warning[0] not in unknown]


def make_project(options: Options, config: Any) -> Project:
    root = Path(config.config_file_path or "mkdocs.yml").resolve().parent
    proofs, cache = (
        (root / folder).resolve() for folder in (options.proofs_dir, options.cache_dir)
    )
    docs, site = Path(config.docs_dir).resolve(), Path(config.site_dir).resolve()
    if options.proofs_dir != "proofs" and not proofs.is_dir():
        raise ProofpressError(
            f"mkdocs.yml: `proofs_dir` is {options.proofs_dir!r}, which is no folder. "
            "Create it, or mend the name."
        )
    if root.is_relative_to(proofs) or proofs.is_relative_to(site):
        raise ProofpressError(
            "mkdocs.yml: `proofs_dir` must be a folder of its own, outside `site_dir`, "
            "since every script in it is run. Try `proofs_dir: proofs`."
        )
    if root.is_relative_to(cache) or any(map(cache.is_relative_to, (docs, site, proofs))):
        raise ProofpressError(
            "mkdocs.yml: `cache_dir` must be a folder of its own, outside the docs, the proofs and "
            "the built site. Try `cache_dir: .cache/proofpress`."
        )
    return Project(
        root=root,
        proofs_dir=proofs,
        cache_dir=cache,
        timeout=options.timeout,
        jobs=options.jobs or core_count(),
        max_output_mb=options.max_output_mb,
        warm_start=options.warm_start,
        preload=tuple(options.preload),
        machine=options.machine or None,
    )
