"""A record that arrives from another device, merged by field with the one that is here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from aeious.fights.engine.entries import compact
from aeious.table.fields import FILING
from aeious.table.ledger.changes import Arrived
from aeious.table.ledger.records import Cell, Record, Version, both, has_seen
from aeious.table.ledger.stamps import new_id

Copy = Mapping[str, Arrived]
"""A record as it travels: each field's value and version. A cleared field travels too."""


def copy_of(record: Record) -> dict[str, Arrived]:
    return {name: Arrived(cell.value, cell.version) for name, cell in record.cells.items()}


def undated(fields: Mapping[str, Any]) -> dict[str, Arrived]:
    """Fields from a format that had no versions.

    Each gets a version made from its value. So two tables that hold the same value have a common
    start for later edits, and two that hold different ones are asked.
    """
    return {
        name: Arrived(value, {_mark(value): 0})
        for name, value in fields.items()
        if value is not None
    }


@dataclass(frozen=True)
class Merge:
    newer: dict[str, Arrived]
    """The fields that only they changed, or that both changed alike."""
    _choices: dict[str, tuple[Arrived, Arrived]]

    @property
    def contested(self) -> dict[str, tuple[Any, Any]]:
        """Our value and theirs, of each field that both changed."""
        return {name: (ours.value, theirs.value) for name, (ours, theirs) in self._choices.items()}

    def fields(self, take_theirs: Collection[str] = ()) -> dict[str, Arrived]:
        """The edits to make. Either way, the same copy does not raise its question again."""
        chosen = {
            name: theirs if name in take_theirs else ours
            for name, (ours, theirs) in self._choices.items()
        }
        return self.newer | chosen


def merge(ours: Record, theirs: Copy) -> Merge:
    """A value that is taken brings its own version, and ours is dropped with our value.

    Builds mostly travel one way, so the sender's next edit would never have seen our version, and
    would be asked about for ever.
    """
    newer, choices = {}, {}
    for name, arrived in keyed_as_ours(theirs, ours).items():
        cell = ours.cell(name)
        if name in FILING or _is_old_news(cell, arrived):
            continue
        if cell.value == arrived.value or has_seen(arrived.version, cell.version):
            newer[name] = arrived
        else:
            choices[name] = Arrived(cell.value, _overruling(cell, arrived)), arrived
    return Merge(newer, choices)


def keyed_as_ours(theirs: Copy, ours: Record) -> Copy:
    """A skill that each side added for itself has two keys, and is known by its name."""
    only_ours = {
        called: field
        for field, cell in ours.cells.items()
        if field not in theirs and (called := _entry_called(field, cell.value))
    }
    keyed = {}
    for field, arrived in theirs.items():
        called = None if field in ours.cells else _entry_called(field, arrived.value)
        keyed[only_ours.pop(called, field) if called else field] = arrived
    return keyed


def _entry_called(field: str, value: Any) -> tuple[str, str] | None:
    """Its list and its name, if it is a list's entry and has one."""
    listed, is_entry, _ = field.partition("/")
    name = value.get("name") if is_entry and isinstance(value, dict) else None
    return (listed, name.strip().casefold()) if name and isinstance(name, str) else None


def _is_old_news(cell: Cell, arrived: Arrived) -> bool:
    """An undated copy of our own value tells us nothing, so it must not replace our version."""
    return has_seen(cell.version, arrived.version) or arrived.version == {_mark(cell.value): 0}


def _overruling(cell: Cell, arrived: Arrived) -> Version:
    """Keeping our value is an edit too, which comes after both and which nobody has seen."""
    return both(cell.version, arrived.version) | {new_id()[:6]: 0}


def _mark(value: Any) -> str:
    """It stands where a device's name would, in a version."""
    return f"={crc32(compact(value).encode()):08x}"
