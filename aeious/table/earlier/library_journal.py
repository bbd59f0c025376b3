"""The library's journal, whose every line holds the items that one action changed."""

import json
from collections.abc import Sequence
from typing import Any

from aeious.core.errors import RulesError
from aeious.table.documents import read_document
from aeious.table.earlier.library import FORMAT, copy_of_item, items_in
from aeious.table.ledger.changes import Arrived, Change, Fields
from aeious.table.ledger.records import Record
from aeious.table.merging import Copy
from aeious.table.moves import adding
from aeious.table.table import Table
from aeious.table.taken_up import is_news, seen, unread

_CLEARED = {"=cleared": 0}
_LATER = "Added the changes that an older version of the book made to the library."


def take_up_library(table: Table, lines: Sequence[str]) -> Fields:
    """Bring in each item that is new or has changed since last time. Gives what to note of that."""
    items, notes = _latest_items(lines)
    first: dict[str, Fields | None] = {}
    later: dict[str, Fields | None] = {}
    for record, (item, copy) in items.items():
        if is_news(table.ledger, name := f"item/{record}", state := [json.dumps(item)]):
            edits = later if record in table.ledger.records else first
            edits[record] = _fields_for(table, record, copy)
            notes |= seen(name, state)
    # What the library first held is no change. A later edit is one, and the history can reverse it.
    for text, edits in (("", first), (_LATER, later)):
        try:
            table.apply(Change(text, edits, is_backdated=not text))
        except RulesError:
            for record, fields in edits.items():
                try:
                    table.apply(Change(text, {record: fields}, is_backdated=not text))
                except RulesError as error:
                    notes |= _unread_item(record, items[record][0], error)
    return notes


def _latest_items(
    lines: Sequence[str],
) -> tuple[dict[str, tuple[Any, Copy | None]], dict[str, Any]]:
    """The last state of each item that can be read, and notes of all that cannot."""
    states: dict[str, list[Any]] = {}
    notes: dict[str, Any] = {}
    for number, line in enumerate(lines, start=1):
        try:
            for record, item in items_in(read_document(line, FORMAT)).items():
                states.setdefault(record, []).append(item)
        except RulesError as error:
            notes |= unread(f"Line {number:,} of the earlier library", error, line)
    items: dict[str, tuple[Any, Copy | None]] = {}
    for record, each in states.items():
        for item in reversed(each):
            try:
                items[record] = item, None if item is None else copy_of_item(record, item)
                break
            except RulesError as error:
                notes |= _unread_item(record, item, error)
    return items, notes


def _fields_for(table: Table, record: str, theirs: Copy | None) -> Fields | None:
    """A field that was edited only here stays. So does a record, if they have deleted it."""
    ours = table.ledger[record]
    if theirs is None:
        is_edited = any(_is_edited(ours, field) for field in ours.cells if field != "made")
        return {} if is_edited else None
    if not ours.kind:
        return adding(table, theirs["kind"].value, theirs, record)[record]
    fields = {}
    for field in (each for each in {**ours.cells, **theirs} if each != "made"):
        cell, value = ours.cell(field), theirs[field].value if field in theirs else None
        version = theirs[field].version if field in theirs else _CLEARED
        was_blank = all(cell.version.values())
        is_as_it_was = version.keys() <= cell.version.keys() or (value is None and was_blank)
        if value != cell.value and not (is_as_it_was and _is_edited(ours, field)):
            fields[field] = Arrived(value, cell.version | version)
    return fields


def _is_edited(record: Record, field: str) -> bool:
    """A value that format 1 gave has a version whose time is 0."""
    return any(record.cell(field).version.values())


def _unread_item(record: str, item: object, reason: RulesError) -> Fields:
    stats = item.get("stats") if isinstance(item, dict) else None
    name = stats.get("name") if isinstance(stats, dict) else None
    content = json.dumps({"format": FORMAT, "items": {record: item}})
    return unread(f"{name or record} in the earlier library", reason, content)
