"""A record that one page leaves for another to open, since a notebook has no address to hold it."""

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


def _field(page: str) -> str:
    return f"bookmark in {page}"
