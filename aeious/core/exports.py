"""A package's public names, each imported at its first use, so that a page loads only its own."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazily(
    package: str, names_by_module: Mapping[str, str]
) -> tuple[list[str], Callable[[str], Any]]:
    """The package's `__all__` and `__getattr__`.

    Spaces separate a module's names, and a module with none is itself the public name.
    """
    homes = {name: module for module, names in names_by_module.items() for name in names.split()}
    whole = {module for module, names in names_by_module.items() if not names}

    def find(name: str) -> Any:
        if name in whole:
            return import_module(f"{package}.{name}")
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return sorted({*homes, *whole}), find
