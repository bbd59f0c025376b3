"""Who is in a forecast, and the same as text for its link."""

from dataclasses import dataclass, replace
from typing import Any

from aeious import RulesError
from aeious.core.errors import whole
from aeious.fights.engine.entries import compact
from aeious.fights.engine.scene import MOST_COMBATANTS, Game
from aeious.table.characters import CHARACTER, Shelf
from aeious.table.documents import document_in, format_of
from aeious.table.earlier.library import FORMAT, thing_in
from aeious.table.kinds import KINDS
from aeious.table.samples import FOES, PARTY
from aeious.table.table import Table
from aeious_widgets.kit.link_text import pack, unpack

_KIND = "forecast"


@dataclass(frozen=True)
class Cast:
    party: tuple[Any, ...]
    foe: Any
    """The one whose number the slider sets."""
    others: tuple[Any, ...] = ()
    """Any other foes, with a copy for each."""

    def room(self) -> int:
        """The most of the main foe that the fight can hold."""
        return MOST_COMBATANTS - len(self.party) - len(self.others)

    def combatants(self, number: int) -> list[Any]:
        if not self.party:
            raise RulesError("The party is empty. Add a hero.")
        if self.room() < 1:
            raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most. Remove some.")
        foes = (self.foe,) * whole(number, "The number of foes", 1, self.room()) + self.others
        return [
            *(replace(one, side=PARTY) for one in self.party),
            *(replace(one, side=FOES) for one in foes),
        ]

    def as_in(self, table: Table, game: Game[Any, Any]) -> "Cast":
        """With the library's copy of each character that it has."""

        def own(one: Any) -> Any:
            return replace(table.character(game, one.record) or one, side=one.side)

        return Cast(tuple(map(own, self.party)), own(self.foe), tuple(map(own, self.others)))

    def parcel(self, game: Game[Any, Any]) -> str:
        def listed(*some: Any) -> list[object]:
            # A GM's notes have no bearing on the odds, and stay off the link.
            return [_item(game, replace(it, notes="")) for it in some]

        foes = listed(self.foe, *self.others)
        return pack(_KIND, compact({"format": FORMAT, "party": listed(*self.party), "foes": foes}))

    @classmethod
    def from_parcel(cls, parcel: str, game: Game[Any, Any]) -> "Cast":
        document = document_in(unpack(_KIND, parcel))
        format_of(document, FORMAT)

        def read(key: str) -> tuple[Any, ...]:
            found = document.get(key)
            if not isinstance(found, list) or len(found) > KINDS[CHARACTER].most:
                raise RulesError("This link is damaged. Ask for it again.")
            some = tuple(thing for _, _, thing in map(thing_in, found))
            if not all(isinstance(one, game.combatant) for one in some):
                raise RulesError("This link holds a forecast for the other game.")
            return some

        if not (foes := read("foes")):
            raise RulesError("This link holds no foes.")
        return cls(read("party"), foes[0], foes[1:])


def _item(game: Game[Any, Any], who: Any) -> dict[str, object]:
    """As `thing_in` reads it."""
    usual = vars(game.combatant())
    own = {name: value for name, value in vars(who).items() if value != usual[name]}
    return {"game": game.name, "shelf": Shelf.PARTY, "stats": own}
