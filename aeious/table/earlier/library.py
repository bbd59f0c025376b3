"""Characters and encounters in format 1: a library's journal, a backup or a shared character.

All are {"format", "items"}. An item is {"game", "shelf", "stats"}, or null for one deleted.
"""

from collections.abc import Mapping
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import Stat, decoded
from aeious.table.characters import CHARACTER, Shelf, build_fields, condition_fields
from aeious.table.encounters import ENCOUNTER, Encounter, encounter_fields
from aeious.table.games import game_called
from aeious.table.ledger.changes import Arrived
from aeious.table.merging import undated

FORMAT = 1
_ENCOUNTERS = "encounters"


def items_in(document: Mapping[str, Any]) -> dict[str, Any]:
    """By id, and not yet checked."""
    if not isinstance(items := document.get("items"), dict):
        raise RulesError("It holds no characters.")
    return items


def records_in(document: Mapping[str, Any]) -> dict[str, dict[str, Arrived]]:
    """Each item as an undated copy, with its kind, game and shelf."""
    items = items_in(document).items()
    return {record: copy_of_item(record, item) for record, item in items if item is not None}


def copy_of_item(record: str, item: object) -> dict[str, Arrived]:
    game, shelf, thing = thing_in(item)
    if not record or thing.record != record:
        raise RulesError("It is damaged: a character is filed under another's id.")
    if isinstance(thing, Encounter):
        return undated({"kind": ENCOUNTER, "game": game, **encounter_fields(thing, {})})
    fields = build_fields(thing, {}) | condition_fields(thing, {})
    return undated({"kind": CHARACTER, "game": game, "shelf": shelf, **fields})


def thing_in(item: object) -> tuple[str, str, Any]:
    """An item's game, its shelf, and its combatant or encounter."""
    if not isinstance(item, dict) or "game" not in item:
        raise RulesError("It holds something that is not a character or an encounter.")
    game, shelf = game_called(item["game"]), item.get("shelf")
    kind: Any = Encounter
    if shelf != _ENCOUNTERS:
        kind, shelf = game.combatant, Stat(Shelf, "The shelf").decode(shelf)
    thing = kind(**decoded(kind, item.get("stats")))
    if not thing.name.strip():
        raise RulesError("A character or an encounter needs a name.")
    return game.name, str(shelf), thing
