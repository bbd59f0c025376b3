"""The table's library as a calculator holds it: read from its journal, and saved at each change."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic

from aeious import RulesError
from aeious.fights import Fight
from aeious.fights.engine.fight import NewerFormatError
from aeious.fights.engine.scene import MOST_COMBATANTS, Game, When, Who
from aeious.table import samples
from aeious.table.library import Encounter, Group, Item, Library, Shelf, document_for, document_of
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.journals import StaleError

LIBRARY = "library"
"""The journal's name, for a tree's `journals`."""
STAGED = "staged"
"""The journal in which a fight waits for its tracker. A tree that stages one names it too."""


class KeptLibrary(Generic[Who, When]):
    """One game's view of it. With no host it is empty, and the samples stand in."""

    library: Library
    warning: str
    """What is wrong with its keeping, to show beside it."""
    is_unreadable: bool

    def __init__(self, game: Game[Who, When], host: Host | None = None) -> None:
        self.game, self.host = game, host or PageHost()
        self._journal = self.host.journal(LIBRARY)
        self._read()

    @property
    def has_own_party(self) -> bool:
        return bool(self.library.characters(self.game, Shelf.PARTY))

    def party(self) -> list[Who]:
        """The table's own heroes, or the samples until it has any."""
        own = self.library.characters(self.game, Shelf.PARTY) or samples.heroes(self.game)
        return [replace(one, side=samples.PARTY) for one in own]

    def bestiary(self) -> list[Who]:
        """The table's own foes, and then the samples."""
        return [*self.library.characters(self.game, Shelf.BESTIARY), *samples.foes(self.game)]

    def find(self, record: str) -> Who | None:
        if (item := self.library.items.get(record)) and isinstance(item.thing, self.game.combatant):
            return item.thing
        ours = (*samples.heroes(self.game), *samples.foes(self.game))
        return next((one for one in ours if one.record == record), None)

    def label(self, one: Who | Encounter) -> str:
        return one.name + " (sample)" * one.record.startswith(samples.SAMPLE)

    def foes_of(self, groups: Iterable[Group]) -> list[Who]:
        """A copy for each foe of an encounter."""
        foes = []
        for group in groups:
            if (one := self.find(group.record)) is None:
                raise RulesError("One of these foes has been deleted from the bestiary.")
            foes += [replace(one, side=samples.FOES)] * group.number
        return foes

    def stage(self, combatants: Iterable[Who]) -> None:
        """Leave a fight for this game's tracker, which starts it when it next opens."""
        everyone = [Item(self.game.name, Shelf.PARTY, one).as_json() for one in combatants]
        if not 0 < len(everyone) <= MOST_COMBATANTS:
            raise RulesError(
                f"A fight holds 1 to {MOST_COMBATANTS} combatants, not {len(everyone):,}."
            )
        self._leave(everyone)

    def stage_played(self, fight: Fight[Who, When]) -> None:
        """The same for a fight that is under way, with its log."""
        self._leave(fight.save())

    def _leave(self, fight: object) -> None:
        journal = self.host.journal(STAGED)
        try:
            journal.read()  # whatever waits there gives way, so it is never stale
            journal.write(document_for({}, game=self.game.name, fight=fight), restart=True)
        except OSError as error:
            raise RulesError(f"The fight cannot be handed over: {error.strerror}.") from None

    def take_staged(self) -> list[Who] | str:
        """What waits for this game's tracker, given only once: combatants, or a saved fight."""
        journal = self.host.journal(STAGED)
        try:
            waiting = document_of(lines[-1]) if (lines := journal.read()) else {}
            fight = waiting.get("fight")
            if waiting.get("game") != self.game.name or not isinstance(fight, list | str):
                return []
            journal.write(document_for({}), restart=True)
        except (RulesError, OSError, StaleError):
            return []  # it is only a copy, and the page that left it can do so again
        if isinstance(fight, str):
            return fight
        things = (Item.from_json(one).thing for one in fight)
        return [one for one in things if isinstance(one, self.game.combatant)]

    @contextmanager
    def changing(self) -> Iterator[Library]:
        """Saves whatever is done to the library. A RulesError says why that cannot be."""
        if self.is_unreadable:
            raise RulesError(self.warning)
        yield self.library
        try:
            if change := self.library.changes():
                self._journal.write(change[0], restart=change[1])
        except StaleError:
            self._read()
            raise RulesError(
                "The library has moved on in another notebook, so that was not applied."
            ) from None
        except OSError as error:
            self.warning = f"The library is not being saved: {error.strerror}."

    def _read(self) -> None:
        self.library, self.warning, self.is_unreadable = Library(), "", False
        try:
            self.library.restore(self._journal.read())
        except (NewerFormatError, OSError) as error:
            self.warning = f"The library cannot be read here, so it is left as it is. {error}"
            self.is_unreadable = True
        except RulesError as error:
            self.warning = f"Part of the library was lost, and this is the rest. {error}"
