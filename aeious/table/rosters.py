"""Importing a roster, as new characters or as news of known ones, and exporting one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from aeious.core.errors import RulesError
from aeious.core.stats import stats_of
from aeious.core.working import count
from aeious.fights.engine.columns import NOW
from aeious.fights.engine.roster import Roster, read_roster
from aeious.fights.engine.roster_export import write_roster
from aeious.fights.engine.scene import STAGING, Game, When, Who, pools_of
from aeious.fights.engine.sides import side_called
from aeious.table import moves
from aeious.table.characters import CHARACTER, Shelf
from aeious.table.kinds import KINDS
from aeious.table.ledger.changes import Change, together
from aeious.table.shelving import SIDES, FreeNames
from aeious.table.table import Table

NOT_EXPORTED = "A roster has no skills, powers, further weapons or conditions. A backup has them."

_SHELF_OF_SIDE = {
    **dict.fromkeys(("party", "hero", "heroes", "pc", "pcs", "player", "players"), Shelf.PARTY),
    **dict.fromkeys(("foe", "foes", "enemy", "enemies", "monster", "monsters"), Shelf.BESTIARY),
}


def counted(shelf: Shelf, number: int) -> str:
    return count(number, "hero", "heroes") if shelf is Shelf.PARTY else count(number, "foe")


def exported(table: Table, game: Game[Who, When]) -> str:
    everyone = [
        replace(one, side=side)
        for shelf, side in SIDES.items()
        for one in table.characters(game, shelf)
    ]
    if not everyone:
        raise RulesError("You have no characters of your own to export yet.")
    return write_roster(everyone, game)


@dataclass(frozen=True)
class Import(Generic[Who, When]):
    game: Game[Who, When]
    roster: Roster[Who]
    usual: Shelf
    """For a row whose Side names no shelf."""

    @classmethod
    def of(cls, text: str, game: Game[Who, When], usual: Shelf) -> "Import[Who, When]":
        most = KINDS[CHARACTER].most
        return cls(game, read_roster(text, game, most=most, holder="A table"), usual)

    @property
    def notices(self) -> list[str]:
        sides = {side_called(one.side) for one in self.roster.combatants if one.side}
        strange = f"A Side other than Party or Foes counts as the {self.usual}."
        notices = [strange] if sides - _SHELF_OF_SIDE.keys() else []
        if self.roster.given.intersection(STAGING):
            notices.append("Hidden, Surprised, Due and Public name are set in an encounter.")
        return [*notices, *self.roster.notices]

    def known(self, table: Table) -> dict[int, Who]:
        """By place in the roster, the table's character of that name. Each is matched once."""
        named: dict[tuple[Shelf, str], list[Who]] = {}
        for shelf in Shelf:
            for one in table.characters(self.game, shelf):
                named.setdefault((shelf, one.name.strip().casefold()), []).append(one)
        numbering = {shelf: FreeNames() for shelf in Shelf}
        found = {}
        for place, one in enumerate(self.roster.combatants):
            shelves = self._shelves_for(one)
            # An earlier import called the second of two Rats "Rat (2)".
            names = one.name, numbering[shelves[0]].take(one.name)
            lists = (named.get((shelf, name.casefold())) for shelf in shelves for name in names)
            if namesakes := next(filter(None, lists), None):
                found[place] = namesakes.pop(0)
        return found

    def adding(self, table: Table) -> Change:
        """Everyone as a new character."""
        return self._change(table, {})

    def updating(self, table: Table) -> Change:
        """Known characters take the cells that the roster fills, and the others are added."""
        return self._change(table, self.known(table))

    def _shelves_for(self, one: Who) -> list[Shelf]:
        """Where they may be already. If they are new, they go on the first."""
        if shelf := _SHELF_OF_SIDE.get(side_called(one.side)):
            return [shelf]
        return sorted(Shelf, key=lambda shelf: shelf is not self.usual)

    def _change(self, table: Table, known: Mapping[int, Who]) -> Change:
        names = {shelf: FreeNames(table.characters(self.game, shelf)) for shelf in Shelf}
        edits, added, updated = [], [], 0
        for place, one in enumerate(self.roster.combatants):
            if place not in known:
                added.append(shelf := self._shelves_for(one)[0])
                new = replace(one, name=names[shelf].take(one.name), side=SIDES[shelf])
                edits.append(moves.adding_character(table, self.game, shelf, new))
            elif (after := self._updated(known[place], self.roster.stated[place])) != known[place]:
                edits += [moves.new_build(table, after), moves.new_condition(table, after)]
                updated += 1
        said = []
        if added:
            shelves = (counted(shelf, added.count(shelf)) for shelf in Shelf if shelf in added)
            said.append(f"Imported {' and '.join(shelves)}.")
        if updated:
            said.append(f"Updated {count(updated, 'character')} from a roster.")
        return together(" ".join(said), *edits)

    def _updated(self, who: Who, stated: Mapping[str, Any]) -> Who:
        stats = stats_of(type(who)).keys() - {"name", "side", *STAGING, *pools_of(who)}
        changes = {name: stated[name] for name in stated.keys() & stats}
        if "notes" in changes and "notes" not in self.roster.columns:
            # These are only the cells of unknown columns, and must not oust the GM's own notes.
            fresh = (part for part in changes["notes"].split("; ") if part not in who.notes)
            changes["notes"] = "; ".join(filter(None, (who.notes, *fresh)))
        for pool in pools_of(who):
            changes |= self._pool(who, pool, stated)
        return replace(who, **changes)

    def _pool(self, who: Who, pool: str, stated: Mapping[str, Any]) -> dict[str, Any]:
        """A new size keeps the wound, unless the roster also says what is left."""
        held, full = getattr(who, pool), who.full(pool)
        size, left = stated.get(pool, None if held is None else full), stated.get(pool + NOW)
        if pool + NOW not in self.roster.columns and size == held:
            return {}  # an export from 0.2 has what is left in the pool's own column
        if left is None and size is not None:
            lost = 0 if held is None else full - held
            left = max(size - lost, stats_of(type(who))[pool].low)
        is_full = size is None or left is None or left >= size
        return {pool: left, f"most_{pool}": None if is_full else max(size, 0)}
