"""The records and their history as one tab knows them, and the lines that a store lacks."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from time import time

from aeious.core.errors import RulesError
from aeious.table.ledger import lines
from aeious.table.ledger.changes import Arrived, Change, Edits, Fields, PastChange
from aeious.table.ledger.history import History
from aeious.table.ledger.lines import CHANGE, RECORD, Writes
from aeious.table.ledger.records import NO_RECORD, Cell, Record
from aeious.table.ledger.stamps import Stamper, backdated, milliseconds, new_id

DEVICE = "device"
"""The record that names this store in fields' versions. It never leaves the store."""
_GESTURE_MS = 10_000


@dataclass(frozen=True)
class Unreadable:
    """Something stored that this edition cannot read. It is kept as it is."""

    name: str
    reason: str
    content: str


class Ledger:
    def __init__(self, clock: Callable[[], float] = time) -> None:
        self.records: dict[str, Record] = {}
        self.history = History()
        self.unreadable: dict[str, Unreadable] = {}
        """By key."""
        self.revision = 0
        """Rises whenever a record or the history changes."""
        self.stamper = Stamper(clock)
        self.unsaved = Writes()
        """What the store lacks."""
        self._keys: dict[tuple[str, str], set[str]] = {}

    def __getitem__(self, record: str) -> Record:
        return self.records.get(record, NO_RECORD)

    def hear(self, stored: Mapping[str, str]) -> None:
        """Take in lines from the store. Those that are known already change nothing."""
        for key, text in stored.items():
            try:
                name, stamp, found = lines.read_line(key, text)
            except RulesError as error:
                self.unreadable[key] = Unreadable(key, str(error), text)
                self.revision += 1
                continue
            self.stamper.see(stamp)
            part = RECORD if isinstance(found, Record) else CHANGE
            if key in self._keys.get((part, name), ()):
                continue
            if isinstance(found, Record):
                self.records[name] = self[name].joined(found)
                is_whole = self.records[name] == found
            else:
                self.history.add(found, len(text))
                is_whole = self.history.get(name) is found
            if is_whole:
                self._drop(part, name)
            self._keys.setdefault((part, name), set()).add(key)
            self.revision += 1
        if stored:
            self._trim_history()

    def set_aside(self, key: str, found: Unreadable | None) -> None:
        """List something unreadable that is kept outside the store. None takes it off the list."""
        if self.unreadable.get(key) != found:
            self.unreadable.pop(key, None)
            self.unreadable |= {key: found} if found else {}
            self.revision += 1

    def edited(self, edits: Edits, *, is_backdated: bool = False) -> dict[str, Record]:
        """The records that these edits would alter, as they would then be."""
        device, stamp = self._device(), self.stamper.next()
        after = {name: _edited(self[name], edits[name], stamp, device) for name in edits}
        altered = {name: record for name, record in after.items() if record is not self[name]}
        if is_backdated:
            return {name: _backdated(record, self[name]) for name, record in altered.items()}
        return altered

    def note(self, record: str, fields: Fields) -> None:
        """Bookkeeping in a record with no kind, which is about this store and never leaves it."""
        if edited := self.edited({record: fields}):
            self.commit(Change("", {record: fields}), edited)

    def commit(
        self, change: Change, edited: Mapping[str, Record], *, tool: str = "", undoes: str = ""
    ) -> None:
        """Keep the records that `edited` gave for this change."""
        stamp = self.stamper.next()
        past = self._noted(change, edited, stamp)
        if change.text and (past.after or undoes):
            self._remember(
                replace(past, tool=tool, undoes=undoes, all_or_nothing=change.all_or_nothing)
            )
        for name, record in edited.items():
            self.records[name] = record
            self._write(RECORD, name, stamp, lines.record_line(record))
        self.revision += 1

    def _noted(self, change: Change, edited: Mapping[str, Record], stamp: str) -> PastChange:
        past = PastChange(stamp, stamp, change.text, {}, {}, gesture=change.gesture)
        for name, record in edited.items():
            was, fields = self[name].values, change.edits[name]
            now = record.values
            if not (moved := [each for each in was | now if was.get(each) != now.get(each)]):
                continue
            past.before[name] = {each: was.get(each) for each in moved}
            past.after[name] = None if fields is None else {each: now.get(each) for each in moved}
            foreign = [n for n in moved if fields is None or isinstance(fields[n], Arrived)]
            if foreign and was:
                past.versions[name] = {each: self[name].cell(each).version for each in foreign}
        return past

    def _remember(self, past: PastChange) -> None:
        last = next(iter(self.history), None)
        if past.gesture and last and last.gesture == past.gesture:
            pause = milliseconds(past.stamp) - milliseconds(last.stamp)
            past = last.then(past) if pause < _GESTURE_MS else past
        line = lines.change_line(past)
        self.history.add(past, len(line))
        self._write(CHANGE, past.id, past.stamp, line)
        self._trim_history()

    def _trim_history(self) -> None:
        for change in self.history.trim():
            self._drop(CHANGE, change)

    def _write(self, part: str, name: str, stamp: str, line: str) -> None:
        """The new line holds all that the earlier ones known here did, so they can go."""
        self._drop(part, name)
        key = lines.key_for(part, name, stamp)
        self._keys[part, name] = {key}
        self.unsaved.add[key] = line

    def _drop(self, part: str, name: str) -> None:
        for key in self._keys.pop((part, name), ()):
            self.unsaved.forget(key)

    def _device(self) -> str:
        if "name" not in self[DEVICE].values:
            stamp = self.stamper.next()
            self.records[DEVICE] = Record({"name": Cell(new_id()[:6], stamp, {})})
            self._write(RECORD, DEVICE, stamp, lines.record_line(self[DEVICE]))
        return str(self[DEVICE].values["name"])


def _backdated(record: Record, was: Record) -> Record:
    if record.cleared:
        return record
    filled = {name: cell for name, cell in record.cells.items() if name not in was.cells}
    early = {name: cell._replace(stamp=backdated(cell.stamp)) for name, cell in filled.items()}
    return replace(record, cells={**record.cells, **early})


def _edited(record: Record, fields: Fields | None, stamp: str, device: str) -> Record:
    """The very same record if the edit changes nothing."""
    if fields is None:
        return Record(cleared=stamp) if record.kind else record
    cells = {}
    for name, given in fields.items():
        was = record.cell(name)
        # Through JSON, so that a tab holds just what a reload would give it.
        value = json.loads(json.dumps(given.value if isinstance(given, Arrived) else given))
        if isinstance(given, Arrived):
            if (value, given.version) != (was.value, was.version):
                cells[name] = Cell(value, stamp, given.version)
        elif value != was.value:
            edited_at = max(milliseconds(stamp), was.version.get(device, 0) + 1)
            cells[name] = Cell(value, stamp, was.version | {device: edited_at})
    return replace(record, cells={**record.cells, **cells}) if cells else record
