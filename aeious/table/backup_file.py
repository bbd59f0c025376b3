"""The one file that holds a whole table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aeious.core.errors import RulesError
from aeious.fights.engine.entries import compact
from aeious.settings.house_rules import read_rules, text_of, write_rules
from aeious.settings.ruleset import Ruleset
from aeious.table.documents import copy_in, document_in, format_of, record_id, values_of
from aeious.table.earlier.library import copy_of_item
from aeious.table.fight_records import FIGHT
from aeious.table.fights import logs_of, present_fight
from aeious.table.games import GAMES
from aeious.table.kinds import ABOUT, KINDS
from aeious.table.ledger.changes import Change
from aeious.table.ledger.ledger import DEVICE, Unreadable
from aeious.table.ledger.lines import record_line
from aeious.table.ledger.records import Record
from aeious.table.merging import Copy, copy_of
from aeious.table.moves import noting
from aeious.table.table import Table
from aeious.table.unread import UNREAD, unread_in

FORMAT = 2
FILE_NAME = "table-backup.json"
MOST_BYTES = 50_000_000
_BACKED_UP = "backed up"
_WHICH = "Choose a backup, whose name ends in .json."
_PARTS = {1: "items", 2: "records"}


@dataclass
class Backup:
    format: int
    in_force: str
    """The id of the set that was in force, if one was."""
    rules: Ruleset | None = None
    """The rules that were in force, whether a set's or the published ones."""
    records: dict[str, Copy] = field(default_factory=dict)
    """Each of these has been read."""
    logs: dict[str, list[str]] = field(default_factory=dict)
    """By fight, each of its versions as a saved file's text. These have not been read."""
    present: list[str] = field(default_factory=list)
    """The fights that were in the trackers."""
    unread: list[Unreadable] = field(default_factory=list)


def write_backup(table: Table) -> str:
    held = table.held()
    document = {
        "format": FORMAT,
        "kind": "backup",
        "rules": write_rules(table.rules),
        "in_force": table.in_force.record if table.in_force else "",
        "records": {name: copy_of(one) for name, one in held.items() if one.kind != UNREAD},
        "logs": logs_of(table),
        "present": [fight.record for game in GAMES if (fight := present_fight(table, game))],
        "unreadable": [vars(one) for one in _unread_besides_records(table, held)],
    }
    return compact(document) + "\n"


def read_backup(content: bytes) -> Backup:
    """A backup of any format. A part that cannot be read costs only itself."""
    if len(content) > MOST_BYTES:
        raise RulesError(f"It is over the limit of {MOST_BYTES // 10**6} MB for a backup.")
    if not (text := text_of(content, _WHICH)).lstrip().startswith("{"):
        raise RulesError(f"It is not a backup of a table. {_WHICH}")
    document = document_in(text)
    if "log" in document:
        raise RulesError("It is a saved fight, not a backup.")
    backup = Backup(format_of(document, FORMAT), str(document.get("in_force", "")))
    if not isinstance(entries := document.get(_PARTS[backup.format]), dict):
        raise RulesError("It is not a backup of a table.")
    for name, entry in entries.items():
        if entry is None:
            continue  # in format 1, one that was deleted
        try:
            copy = copy_of_item(name, entry) if backup.format == 1 else copy_in(entry)
            backup.records[record_id(name)] = _checked(name, copy)
        except RulesError as error:
            kept = alone(name, entry, backup.format)
            backup.unread.append(Unreadable(_name_in(entry) or name, str(error), kept))
    _read_logs(backup, document.get("logs", {}))
    backup.present = list(map(str, _listed(document.get("present", []))))
    _read_rules(backup, document.get("rules"))
    backup.unread += map(_kept, _listed(document.get("unreadable", [])))
    return backup


def noting_backup(table: Table) -> Change:
    return Change("", noting({_BACKED_UP: table.ledger.stamper.next()}))


def last_backup(table: Table) -> str:
    """Its stamp, or "" if none was made."""
    return table.ledger[ABOUT].cell(_BACKED_UP).stamp


def not_backed_up(table: Table) -> list[Record]:
    """What has been made or changed since the last backup."""
    stamp = last_backup(table)
    return [
        record
        for name, record in table.ledger.records.items()
        if record.kind not in ("", ABOUT)
        and (record.latest > stamp or (record.kind == FIGHT and _played(table, name) > stamp))
    ]


def alone(name: str, entry: object, format_number: int = FORMAT) -> str:
    """A backup of one record, which an edition that can read that record will open."""
    return compact({"format": format_number, _PARTS[format_number]: {name: entry}})


def _unread_besides_records(table: Table, held: Mapping[str, Record]) -> list[Unreadable]:
    """A record that cannot be read travels as any other does, for an edition that can."""
    unread = {name: record for name, record in held.items() if table.thing(name) is None}
    lines = set(map(record_line, unread.values()))
    found = [one for one in table.unreadable() if one.content not in lines]
    for name, record in unread.items():
        if log := "".join(f"{line.text}\n" for line in table.logs[name].lines.values()):
            title = f"The log of {record.values.get('name')}"
            found.append(Unreadable(title, "Its fight cannot be read.", log))
    return found


def _played(table: Table, fight: str) -> str:
    return max(table.logs[fight].versions(), default="")


def _checked(name: str, copy: Copy) -> Copy:
    fields = values_of(copy)
    if (kind := str(fields.get("kind"))) not in KINDS:
        raise RulesError("It is from a newer version of the book.")
    if kind == ABOUT or name in (ABOUT, DEVICE):
        raise RulesError("It is damaged.")
    KINDS[kind].read(name, fields)
    return copy


def _read_rules(backup: Backup, text: object) -> None:
    if text is None:
        return
    try:
        if not isinstance(text, str):
            raise RulesError("They are damaged.")
        backup.rules = read_rules(text.encode(errors="replace"), "house-rules.toml")
    except RulesError as error:
        content = text if isinstance(text, str) else compact(text)
        backup.unread.append(Unreadable("The backup's rules", str(error), content))


def _read_logs(backup: Backup, logs: object) -> None:
    for name, texts in logs.items() if isinstance(logs, dict) else [("", logs)]:
        listed = [one if isinstance(one, str) else compact(one) for one in _listed(texts)]
        if name in backup.records:
            backup.logs[name] = listed
        else:
            reason = "Its fight cannot be read."
            backup.unread += (Unreadable("The log of a fight", reason, text) for text in listed)


def _listed(found: object) -> list[Any]:
    return found if isinstance(found, list) else [found]


def _kept(entry: Any) -> Unreadable:
    try:
        return unread_in(UNREAD, entry)
    except RulesError as error:
        return Unreadable("Part of a backup", str(error), compact(entry))


def _name_in(entry: Mapping[str, Any]) -> str:
    match entry:
        case {"name": [str(name), _]} | {"stats": {"name": str(name)}}:
            return name
    return ""
