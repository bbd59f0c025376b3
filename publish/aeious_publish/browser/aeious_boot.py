"""The first Python to run in the browser. It makes ipywidgets work with no kernel."""

import gc
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


def _stand_in_for_ipython() -> None:
    """ipywidgets imports four names from IPython, and a calculator needs none of them."""

    def nothing(*_: object, **__: object) -> None:
        return None

    names = {
        "IPython": {"get_ipython": nothing},
        "IPython.display": {"display": nothing, "clear_output": nothing},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": nothing},
    }
    import_module("sitecustomize").stand_in_for(names)


class LeftOutModules:
    """Imports what was not precompiled, downloading the sources the first time one is needed."""

    def __init__(self, download: Callable[[], Sequence[str]]) -> None:
        self._download = download
        self._archives: list[str] = []

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in import_module("aeious_left_out").MODULES:
            return None
        self._archives = self._archives or list(self._download())
        parents = name.split(".")[:-1]
        return PathFinder.find_spec(name, ["/".join((zip, *parents)) for zip in self._archives])


def start(download_sources: Callable[[], Sequence[str]]) -> ModuleType:
    sys.meta_path.append(LeftOutModules(download_sources))
    calculators = import_module("aeious_widgets.live.browser")
    gc.freeze()  # so that no collection during a drag has to look through the modules
    gc.enable()
    return calculators


for stand_in in import_module("sitecustomize").STAND_INS:
    del sys.modules[stand_in]
_stand_in_for_ipython()
# With no front end to talk to, an open comm would only cost time and keep dead widgets alive.
import_module("ipywidgets").Widget.open = lambda _: None
