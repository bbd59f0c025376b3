"""Whom a tool offers: the table's own characters, with the samples standing in or coming after."""

from dataclasses import replace

from aeious.fights.engine.scene import Combatant, Game, When, Who
from aeious.table import samples
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter
from aeious.table.table import Table


def party(table: Table, game: Game[Who, When]) -> list[Who]:
    """The table's own heroes, or the samples until it has any."""
    heroes = table.characters(game, Shelf.PARTY) or samples.heroes(game)
    return [replace(one, side=samples.PARTY) for one in heroes]


def bestiary(table: Table, game: Game[Who, When]) -> list[Who]:
    """The table's own foes, and then the samples."""
    return [*table.characters(game, Shelf.BESTIARY), *samples.foes(game)]


def is_sample(one: Combatant | Encounter) -> bool:
    return one.record.startswith(samples.SAMPLE)


def label(one: Combatant | Encounter) -> str:
    return f"{one.name} (sample)" if is_sample(one) else one.name


def shelf_of(table: Table, game: Game[Who, When], who: Who) -> Shelf:
    """Where they are kept, and so where a copy of them goes. A sample has a shelf too."""
    if is_sample(who):
        is_foe = any(foe.record == who.record for foe in samples.foes(game))
        return Shelf.BESTIARY if is_foe else Shelf.PARTY
    return Shelf(table.fields(who.record).get("shelf", Shelf.PARTY))
