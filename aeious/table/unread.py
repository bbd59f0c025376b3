"""A record for something in a backup that this edition could not read, so that it is kept."""

from collections.abc import Mapping
from typing import Any

from aeious.core.errors import RulesError
from aeious.table.ledger.ledger import Unreadable

UNREAD = "unread"


def unread_in(_: str, fields: Mapping[str, Any]) -> Unreadable:
    match fields:
        case {"name": str(name), "reason": str(reason), "content": str(content)}:
            return Unreadable(name, reason, content)
    raise RulesError("It is damaged.")
