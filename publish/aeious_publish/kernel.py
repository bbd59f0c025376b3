"""The two halves of starting a page's kernel: the imports, done once, and the rest, per page."""

import atexit
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from aeious_publish.warm import warm_process

ADDRESS_VARIABLE = "AEIOUS_KERNELS"
DRAWS_VARIABLE = "AEIOUS_DRAWS_RESULTS"
_LIBRARIES = (
    *("ipykernel.kernelapp", "ipykernel.debugger", "IPython.core.completerlib"),
    *("IPython.extensions.storemagic", "aeious_publish.comms", "psutil"),
)


@contextmanager
def warm_kernels() -> Iterator[None]:
    """Lets this process and its children fork kernels, unless its parent has seen to that."""
    if ADDRESS_VARIABLE in os.environ:
        yield
        return
    with warm_process(f"{__name__}:do_imports") as address:
        os.environ[ADDRESS_VARIABLE] = address
        try:
            yield
        finally:
            del os.environ[ADDRESS_VARIABLE]


def do_imports() -> None:
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # a warning that only a debugger needs
    for name in _LIBRARIES:
        import_module(name)
    import_calculators()


def import_calculators() -> None:
    """Only the stock ones. An edition's own may read its files or its rules as they load."""
    for package in ("aeious_widgets", "aeious_widgets.aeious", "aeious_widgets.altreal"):
        for name in import_module(package).__all__:
            pkgutil.resolve_name(f"{package}:{name}")


def run(arguments: list[str]) -> int:
    from ipykernel.kernelapp import IPKernelApp
    from ipywidgets import register_comm_target

    from aeious_publish.comms import opened_on_demand
    from aeious_widgets.formatters import draw_results

    sys.argv = ["ipykernel_launcher", *arguments]
    app: Any = IPKernelApp.instance(parent_handle=os.getppid())  # with none, it prints a banner
    app.initialize(arguments)
    # Closing its sockets one by one hung 2 kernels in 50 until Jupyter killed them, 3 s later.
    atexit.unregister(app.close)
    # Each package does this as it is imported, but there was no kernel then.
    register_comm_target()
    if os.environ.pop(DRAWS_VARIABLE, ""):
        draw_results()
    with opened_on_demand():
        app.start()
    return 0
