"""Keeping a line-up of foes that was balanced on the bench."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aeious.fights.engine.abilities import LONGEST_NAME
from aeious.fights.engine.scene import Combatant, Game, When, Who
from aeious.table import moves, samples, shelves
from aeious.table.characters import Shelf, build_fields, condition_fields
from aeious.table.encounters import Encounter, Group
from aeious.table.ledger.changes import Change, Edits, together
from aeious.table.line_ups import facing
from aeious.table.shelving import FreeNames, group_of
from aeious.table.table import Table


def saving_foes(
    table: Table, game: Game[Who, When], name: str, foes: Iterable[Who], mark: str
) -> Change:
    """A new encounter, which the bench then faces. No record that was there is altered.

    A foe who differs from their record becomes a new one, such as "Orc (SC 60)" for that `mark`.
    """
    names = FreeNames(shelves.bestiary(table, game))
    edits: list[Edits] = []
    added: dict[str, tuple[str, str]] = {}
    groups: Counter[Group] = Counter()
    for foe in foes:
        record, own = foe.record, table.character(game, foe.record)
        if own is None or _stats(own) != _stats(foe):
            if (kind := repr(_stats(foe))) not in added:
                suffix = f" ({mark})" if own and mark else ""
                called = names.take(foe.name[: LONGEST_NAME - len(suffix)] + suffix)
                new = replace(foe, name=called, side=samples.FOES)
                edits.append(moves.adding_character(table, game, Shelf.BESTIARY, new))
                added[kind] = next(iter(edits[-1])), called
            record = added[kind][0]
        groups[replace(group_of(foe, 1), record=record)] += 1
    planned = tuple(replace(group, number=size) for group, size in groups.items())
    name = FreeNames(table.encounters(game)).take(name[:LONGEST_NAME])
    encounter = moves.adding_encounter(table, game, Encounter(name=name, groups=planned))
    also = ", ".join(called for _, called in added.values())
    text = f"Added the encounter {name}{f', and {also} to the bestiary' if also else ''}."
    return together(text, *edits, encounter, facing(table, game.name, next(iter(encounter))))


def _stats(who: Combatant) -> dict[str, Any]:
    """All that bears on a fight. A link leaves notes out."""
    plain = replace(who, side="", notes="")
    return build_fields(plain, {}) | condition_fields(plain, {})
