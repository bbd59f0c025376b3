"""A table's records as things, by kind. It reads again only what has changed, so a tap is quick."""

from typing import Any

from aeious.core.errors import RulesError
from aeious.table.fields import FILING
from aeious.table.kinds import KINDS
from aeious.table.ledger.ledger import Ledger
from aeious.table.ledger.records import Record


class Catalogue:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._revision = ledger, -1
        self._read: dict[str, tuple[Record, Any]] = {}
        self._listed: dict[str, Record] = {}
        self._by_kind: dict[str, list[str]] = {}
        self._found: dict[tuple[object, ...], dict[str, Any]] = {}
        """What `things` has been asked for, and by record what it found."""

    def thing_or_refusal(self, name: str) -> Any:
        if not (record := self._ledger[name]).kind:
            return None
        if name not in self._read or self._read[name][0] is not record:
            try:
                self._read[name] = record, thing_in(name, record)
            except RulesError as error:
                self._read[name] = record, error.with_traceback(None)
        return self._read[name][1]

    def note(self, read: dict[str, tuple[Record, Any]]) -> None:
        """Records that have just been read, each with its thing."""
        self._read |= read

    def by_kind(self) -> dict[str, list[str]]:
        """The records' ids, oldest first."""
        self._catch_up()
        return self._by_kind

    def things(self, kind: str, **filed: str) -> list[Any]:
        """`filed` may name only the fields of FILING."""
        names, asked = self.by_kind().get(kind, []), (kind, *filed.items())
        if asked not in self._found:
            for field, value in filed.items():
                names = [name for name in names if self._listed[name].values.get(field) == value]
            read = ((name, self.thing_or_refusal(name)) for name in names)
            self._found[asked] = {n: one for n, one in read if not isinstance(one, RulesError)}
        return list(self._found[asked].values())

    def _catch_up(self) -> None:
        if self._revision == self._ledger.revision:
            return
        before, now = self._listed, dict(self._ledger.records)
        self._revision, self._listed = self._ledger.revision, now
        changed = (name for name, record in now.items() if record is not before[name])
        if now.keys() == before.keys() and all(self._mend(name, before[name]) for name in changed):
            return
        self._by_kind, self._found = {}, {}
        for name in sorted(now, key=lambda name: now[name].place):
            if kind := now[name].kind:
                self._by_kind.setdefault(kind, []).append(name)

    def _mend(self, name: str, was: Record) -> bool:
        """Put an edited thing in its old place. False if it may belong in other lists now."""
        now = self._listed[name]
        if was.place != now.place or any(was.values.get(f) != now.values.get(f) for f in FILING):
            return False
        holders = [found for found in self._found.values() if name in found]
        if not holders:  # it is right as it is, unless it was left out for being unreadable
            return all(asked[0] != now.kind for asked in self._found)
        thing = self.thing_or_refusal(name)
        for found in holders:
            found[name] = thing
        return not isinstance(thing, RulesError)


def thing_in(name: str, record: Record) -> Any:
    if record.kind not in KINDS:
        raise RulesError("It is from a newer version of the book.")
    return KINDS[record.kind].read(name, record.values)
