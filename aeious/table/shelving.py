"""The library's moves: adding, copying, moving and deleting, and an encounter's foes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count as numbers
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.working import count
from aeious.fights.engine.abilities import LONGEST_NAME
from aeious.fights.engine.ambush import staging_in_words
from aeious.fights.engine.scene import MOST_COMBATANTS, STAGING, Combatant, Game, When, Who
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
    """Each group's foe, if not deleted, as the group brings them, and how many there are."""
    return [
        (group.staged(one), group.number)
        for group in _merged(encounter.groups)
        if (one := table.character(game, group.record))
    ]


def with_staging(words: str, foe: Who, game: Game[Who, When]) -> str:
    """Such as "Goblin × 4 (hidden)"."""
    how = staging_in_words(foe, game.clock.unit)
    return f"{words} ({how})" if how else words


def group_of(foe: Combatant, number: int) -> Group:
    return Group(foe.record, number, **{name: getattr(foe, name) for name in STAGING})


def reinforcing(table: Table, game: Game[Who, When], encounter: Encounter, more: Group) -> Change:
    """More of one group, or fewer if the number is below 0."""
    foe, now = _foe(table, game, more), sum(size for _, size in groups_of(table, game, encounter))
    if more.number > 0 and now + more.number > MOST_COMBATANTS:
        raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most.")
    changed = replace(encounter, groups=_merged((*encounter.groups, more)))
    size = sum(group.number for group in changed.groups if group.record == more.record)
    has = f"{foe.name} × {size}" if size else f"no {foe.name} now"
    return Change(f"{encounter.name} has {has}.", moves.new_encounter(table, changed))


def restaging(
    table: Table, game: Game[Who, When], encounter: Encounter, group: Group, state: dict[str, Any]
) -> Change:
    """Sets any of STAGING for one group."""
    groups = (
        replace(one, **state) if _kind(one) == _kind(group) else one for one in encounter.groups
    )
    changed = replace(encounter, groups=_merged(groups))
    foe = replace(group, **state).staged(_foe(table, game, group))
    how = staging_in_words(foe, game.clock.unit) or "in the open from the start"
    text = f"In {encounter.name}, {foe.name} × {group.number} is {how}."
    return Change(text, moves.new_encounter(table, changed))


def _foe(table: Table, game: Game[Who, When], group: Group) -> Who:
    if (foe := table.character(game, group.record)) is None:
        raise RulesError("That foe has been deleted. The table's history can bring it back.")
    return foe


def _kind(group: Group) -> Group:
    return replace(group, number=1)


def _merged(groups: Iterable[Group]) -> tuple[Group, ...]:
    """Groups that differ only in size are one, as when two tabs have each added the same foe."""
    sizes: Counter[Group] = Counter()
    for group in groups:
        sizes[_kind(group)] += group.number
    return tuple(replace(group, number=size) for group, size in (+sizes).items())
