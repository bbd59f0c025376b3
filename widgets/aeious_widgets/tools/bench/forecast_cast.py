"""Who is in a forecast, and the same as text for its link."""

from dataclasses import dataclass, replace
from typing import Any

from aeious import RulesError
from aeious.core.errors import whole
from aeious.fights.engine.scene import MOST_COMBATANTS, Game
from aeious.table.library import MOST_RECORDS, Item, Shelf, document_for, document_of
from aeious.table.samples import FOES, PARTY
from aeious_widgets.kit.link_text import pack, unpack
from aeious_widgets.tools.bench.library_menus import Kept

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

    def as_in(self, kept: Kept) -> "Cast":
        """With the library's copy of each character that it has."""

        def own(one: Any) -> Any:
            return replace(kept.find(one.record) or one, side=one.side)

        return Cast(tuple(map(own, self.party)), own(self.foe), tuple(map(own, self.others)))

    def parcel(self, game: Game[Any, Any]) -> str:
        def listed(*some: Any) -> list[object]:
            # A GM's notes have no bearing on the odds, and stay off the link.
            return [Item(game.name, Shelf.PARTY, replace(it, notes="")).as_json() for it in some]

        foes = listed(self.foe, *self.others)
        return pack(_KIND, document_for({}, party=listed(*self.party), foes=foes))

    @classmethod
    def from_parcel(cls, parcel: str, game: Game[Any, Any]) -> "Cast":
        document = document_of(unpack(_KIND, parcel))

        def read(key: str) -> tuple[Any, ...]:
            found = document.get(key)
            if not isinstance(found, list) or len(found) > MOST_RECORDS:
                raise RulesError("This link is damaged. Ask for it again.")
            some = tuple(Item.from_json(one).thing for one in found)
            if not all(isinstance(one, game.combatant) for one in some):
                raise RulesError("This link holds a forecast for the other game.")
            return some

        if not (foes := read("foes")):
            raise RulesError("This link holds no foes.")
        return cls(read("party"), foes[0], foes[1:])
