"""A record: named fields, each of which knows when it was written and whose edits it has seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

Version = dict[str, int]
"""For each device that has edited a field, the time of its last edit there, by its own clock."""


class Cell(NamedTuple):
    value: Any
    """JSON. None stands for the field's default."""
    stamp: str
    """Orders this table's own writes. Of two tabs' values, the later one stands."""
    version: Version
    """Orders edits made on different devices, whose clocks cannot be compared."""


BLANK = Cell(None, "", {})


@dataclass(frozen=True)
class Record:
    cells: Mapping[str, Cell] = field(default_factory=dict)
    cleared: str = ""
    """The stamp of its last deletion, which voids every earlier cell."""

    @cached_property
    def values(self) -> dict[str, Any]:
        """The fields that are not at their defaults."""
        return {name: cell.value for name, cell in self.cells.items() if cell.value is not None}

    @cached_property
    def kind(self) -> str:
        """Such as "character". A record that was deleted, or never made, has none."""
        return str(self.values.get("kind", ""))

    @cached_property
    def place(self) -> str:
        """Sorts records in the order that they were made."""
        return str(self.values.get("made", ""))

    @cached_property
    def latest(self) -> str:
        """The stamp of its last edit."""
        return max((cell.stamp for cell in self.cells.values()), default="")

    def cell(self, name: str) -> Cell:
        return self.cells.get(name, BLANK)

    def joined(self, other: "Record") -> "Record":
        """What two tabs know of it, put together."""
        cleared = max(self.cleared, other.cleared)
        cells = dict(self.cells)
        cells |= {n: cell for n, cell in other.cells.items() if cell.stamp > self.cell(n).stamp}
        return Record({n: cell for n, cell in cells.items() if cell.stamp > cleared}, cleared)


NO_RECORD = Record()


def has_seen(one: Version, other: Version) -> bool:
    """Whether a field with the first version knows of every edit that the second does."""
    return all(one.get(device, -1) >= time for device, time in other.items())


def both(one: Version, other: Version) -> Version:
    return {device: max(one.get(device, 0), other.get(device, 0)) for device in one | other}
