"""A table's rule sets, characters, encounters and fights. The names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aeious.table.loading import load_table
    from aeious.table.table import Table

__all__ = ["Table", "load_table"]
_HOMES = {"Table": "table", "load_table": "loading"}


def __getattr__(name: str) -> Any:
    """Imported on first use: a browser has no SQLite, and a chapter needs only the samples."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
