"""The last changes to a table, and the edits that take one back."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any

from aeious.table.ledger.changes import Arrived, Edits, PastChange
from aeious.table.ledger.records import NO_RECORD, Record

MOST_CHANGES = 500
MOST_BYTES = 5_000_000


class History:
    def __init__(self) -> None:
        self._changes: dict[str, PastChange] = {}
        self._sizes: dict[str, int] = {}

    def __iter__(self) -> Iterator[PastChange]:
        """Newest first."""
        return iter(sorted(self._changes.values(), key=attrgetter("stamp"), reverse=True))

    def __len__(self) -> int:
        return len(self._changes)

    def get(self, change: str) -> PastChange | None:
        return self._changes.get(change)

    def taken_back(self) -> dict[str, PastChange]:
        """By a change's id, the later one that took it back and has not been taken back itself."""
        undone: dict[str, PastChange] = {}
        for change in self:
            if change.undoes and change.id not in undone:
                undone[change.undoes] = change
        return undone

    def standing(self) -> Iterator[PastChange]:
        """The changes that Undo may take back, newest first."""
        undone = self.taken_back()
        return (change for change in self if not change.undoes and change.id not in undone)

    def add(self, change: PastChange, size: int) -> None:
        if (known := self.get(change.id)) is None or known.stamp < change.stamp:
            self._changes[change.id], self._sizes[change.id] = change, size

    def trim(self) -> list[str]:
        """Forget the oldest changes that are past the bounds, and give their ids."""
        kept, size, gone = list(self), sum(self._sizes.values()), []
        while len(kept) > MOST_CHANGES or (size > MOST_BYTES and len(kept) > 1):
            gone.append(oldest := kept.pop().id)
            size -= self._sizes.pop(oldest)
            del self._changes[oldest]
        return gone


def reversal(change: PastChange, records: Mapping[str, Record]) -> tuple[Edits, bool]:
    """The edits that take a change back, and whether they take back all of it.

    A field that was changed again since then stays as it is now. A record that the change made is
    deleted whole, which the history can take back in its turn.
    """
    edits: dict[str, dict[str, Any] | None] = {}
    is_whole = True
    for name, after in change.after.items():
        now, before = records.get(name, NO_RECORD), change.before[name]
        if after is None:
            fields = [] if now.kind else list(before)
        elif "kind" in after:
            if now.kind:
                edits[name] = None
            continue
        else:
            fields = [each for each in after if now.kind and now.cell(each).value == after[each]]
        is_whole &= len(fields) == len(before)
        versions = change.versions.get(name, {})
        if fields:
            edits[name] = {
                each: Arrived(before[each], versions[each]) if each in versions else before[each]
                for each in fields
            }
    return edits, is_whole
