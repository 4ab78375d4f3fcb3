"""Tells whose code is running: the proof's own, a package's, Python's or ours."""

import os
import site
import sys
from types import FrameType

OURS = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
# On Windows, `site` also names Python's whole folder, and compiled modules lie in `DLLs`.
SITE = tuple(
    folder + os.sep
    for folder in (*site.getsitepackages(), site.getusersitepackages())
    if folder and folder not in (sys.prefix, sys.base_prefix)
)
_STANDARD = (os.path.dirname(os.__file__), os.path.join(sys.base_exec_prefix, "DLLs"))
INSTALLED = (*SITE, *(folder + os.sep for folder in _STANDARD), OURS)


def callers() -> list[FrameType]:
    """The stack, nearest first, without our frames."""
    frames = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if not frame.f_code.co_filename.startswith(OURS):
            frames.append(frame)
        frame = frame.f_back
    return frames


def is_own(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith((*INSTALLED, "<"))


def asked_by_own_code(frames: list[FrameType]) -> bool:
    """Whether the nearest caller outside the standard library is the proof, not a package."""
    for frame in frames:
        if frame.f_code.co_filename.startswith(SITE):
            return False
        if is_own(frame):
            return True
    return False
