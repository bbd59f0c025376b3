"""The workbench's draft in format 1: a journal whose last line holds both games' changes."""

from collections.abc import Sequence

from aeious.core.errors import RulesError
from aeious.settings.house_rules import read_rules
from aeious.table.documents import read_document
from aeious.table.ledger.changes import Edits
from aeious.table.moves import noting
from aeious.table.rule_moves import DRAFT, adding_changes
from aeious.table.table import Table

FORMAT = 1


def draft_edits(table: Table, lines: Sequence[str]) -> Edits:
    """The draft as a rule set, open on the workbench. A RulesError says why it cannot be read."""
    if not lines:
        return {}
    kept = read_document(lines[-1], FORMAT)
    try:
        changes = read_rules(kept["rules"].encode(), "Its rules").differences() | kept["unsettled"]
    except RulesError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise RulesError("It is damaged.") from None
    if changes == table.published.differences():
        return {}
    # Two tabs that both take it up then make the same record.
    edits = adding_changes(table, changes, "Draft", record="draft-1")
    return {**edits, **noting({DRAFT: next(iter(edits))})}
