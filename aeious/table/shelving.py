"""The library's moves: adding, copying, moving and deleting, and an encounter's foes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count as numbers

from aeious.core.errors import RulesError
from aeious.core.working import count
from aeious.fights.engine.abilities import LONGEST_NAME
from aeious.fights.engine.scene import MOST_COMBATANTS, Combatant, Game, When, Who
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter, Group
from aeious.table.ledger.changes import Change
from aeious.table.shelves import shelf_of
from aeious.table.table import Table

SIDES = {Shelf.PARTY: samples.PARTY, Shelf.BESTIARY: samples.FOES}


class FreeNames:
    """Gives each newcomer a name that nobody has, by numbering it if need be."""

    def __init__(self, known: Iterable[Combatant | Encounter] = ()) -> None:
        self._taken = {one.name.casefold() for one in known}
        self._numbers: dict[str, Iterator[int]] = {}

    def take(self, wanted: str) -> str:
        name = wanted
        while name.casefold() in self._taken:
            suffix = f" ({next(self._numbers.setdefault(wanted, numbers(2)))})"
            name = wanted[: LONGEST_NAME - len(suffix)] + suffix
        self._taken.add(name.casefold())
        return name


def shelving(table: Table, game: Game[Who, When], shelf: Shelf, who: Who) -> Change:
    """Someone new, whose id is the one key of the edits."""
    name = FreeNames(table.characters(game, shelf)).take(who.name)
    edits = moves.adding_character(table, game, shelf, replace(who, name=name, side=SIDES[shelf]))
    return Change(f"Added {name} to the {shelf}.", edits)


def planning(table: Table, game: Game[Who, When], encounter: Encounter) -> Change:
    """The same for an encounter."""
    name = FreeNames(table.encounters(game)).take(encounter.name)
    edits = moves.adding_encounter(table, game, replace(encounter, name=name))
    return Change(f"Added the encounter {name}.", edits)


def copying(table: Table, game: Game[Who, When], thing: Who | Encounter) -> Change:
    """A copy goes on the same shelf, so a sample foe's goes to the bestiary."""
    if isinstance(thing, Encounter):
        return planning(table, game, thing)
    return shelving(table, game, shelf_of(table, game, thing), thing)


def moving(who: Combatant, shelf: Shelf) -> Change:
    edits = {who.record: {"shelf": shelf, "side": SIDES[shelf]}}
    return Change(f"Moved {who.name} to the {shelf}.", edits)


def deleting(table: Table, game: Game[Who, When], thing: Who | Encounter) -> Change:
    """An encounter keeps a deleted foe's place, so that taking this back makes it whole again."""
    met = [
        encounter
        for encounter in table.encounters(game)
        if any(group.record == thing.record for group in encounter.groups)
    ]
    also = f", also from {count(len(met), 'encounter')}" if met else ""
    return Change(f"Deleted {thing.name}{also}.", {thing.record: None})


def renaming(encounter: Encounter, name: str) -> Change:
    edits = {encounter.record: {"name": name}}
    return Change(f"Renamed {encounter.name} to {name}.", edits)


def groups_of(table: Table, game: Game[Who, When], encounter: Encounter) -> list[tuple[Who, int]]:
    """Each of its foes that has not been deleted, and how many there are."""
    sizes = _sizes(encounter).items()
    return [(one, size) for record, size in sizes if (one := table.character(game, record))]


def reinforcing(
    table: Table, game: Game[Who, When], encounter: Encounter, record: str, by: int
) -> Change:
    """More of one foe, or fewer if `by` is below 0."""
    if (foe := table.character(game, record)) is None:
        raise RulesError("That foe has been deleted. The table's history can bring it back.")
    if by > 0 and by + sum(size for _, size in groups_of(table, game, encounter)) > MOST_COMBATANTS:
        raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most.")
    sizes = _sizes(encounter)
    sizes[record] += by
    changed = replace(encounter, groups=tuple(Group(*group) for group in (+sizes).items()))
    has = f"{foe.name} × {sizes[record]}" if sizes[record] > 0 else f"no {foe.name} now"
    return Change(f"{encounter.name} has {has}.", moves.new_encounter(table, changed))


def _sizes(encounter: Encounter) -> Counter[str]:
    """Two tabs may each have added a group of the same foe."""
    sizes: Counter[str] = Counter()
    for group in encounter.groups:
        sizes[group.record] += group.number
    return sizes
