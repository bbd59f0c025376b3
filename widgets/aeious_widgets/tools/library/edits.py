"""What the page does to the library. Each is one step to undo, and says what it did."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count as numbers
from typing import Any

from aeious import RulesError
from aeious.core.working import count
from aeious.fights import read_roster
from aeious.fights.engine.abilities import LONGEST_NAME
from aeious.fights.engine.roster_export import write_roster
from aeious.fights.engine.scene import MOST_COMBATANTS, Combatant
from aeious.fights.engine.sides import side_called
from aeious.table import samples
from aeious.table.backups import Backup
from aeious.table.library import MOST_RECORDS, Encounter, Group, Item, Shelf, new_record
from aeious_widgets.tools.kept_library import KeptLibrary

Kept = KeptLibrary[Any, Any]
Thing = Combatant | Encounter

SIDES = {Shelf.PARTY: samples.PARTY, Shelf.BESTIARY: samples.FOES}
NOUNS = {Shelf.PARTY: "hero", Shelf.BESTIARY: "foe", Shelf.ENCOUNTERS: "encounter"}
_SHELF_OF_SIDE = {
    **dict.fromkeys(("party", "hero", "heroes", "pc", "pcs", "player", "players"), Shelf.PARTY),
    **dict.fromkeys(("foe", "foes", "enemy", "enemies", "monster", "monsters"), Shelf.BESTIARY),
}


def counted(shelf: Shelf, number: int) -> str:
    return count(number, "hero", "heroes") if shelf is Shelf.PARTY else count(number, NOUNS[shelf])


def add(kept: Kept, shelf: Shelf, name: str) -> str:
    """Gives the new id, as `duplicate` does."""
    kind = Encounter if shelf is Shelf.ENCOUNTERS else kept.game.combatant
    return duplicate(kept, shelf, kind(name=name.strip() or f"New {NOUNS[shelf]}"))


def duplicate(kept: Kept, shelf: Shelf, thing: Thing) -> str:
    return _file(kept, [(shelf, thing)])[0]


def move(kept: Kept, one: Combatant, shelf: Shelf) -> str:
    with kept.changing() as library:
        library.put(kept.game, shelf, replace(one, side=SIDES[shelf]))
    return f"Moved {one.name} to the {shelf}."


def delete(kept: Kept, thing: Thing) -> str:
    left = {
        one.record: Item(kept.game.name, Shelf.ENCOUNTERS, _with(one, thing.record, 0))
        for one in kept.library.encounters(kept.game)
        if any(group.record == thing.record for group in one.groups)
    }
    with kept.changing() as library:
        library.change({thing.record: None, **left})
    return (
        f"Deleted {thing.name}" + f", also from {count(len(left), 'encounter')}" * bool(left) + "."
    )


def rename(kept: Kept, encounter: Encounter, name: str) -> str:
    with kept.changing() as library:
        library.put(kept.game, Shelf.ENCOUNTERS, replace(encounter, name=name.strip()))
    return f"Renamed {encounter.name} to {name.strip()}."


def reinforce(kept: Kept, encounter: Encounter, record: str, by: int) -> str:
    number = by + sum(group.number for group in encounter.groups if group.record == record)
    changed = _with(encounter, record, number)
    if sum(group.number for group in changed.groups) > MOST_COMBATANTS:
        raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most.")
    with kept.changing() as library:
        library.put(kept.game, Shelf.ENCOUNTERS, changed)
    return f"{encounter.name} has {told(kept, Group(record, number))}."


def told(kept: Kept, group: Group) -> str:
    one = kept.find(group.record)
    return f"{one.name if one else 'A deleted foe'} × {group.number}"


def import_roster(kept: Kept, text: str, usual: Shelf) -> str:
    """A row's Side may name its shelf. Any other row goes on the `usual` one."""
    roster = read_roster(text, kept.game, most=MOST_RECORDS, holder="A library")
    placed = [(_SHELF_OF_SIDE.get(side_called(one.side), usual), one) for one in roster.combatants]
    _file(kept, placed)
    shelves = [shelf for shelf, _ in placed]
    added = " and ".join(counted(one, shelves.count(one)) for one in SIDES if one in shelves)
    strange = any(one.side and side_called(one.side) not in _SHELF_OF_SIDE for _, one in placed)
    remark = [f"Those of a Side other than Party or Foes went into the {usual}."] * strange
    return " ".join([f"Imported {added}.", *remark, *roster.notices])


def export_roster(kept: Kept) -> str:
    everyone = [
        replace(one, side=side)
        for shelf, side in SIDES.items()
        for one in kept.library.characters(kept.game, shelf)
    ]
    if not everyone:
        raise RulesError("You have no characters of your own to export yet.")
    return write_roster(everyone, kept.game)


def restore(kept: Kept, backup: Backup) -> str:
    held = kept.library.items
    changes = {record: item for record, item in backup.items.items() if held.get(record) != item}
    if not changes:
        return "The library already holds everything in that backup."
    replaced = sum(record in held for record in changes)
    with kept.changing() as library:
        library.change(changes)
    return (
        f"Restored the backup, for both games: {len(changes) - replaced:,} added, "
        f"and {replaced:,} put back as they were."
    )


def _with(encounter: Encounter, record: str, number: int) -> Encounter:
    sizes = {group.record: group.number for group in encounter.groups} | {record: number}
    return replace(encounter, groups=tuple(Group(*one) for one in sizes.items() if one[1] > 0))


def _file(kept: Kept, placed: Iterable[tuple[Shelf, Thing]]) -> list[str]:
    """Add these as new records, numbering any name that its shelf already has."""
    game = kept.game.name
    taken = {(one.shelf, one.thing.name) for one in kept.library.items.values() if one.game == game}
    suffixes: dict[tuple[Shelf, str], Iterable[int]] = {}
    new = {}
    for shelf, thing in placed:
        name = thing.name
        for number in suffixes.setdefault((shelf, name), numbers(1)):
            suffix = f" ({number})" * (number > 1)
            name = thing.name[: LONGEST_NAME - len(suffix)] + suffix if suffix else thing.name
            if (shelf, name) not in taken:
                break
        taken.add((shelf, name))
        copy = replace(thing, record=new_record(), name=name)
        if isinstance(copy, Combatant):
            copy = replace(copy, side=SIDES[shelf], revision=0)
        new[copy.record] = Item(game, shelf, copy)
    with kept.changing() as library:
        library.change(new)
    return list(new)
