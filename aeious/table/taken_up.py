"""What a table has taken up from the journals of releases 0.1 and 0.2, and what it could not read.

This is apart from `earlier/`, so that a browser fetches those readers only when there is work.
"""

from collections.abc import Mapping, Sequence
from zlib import crc32

from aeious.table.ledger.changes import Fields
from aeious.table.ledger.ledger import Ledger, Unreadable

TAKEN_UP = "taken up"
"""The id of a record with no kind, which never leaves its store."""
Journals = Mapping[str, Sequence[str]]
"""Lines by name: "library", "draft", "staged" or a tracker's, after its folder if it has one."""

_UNREAD = "unread/"


def mark_of(lines: Sequence[str]) -> str:
    return f"{crc32(''.join(lines).encode(errors='replace')):08x}"


def is_news(ledger: Ledger, name: str, lines: Sequence[str]) -> bool:
    return bool(lines) and ledger[TAKEN_UP].values.get(f"seen/{name}") != mark_of(lines)


def seen(name: str, lines: Sequence[str]) -> Fields:
    return {f"seen/{name}": mark_of(lines)}


def unread(name: str, reason: object, content: str) -> Fields:
    """It is copied, since a release that is still running may erase what it cannot read."""
    return {_UNREAD + mark_of([content]): [name, str(reason), content]}


def unreadable_in(ledger: Ledger) -> list[Unreadable]:
    fields = ledger[TAKEN_UP].values.items()
    return [Unreadable(*found) for field, found in fields if field.startswith(_UNREAD)]
