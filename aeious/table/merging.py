"""A record that arrives from another device, merged by field with the one that is here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from aeious.fights.engine.entries import compact
from aeious.table.fields import FILING
from aeious.table.ledger.changes import Arrived
from aeious.table.ledger.records import Record, both, has_seen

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
        name: Arrived(value, {f"={crc32(compact(value).encode()):08x}": 0})
        for name, value in fields.items()
        if value is not None
    }


@dataclass(frozen=True)
class Merge:
    newer: dict[str, Arrived]
    """The fields that only they changed, or that both changed alike."""
    contested: dict[str, tuple[Any, Any]]
    """Our value and theirs, of each field that both changed."""
    _settled: dict[str, Arrived]

    def fields(self, take_theirs: Collection[str] = ()) -> dict[str, Arrived]:
        """The edits to make. Either way, the same copy does not raise its question again."""
        chosen = {
            name: self._settled[name]._replace(value=theirs if name in take_theirs else ours)
            for name, (ours, theirs) in self.contested.items()
        }
        return self.newer | chosen


def merge(ours: Record, theirs: Copy) -> Merge:
    newer, contested, settled = {}, {}, {}
    for name, arrived in theirs.items():
        cell = ours.cell(name)
        if name in FILING or has_seen(cell.version, arrived.version):
            continue
        joined = Arrived(arrived.value, both(cell.version, arrived.version))
        if cell.value == arrived.value or has_seen(arrived.version, cell.version):
            newer[name] = joined
        else:
            contested[name], settled[name] = (cell.value, arrived.value), joined
    return Merge(newer, contested, settled)
