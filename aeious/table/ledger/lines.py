"""A record or a past change as a line of JSON, under the key `table/<part>/<id>/<stamp>`."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from aeious.core.errors import RulesError
from aeious.table.ledger.changes import PastChange
from aeious.table.ledger.records import Cell, Record

FORMAT = 1
SHELF = "table"
"""Every key begins with the name of a shelf, which a store reads whole or not at all."""
RECORD, CHANGE = "record", "change"

_STAMP = re.compile(r"[0-7][0-9a-f]{17}")
_DAMAGED = "It is damaged."


@dataclass
class Writes:
    """What a store must do, all at once."""

    add: dict[str, str] = field(default_factory=dict)
    drop: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.add or self.drop)

    def forget(self, key: str) -> None:
        if self.add.pop(key, None) is None:
            self.drop.add(key)

    def take(self) -> "Writes":
        """All that is here, which is then no longer here."""
        taken = Writes(self.add, self.drop)
        self.add, self.drop = {}, set()
        return taken


def key_for(part: str, name: str, stamp: str) -> str:
    return f"{SHELF}/{part}/{name}/{stamp}"


def record_line(record: Record) -> str:
    return _line({"cleared": record.cleared, "cells": record.cells})


def change_line(change: PastChange) -> str:
    in_key = ("id", "stamp")
    return _line({name: value for name, value in vars(change).items() if name not in in_key})


def read_line(key: str, text: str) -> tuple[str, str, Record | PastChange]:
    """A line's id, its stamp and what it holds. A RulesError says why it cannot be read."""
    part, _, rest = key.removeprefix(f"{SHELF}/").partition("/")
    name, _, stamp = rest.rpartition("/")
    try:
        found = json.loads(text)
        if found.pop("format") > FORMAT or part not in (RECORD, CHANGE):
            raise RulesError("It is from a newer version of the book.")
        _require(_STAMP.fullmatch(stamp))
        return name, stamp, record_from(found) if part == RECORD else _change(name, stamp, found)
    except RulesError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise RulesError(_DAMAGED) from None


def record_from(found: dict[str, Any]) -> Record:
    cells = {name: Cell(*cell) for name, cell in found["cells"].items()}
    _require(all(type(cell.stamp) is str and _is_version(cell.version) for cell in cells.values()))
    _require(type(found["cleared"]) is str)
    return Record(cells, found["cleared"])


def _change(name: str, stamp: str, found: dict[str, Any]) -> PastChange:
    change = PastChange(name, stamp, **found)
    _require(all(type(text) is str for text in (change.text, change.tool, change.undoes)))
    for record, fields in change.after.items():
        _require(type(change.before[record]) is dict and type(fields) in (dict, type(None)))
    _require(all(_is_version(one) for each in change.versions.values() for one in each.values()))
    return change


def _is_version(found: object) -> bool:
    return type(found) is dict and all(type(time) is int for time in found.values())


def _require(holds: object) -> None:
    if not holds:
        raise RulesError(_DAMAGED)


def _line(content: dict[str, Any]) -> str:
    return json.dumps({"format": FORMAT, **content}, separators=(",", ":"))
