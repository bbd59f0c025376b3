"""Python runs this before Pyodide sets itself up, and aeious_boot undoes it afterwards.

A calculator never awaits or installs anything. Without the event loop and the package loader,
which bring in sockets, TLS and archives, a start has some 50 fewer modules to fetch and import
(800 KB of source).
"""

import gc
import sys
from types import ModuleType

gc.disable()  # starting makes many objects and next to no garbage
if "/sources.zip" not in sys.path:  # which only the build runs from
    __import__("aeious_precompiled").install()

_ROOT = __import__("pathlib").PurePath("/")
STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": _ROOT,
        "DSO_DIR": _ROOT,
        "init_loaded_packages": lambda: None,
    },
}


def stand_in_for(modules: dict[str, dict[str, object]]) -> None:
    for name, members in modules.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)


stand_in_for(STAND_INS)
