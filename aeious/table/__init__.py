"""A table's rule sets, characters, encounters and fights. The names in `__all__` are public."""

from typing import TYPE_CHECKING

from aeious.core.exports import lazily

if TYPE_CHECKING:
    from aeious.table.loading import load_table
    from aeious.table.table import Table

__all__ = ["Table", "load_table"]
# A browser has no SQLite, and a chapter needs only the samples.
_, __getattr__ = lazily(__name__, {"loading": "load_table", "table": "Table"})
