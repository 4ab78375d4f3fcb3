"""Keeps the matplotlib figures that a proof shows or leaves open, and makes SVGs repeatable."""

import functools
import os
import re
import sys
import weakref
from importlib.machinery import PathFinder
from typing import Any

from .drawings import as_svg, layout_held, saved_as

_WINDOWED = ("tk", "qt", "gtk", "wx", "macosx", "web", "nb", "notebook")
_PICTURES = ("svg", "png", "jpg", "jpeg", "webp")
_MOST_EARLIER_STATES = 20  # an animation shows thousands
_DATE = re.compile(rb"<dc:date>[^<]*</dc:date>")


class _History:
    """What has been done with one figure."""

    def __init__(self) -> None:
        self.is_saved = False
        self.picture: tuple[str, dict[str, Any]] | None = None  # the last that the script saved
        self.path = ""  # where we keep the state that was last shown
        self.content = b""
        self.earlier_states = 0


class Plots:
    """The figures of one interpreter. It is also a finder, to patch matplotlib as it loads."""

    def __init__(self) -> None:
        self._folder = ""
        self._histories: weakref.WeakKeyDictionary[Any, _History] = weakref.WeakKeyDictionary()
        self._twins: dict[str, tuple[str, bytes]] = {}  # by our path: the script's file, as it was

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def start(self, folder: str) -> None:
        self._folder = folder

    def finish(self) -> dict[str, str]:
        """Keeps what is open and unsaved. Gives each file of ours that the script has saved too."""
        for figure in _open_figures():
            if not self._history(figure).is_saved:
                self._keep(figure)
        return {
            os.path.basename(ours): os.path.relpath(theirs, self._folder).replace(os.sep, "/")
            for ours, (theirs, content) in self._twins.items()
            if _read(theirs) == content and _read(ours)
        }

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        patches = {"matplotlib.figure": self._patch_figure, "matplotlib.pyplot": self._patch_pyplot}
        spec: Any = PathFinder.find_spec(name, path) if name in patches else None
        if spec is not None:
            execute = spec.loader.exec_module

            def exec_module(module: Any) -> None:
                execute(module)
                patches[name](module)

            spec.loader.exec_module = exec_module
        return spec

    def _history(self, figure: Any) -> _History:
        return self._histories.setdefault(figure, _History())

    def _keep(self, figure: Any) -> None:
        """`figure-N.svg` is always the last state of the Nth figure, since pages cite it so."""
        history = self._history(figure)
        if history.path and _looks_as_kept(figure, history):
            return
        if history.path:
            self._set_aside(history)
        else:
            history.path = self._free_path()
        self._note_twin(figure, history)
        history.content = as_svg(figure)
        with open(history.path, "wb") as file:
            file.write(history.content)

    def _free_path(self) -> str:
        number = 1
        while os.path.exists(path := os.path.join(self._folder, f"figure-{number}.svg")):
            number += 1
        return path

    def _set_aside(self, history: _History) -> None:
        twin = self._twins.pop(history.path, None)
        if history.earlier_states < _MOST_EARLIER_STATES:
            history.earlier_states += 1
            path = f"{history.path.removesuffix('.svg')}-state-{history.earlier_states}.svg"
            with open(path, "wb") as file:
                file.write(history.content)
            if twin:
                self._twins[path] = twin

    def _note_twin(self, figure: Any, history: _History) -> None:
        """Notes the script's own picture of the figure, if saving it again would give the same."""
        if history.picture is None:
            return
        path, options = history.picture
        with layout_held(figure):
            again = saved_as(figure, options)
        if _same(content := _read(path), again) and path != history.path:
            self._twins[history.path] = path, content

    def _saved(self, figure: Any, target: Any, options: dict[str, Any]) -> None:
        history = self._history(figure)
        history.is_saved = True
        if not isinstance(target, str | os.PathLike):
            return
        path = os.path.abspath(os.fsdecode(target))
        kind = options.get("format") or os.path.splitext(path)[1][1:]
        if not kind:
            kind = figure.canvas.get_default_filetype()
            path = f"{path.rstrip('.')}.{kind}"
        in_reach = os.path.splitdrive(path)[0] == os.path.splitdrive(self._folder)[0]
        if in_reach and kind.lower() in _PICTURES and path.lower().endswith(_PICTURES):
            history.picture = path, options | {"format": kind}
            if history.path not in ("", path) and _looks_as_kept(figure, history):
                self._twins[history.path] = path, _read(path)

    def _patch_figure(self, module: Any) -> None:
        save = module.Figure.savefig

        @functools.wraps(save)
        def savefig(figure: Any, fname: Any, *args: Any, **options: Any) -> Any:
            matplotlib = sys.modules["matplotlib"]
            # Without a salt, an SVG's ids are random.
            salt = matplotlib.rcParams["svg.hashsalt"] or "p"
            with matplotlib.rc_context({"svg.hashsalt": salt}):
                result = save(figure, fname, *args, **options)
            self._saved(figure, fname, options)
            return result

        module.Figure.savefig = savefig
        module.Figure.show = lambda figure, warn=True: self._keep(figure)

    def _patch_pyplot(self, pyplot: Any) -> None:
        switch, save = pyplot.switch_backend, pyplot.savefig

        @functools.wraps(save)
        def savefig(*args: Any, **options: Any) -> Any:
            """pyplot draws the figure again after saving it, which must not count as a change."""
            figure = pyplot.gcf()
            canvas = figure.canvas
            canvas.draw_idle = layout_held(figure)(canvas.draw_idle)
            try:
                return save(*args, **options)
            finally:
                del canvas.draw_idle

        @functools.wraps(pyplot.show)
        def show(*args: Any, block: bool | None = None, **kwargs: Any) -> None:
            for figure in _open_figures():
                self._keep(figure)
            if block is not False and not pyplot.isinteractive():
                pyplot.close("all")  # as when the reader closes the windows

        @functools.wraps(switch)
        def switch_backend(backend: Any) -> None:
            switch("agg" if str(backend).lower().startswith(_WINDOWED) else backend)

        pyplot.show, pyplot.savefig, pyplot.switch_backend = show, savefig, switch_backend


def _open_figures() -> list[Any]:
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    managers = sorted(helpers.Gcf.figs.items()) if helpers else []
    return [manager.canvas.figure for _, manager in managers]


def _looks_as_kept(figure: Any, history: _History) -> bool:
    if history.earlier_states == _MOST_EARLIER_STATES:
        return False  # an animation would be drawn twice for each frame
    with layout_held(figure):
        return _same(as_svg(figure), history.content)


def _same(one: bytes, other: bytes) -> bool:
    return _DATE.sub(b"", one) == _DATE.sub(b"", other)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""
