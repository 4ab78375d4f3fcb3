"""Keeps the matplotlib figures that a proof shows or leaves open, and makes SVGs repeatable."""

import functools
import os
import sys
import weakref
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any

_WINDOWED = ("tk", "qt", "gtk", "wx", "macosx", "web", "nb", "notebook")
_saved: "weakref.WeakSet[Any]" = weakref.WeakSet()
_kept: "weakref.WeakKeyDictionary[Any, str]" = weakref.WeakKeyDictionary()
_folder = ""


def _keep(figure: Any) -> None:
    if figure not in _kept:
        number = 1
        while os.path.exists(path := os.path.join(_folder, f"figure-{number}.svg")):
            number += 1
        _kept[figure] = path
    figure.savefig(_kept[figure])


def _open_figures() -> list[Any]:
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    managers = sorted(helpers.Gcf.figs.items()) if helpers else []
    return [manager.canvas.figure for _, manager in managers]


def _patch_figure(module: Any) -> None:
    save = module.Figure.savefig

    @functools.wraps(save)
    def savefig(figure: Any, *args: Any, **kwargs: Any) -> Any:
        _saved.add(figure)
        matplotlib = sys.modules["matplotlib"]
        # Without a salt, an SVG's ids are random.
        with matplotlib.rc_context({"svg.hashsalt": matplotlib.rcParams["svg.hashsalt"] or "p"}):
            return save(figure, *args, **kwargs)

    module.Figure.savefig = savefig
    module.Figure.show = lambda figure, warn=True: _keep(figure)


def _patch_pyplot(pyplot: Any) -> None:
    switch = pyplot.switch_backend

    @functools.wraps(pyplot.show)
    def show(*args: Any, block: bool | None = None, **kwargs: Any) -> None:
        for figure in _open_figures():
            _keep(figure)
        if block is not False and not pyplot.isinteractive():
            pyplot.close("all")  # as when the reader closes the windows

    @functools.wraps(switch)
    def switch_backend(backend: Any) -> None:
        switch("agg" if str(backend).lower().startswith(_WINDOWED) else backend)

    pyplot.show, pyplot.switch_backend = show, switch_backend


_PATCHES: dict[str, Callable[[Any], None]] = {
    "matplotlib.figure": _patch_figure,
    "matplotlib.pyplot": _patch_pyplot,
}


class _PatchOnImport:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path) if name in _PATCHES else None
        if spec is not None:
            execute = spec.loader.exec_module

            def exec_module(module: Any) -> None:
                execute(module)
                _PATCHES[name](module)

            spec.loader.exec_module = exec_module
        return spec


def install() -> None:
    sys.meta_path.insert(0, _PatchOnImport())


def start(folder: str) -> None:
    global _folder
    _folder = folder


def finish() -> None:
    for figure in _open_figures():
        if figure not in _saved:
            _keep(figure)
