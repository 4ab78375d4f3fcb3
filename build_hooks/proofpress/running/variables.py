"""The environment variables that a proof depends on where no read of them can be seen."""

import re
from collections.abc import Mapping

from proofpress.records.named_variables import NEVER_INHERITED

# Read by libraries, mostly from C, and able to change a result.
STEERING_VARIABLES = (
    *("OMP_*", "GOMP_*", "KMP_*", "MKL_*", "OPENBLAS_*", "BLIS_*", "VECLIB_*", "NUMEXPR_*"),
    *("ATEN_*", "TORCH*", "PYTORCH_*", "DNNL_*", "ONEDNN_*", "NPY_*", "NUMBA_*", "XLA_*", "JAX_*"),
    *("TF_*", "CUDA_*", "CUBLAS_*", "NVIDIA_TF32_OVERRIDE", "MALLOC_*", "LD_PRELOAD", "TZ"),
    *("PYTHONHASHSEED", "PYTHONOPTIMIZE", "PYTHONMALLOC", "PYTHONPATH", "MATPLOTLIBRC"),
)
_QUOTED_WORD = re.compile(r"""["']([A-Za-z_][A-Za-z0-9_]*)["']""")
_READ_IN_PYTHON = re.compile(
    r"""(?: environ \s* (?: \[ | \.get\( ) | getenv\( ) \s* ["'] (?P<name> \w+ ) ["']
      | ["'] (?P<tested> \w+ ) ["'] \s+ (?: not \s+ )? in \s+ (?: os\. )? environ""",
    re.VERBOSE,
)
_READ_IN_SHELL = re.compile(r"\$\{?([A-Z][A-Z0-9_]*)")


def variables_named(
    own: str,
    imported: Mapping[str, str],
    children: Mapping[str, str],
    copies_all: bool,
    starts_programs: bool,
) -> list[str]:
    """Names, or prefixes with `*`, going by source text.

    `imported` and `children` hold, by name, the scripts that the proof and its children read.
    """
    names: set[str] = set()
    if copies_all:  # any word in quotes may be a key of the copy, and a longer one a prefix
        for text in (own, *(text for text in imported.values() if "environ" in text)):
            for word in _QUOTED_WORD.findall(text):
                is_prefix = len(word) > 1 and word.isupper() and word not in NEVER_INHERITED
                names.add(f"{word}*" if is_prefix else word)
    if starts_programs:
        shell_scripts = (text for name, text in children.items() if not name.endswith(".py"))
        for text in (own, *shell_scripts):
            names.update(_READ_IN_SHELL.findall(text))
        for text in (own, *children.values()):
            names.update(m["name"] or m["tested"] for m in _READ_IN_PYTHON.finditer(text))
    return sorted(names - NEVER_INHERITED)
