"""The record that a page opens when no address names one, as none does in a notebook."""

from aeious.table import moves
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change
from aeious.table.table import Table


def leave_bookmark(table: Table, page: str, record: str) -> None:
    """`page` is such as "altreal/sheet"."""
    table.apply(Change("", moves.noting({_field(page): record})))


def take_bookmark(table: Table, page: str) -> str:
    """The record that waits for this page, if any. It is given once."""
    if record := table.fields(ABOUT).get(_field(page), ""):
        table.apply(Change("", moves.noting({_field(page): None})))
    return str(record)


def note_opened(table: Table, page: str, record: str) -> None:
    table.apply(Change("", moves.noting({f"last opened in {page}": record})))


def last_opened(table: Table, page: str) -> str:
    """The record that this page showed last, which may since have been deleted."""
    return str(table.fields(ABOUT).get(f"last opened in {page}", ""))


def _field(page: str) -> str:
    return f"bookmark in {page}"
