"""Keeping a guided first character in the party, once."""

from dataclasses import replace

from aeious.fights.engine.scene import Combatant, Game, When, Who
from aeious.table import moves
from aeious.table.characters import Shelf, unharmed
from aeious.table.ledger.changes import Change
from aeious.table.table import Table


def namesake(table: Table, game: Game[Who, When], name: str) -> Who | None:
    heroes = table.characters(game, Shelf.PARTY)
    return next((one for one in heroes if one.name.casefold() == name.casefold()), None)


def is_blank(who: Combatant) -> bool:
    """Whether their sheet has nothing on it but a name."""
    return has_build(who, type(who)(name=who.name))


def has_build(who: Who, build: Who) -> bool:
    return unharmed(who) == replace(build, record=who.record, side=who.side)


def rebuilding(table: Table, who: Who, build: Who) -> Change:
    edits = moves.new_build(table, replace(build, record=who.record, side=who.side))
    return Change(f"{build.name} has the choices that you made.", edits)
