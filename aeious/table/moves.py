"""The plain edits to a table. Each gives Edits, and `Table.apply` makes a Change of them."""

from collections.abc import Mapping
from typing import Any

from aeious.fights.engine.scene import Combatant, Game, When, Who
from aeious.table.characters import CHARACTER, Shelf, build_fields, condition_fields
from aeious.table.encounters import ENCOUNTER, Encounter, encounter_fields
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Edits
from aeious.table.ledger.ledger import Unreadable
from aeious.table.ledger.stamps import new_id
from aeious.table.table import Table
from aeious.table.unread import discard_field


def adding(table: Table, kind: str, fields: Mapping[str, Any], record: str = "") -> Edits:
    """A new record, whose id is the one key of the result."""
    return {record or new_id(): {"kind": kind, "made": table.ledger.stamper.next(), **fields}}


def adding_character(table: Table, game: Game[Who, When], shelf: Shelf, who: Who) -> Edits:
    fields = build_fields(who, {}) | condition_fields(who, {})
    return adding(table, CHARACTER, {"game": game.name, "shelf": shelf, **fields})


def adding_encounter(table: Table, game: Game[Who, When], encounter: Encounter) -> Edits:
    return adding(table, ENCOUNTER, {"game": game.name, **encounter_fields(encounter, {})})


def new_build(table: Table, who: Combatant) -> Edits:
    """Their record takes this build, and keeps its condition."""
    return {who.record: build_fields(who, table.fields(who.record))}


def new_condition(table: Table, who: Combatant) -> Edits:
    """Their record takes this condition, and keeps its build."""
    return {who.record: condition_fields(who, table.fields(who.record))}


def new_encounter(table: Table, encounter: Encounter) -> Edits:
    return {encounter.record: encounter_fields(encounter, table.fields(encounter.record))}


def noting(fields: Mapping[str, Any]) -> Edits:
    """New values in the record about the table itself."""
    return {ABOUT: fields}


def discarding(unread: Unreadable) -> Edits:
    return noting({discard_field(unread.content): True})
