"""Marks what a child Python prints, if it prints straight to the proof's own streams.

Then it steps aside for the `sitecustomize` that it hides. Any Python 3 must be able to read it.
"""

import marshal
import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))
_ORDER = "PROOFPRESS_MARKS"  # see `running.python.children`


def _mark_streams() -> None:
    import _proofpress_marks as marks  # type: ignore[import-not-found]

    pipes, sources, timed = marshal.loads(bytes.fromhex(os.environ[_ORDER]))
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        if marks.identity(descriptor) in pipes:
            stream = marks.MarkedStream(descriptor)
            stream.pipes, stream.sources = pipes, sources
            setattr(sys, name, stream.text)
            setattr(sys, "__" + name + "__", stream.text)
    if timed:  # what it starts may be what it times
        del os.environ[_ORDER]
        rest = [p for p in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if p and p != _HERE]
        if rest:
            os.environ["PYTHONPATH"] = os.pathsep.join(rest)


def _step_aside() -> None:
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != _HERE]
    sys.path_importer_cache.pop(_HERE, None)
    ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if error.name != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", ours)  # the import that is under way looks for it


if __name__ == "sitecustomize":
    if _ORDER in os.environ and sys.hexversion >= 0x03080000:
        _mark_streams()
    _step_aside()
