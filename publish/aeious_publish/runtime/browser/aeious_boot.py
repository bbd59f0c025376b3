"""The first Python to run in the browser. It makes ipywidgets work with no kernel."""

import gc
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_SOURCES = ("python_stdlib.zip", "sources.zip")
_TRAIT_TABLES = (
    "_all_trait_default_generators",
    "_descriptors",
    "_instance_inits",
    "_static_immutable_initial_values",
    "_traits",
)


def _stand_in_for_ipython() -> None:
    """ipywidgets cannot be imported without four names from IPython, which is not in the site."""

    def nothing(*_: object, **__: object) -> None:
        return None

    # A page that runs its own cells puts working ones here.
    working = {"display": nothing, "clear_output": nothing}
    forwarded = {name: lambda *a, name=name, **k: working[name](*a, **k) for name in working}
    names: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": nothing},
        "IPython.display": {"WORKING": working, **forwarded},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": nothing},
    }
    import_module("sitecustomize").stand_in_for(names)


def _offer_widgets_lazily() -> None:
    """The build makes `ipywidgets.widgets` import each widget at its first use. This follows it.

    It spares a start 13 modules (100 KB of source). test_browser_python.py finds every widget.
    """
    package, index = import_module("ipywidgets"), import_module("ipywidgets.widgets")

    def find(name: str) -> object:
        vars(package)[name] = found = getattr(index, name)
        return found

    names = [name for name in (*vars(package), *index.HOMES) if not name.startswith("_")]
    vars(package).update(__getattr__=find, __all__=names, __dir__=lambda: names)
    vars(index)["__all__"] = list(index.HOMES)


class _SetUpWhenRead:
    """Stands for one of the tables that traitlets makes for each class."""

    def __init__(self, table: str, set_up: Callable[[], None]) -> None:
        self._table, self._set_up = table, set_up

    def __get__(self, _: object, owner: type) -> object:
        self._set_up()
        return getattr(owner, self._table)


def _set_up_widget_classes_lazily() -> None:
    """Saves 130 ms in Chromium, since a page imports far more classes of widget than it makes."""
    traitlets = import_module("traitlets")
    set_up_now = traitlets.MetaHasTraits.setup_class

    def set_up_later(cls: Any, members: dict[str, object]) -> None:
        cls._trait_default_generators = {}  # which its subclasses read
        for name, member in members.items():
            if isinstance(member, traitlets.BaseDescriptor):
                member.class_init(cls, name)
        for table in _TRAIT_TABLES:
            setattr(cls, table, _SetUpWhenRead(table, lambda: set_up_now(cls, members)))

    traitlets.MetaHasTraits.setup_class = set_up_later
    # It reads each class's traits, for a front end that could ask for a widget by name.
    vars(import_module("ipywidgets.widgets.widget"))["register"] = lambda cls: cls


class LeftOutModules:
    """Imports what was not precompiled, downloading the sources the first time one is needed."""

    def __init__(self, download: Callable[[str], str]) -> None:
        self._download = download
        self._archives: list[str] = []

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in import_module("aeious_built").LEFT_OUT:
            return None
        self._archives = self._archives or [*map(self._download, _SOURCES)]
        parents = name.split(".")[:-1]
        return PathFinder.find_spec(name, ["/".join((zip, *parents)) for zip in self._archives])


def start(download: Callable[[str], str]) -> ModuleType:
    """`download` takes the name of one of the runtime's files, and gives the path of a copy."""
    import_module("aeious_precompiled").PRECOMPILED.download = download
    sys.meta_path.append(LeftOutModules(download))
    _offer_widgets_lazily()
    _set_up_widget_classes_lazily()
    calculators = import_module("aeious_widgets.browser")
    gc.freeze()  # so that no collection during a drag has to look through the modules
    gc.enable()
    return calculators


for stand_in in import_module("sitecustomize").STAND_INS:
    del sys.modules[stand_in]
_stand_in_for_ipython()
# An open comm keeps its widget alive for ever. test_browser_python.py sees a dropped one freed.
import_module("ipywidgets.widgets").Widget.open = lambda _: None
