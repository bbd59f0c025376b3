"""What this edition cannot read: a record that keeps such a part of a backup, and discarding."""

from collections.abc import Mapping
from typing import Any

from aeious.core.errors import RulesError
from aeious.table.ledger.ledger import Unreadable
from aeious.table.taken_up import mark_of

UNREAD = "unread"


def unread_in(_: str, fields: Mapping[str, Any]) -> Unreadable:
    match fields:
        case {"name": str(name), "reason": str(reason), "content": str(content)}:
            return Unreadable(name, reason, content)
    raise RulesError("It is damaged.")


def discard_field(content: str) -> str:
    """The table's field that says the reader has let this go.

    Its bytes stay where they are, so Undo is simple and an edition that can read them still will.
    """
    return f"discarded/{mark_of([content])}"
