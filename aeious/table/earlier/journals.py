"""Takes up the journals in which releases 0.1 and 0.2 kept everything. They are never changed.

A journal is read again whenever it has changed, since a tab of that release may still be open.
Two tabs that do this at once make the same records, and neither undoes an edit made meanwhile.
"""

from collections.abc import Sequence

from aeious.core.errors import RulesError
from aeious.table.earlier.fights import fight_edits, staged_edits
from aeious.table.earlier.library_journal import take_up_library
from aeious.table.earlier.rules import draft_edits
from aeious.table.ledger.changes import Change, Fields
from aeious.table.table import Table
from aeious.table.taken_up import TAKEN_UP, Journals, is_news, seen, unread

LIBRARY, DRAFT, STAGED = "library", "draft", "staged"
_TRACKER = "tracker"
_IN_ORDER = (LIBRARY, DRAFT, _TRACKER, STAGED)  # a fight looks at its heroes' sheets


def take_up(table: Table, journals: Journals) -> None:
    """Of one game's fights, the last becomes the present one."""
    for name in sorted(journals, key=lambda name: _IN_ORDER.index(_kind_of(name))):
        if is_news(table.ledger, name, lines := journals[name]):
            table.ledger.note(TAKEN_UP, {**_take_up(table, name, lines), **seen(name, lines)})


def _take_up(table: Table, name: str, lines: Sequence[str]) -> Fields:
    """Gives what to note."""
    if (kind := _kind_of(name)) == LIBRARY:
        return take_up_library(table, lines)
    trouble = ""
    try:
        if kind == _TRACKER:
            edits, trouble = fight_edits(table, lines)
        else:
            edits = draft_edits(table, lines) if kind == DRAFT else staged_edits(table, lines)
        table.apply(Change("", edits, is_backdated=True))
    except RulesError as error:
        trouble = str(error)
    return unread(f"The earlier autosave “{name}”", trouble, "\n".join(lines)) if trouble else {}


def _kind_of(name: str) -> str:
    own = name.rpartition("/")[2]
    return own if own in (LIBRARY, DRAFT, STAGED) else _TRACKER
