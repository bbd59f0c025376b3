"""The one file that holds a whole table."""

from aeious.fights.engine.entries import compact
from aeious.settings.house_rules import write_rules
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change
from aeious.table.ledger.records import Record
from aeious.table.merging import copy_of
from aeious.table.moves import noting
from aeious.table.table import Table

FORMAT = 2
FILE_NAME = "table-backup.json"
_BACKED_UP = "backed up"


def write_backup(table: Table) -> str:
    records = {name: copy_of(record) for name, record in _held(table).items()}
    return compact({"format": FORMAT, "rules": write_rules(table.rules), "records": records}) + "\n"


def noting_backup(table: Table) -> Change:
    return Change("", noting({_BACKED_UP: table.ledger.stamper.next()}))


def last_backup(table: Table) -> str:
    """Its stamp, or "" if none was made."""
    return table.ledger[ABOUT].cell(_BACKED_UP).stamp


def not_backed_up(table: Table) -> list[Record]:
    """What has been made or changed since the last backup."""
    stamp = last_backup(table)
    return [record for record in _held(table).values() if record.latest > stamp]


def _held(table: Table) -> dict[str, Record]:
    records = table.ledger.records
    return {name: record for name, record in records.items() if record.kind and name != ABOUT}
