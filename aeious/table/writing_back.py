"""What a fight leaves on the party's sheets.

A fight writes what has changed in it since it last wrote. So healing in the fight arrives, healing
on the sheet stays, and writing twice does nothing.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from aeious.core.stats import stats_of
from aeious.core.working import with_and
from aeious.fights.engine.pools import holding
from aeious.fights.engine.scene import Combatant, Scene, When, Who, pools_of
from aeious.table.characters import Shelf
from aeious.table.fight_records import FightRecord, Lasting, Note
from aeious.table.ledger.changes import Change, together
from aeious.table.moves import new_condition
from aeious.table.table import Table


def heroes_in(table: Table, scene: Scene[Who, When]) -> Iterator[tuple[Who, Who]]:
    """Each of the table's own party who is in the fight: their sheet, and as they are there.

    Someone who is in it more than once is a set of copies, and none of them speaks for the sheet.
    """
    times = Counter(one.record for one in scene.combatants)
    for one in scene.combatants:
        is_ours = table.fields(one.record).get("shelf") == Shelf.PARTY and times[one.record] == 1
        if is_ours and isinstance(sheet := table.thing(one.record), type(one)):
            yield sheet, one.out_of_combat()


def changed_sheets(table: Table, fight: FightRecord, scene: Scene[Who, When]) -> list[Who]:
    """The sheets that writing back would change, as they would then be."""
    return [
        after
        for sheet, fought in heroes_in(table, scene)
        if (after := _written_to(sheet, fought, fight)) != sheet
    ]


def writing_back(table: Table, fight: FightRecord, scene: Scene[Who, When]) -> Change:
    sheets = changed_sheets(table, fight, scene)
    notes = {
        f"written/{_key(fought)}": [fought.arrived, _lasting(fought), _marks(fought)]
        for _, fought in heroes_in(table, scene)
        if _lasting(fought) != _last_written(fight, fought)
        or _marks(fought) != _marks_written(fight, fought)
    }
    copies = {one.record: notes for one in table.fights(fight.game) if one.origin == fight.origin}
    owners = with_and(f"{one.name}'s" for one in sheets)
    text = f"Updated {owners} {'sheets' if len(sheets) > 1 else 'sheet'}." if sheets else ""
    change = together(text, copies, *(new_condition(table, one) for one in sheets))
    return replace(change, all_or_nothing=True)  # or a sheet and its note would disagree


def already_on_sheets(table: Table, scene: Scene[Who, When]) -> dict[str, list[Lasting]]:
    """For a fight with no note of what it wrote: a stat that a sheet has too counts as written."""
    notes = {}
    for sheet, fought in heroes_in(table, scene):
        stats = zip(_lasting(fought), _lasting(sheet), _on_joining(fought), strict=True)
        written = [now if now == kept else was for now, kept, was in stats]
        notes[_key(fought)] = [list(fought.arrived), written]
    return notes


def _written_to(sheet: Who, fought: Who, fight: FightRecord) -> Who:
    was, now = _marks_written(fight, fought), _marks(fought)
    gained = [one for one in fought.lasting_conditions if one.mark not in was]
    kept = [
        one
        for one in sheet.conditions
        if (one.mark in now or one.mark not in was)
        and not any(new.is_called(one.name) for new in gained)
    ]
    # A sheet counts no instants, so nothing on it is fresh.
    added = (replace(one, fresh=False) for one in gained)
    sheet = replace(sheet, conditions=(*kept, *added))
    return _marked(sheet, fought, _last_written(fight, fought))


def _marked(sheet: Who, fought: Who, written: Lasting) -> Who:
    stats = stats_of(type(sheet))
    for name, was in zip(fought.lasting, written, strict=True):
        now, kept = getattr(fought, name), getattr(sheet, name)
        if now == was:
            continue
        if name in pools_of(sheet):
            if was is not None and None not in (now, kept):
                left = max(stats[name].low, kept + now - was)
                sheet = holding(sheet, name, min(left, sheet.full(name)))
            continue
        if not stats[name].optional:
            now = max(0, kept + now - was)
        elif kept != was and now != 0:
            continue  # A countdown is no sum: the sheet's own stands, unless this one has run out.
        wound: dict[str, Any] = {name: now}
        sheet = replace(sheet, **wound)
    return sheet.marked_by(fought)


def _key(fought: Combatant) -> str:
    return f"{fought.record}-{fought.id}"


def _lasting(who: Combatant) -> Lasting:
    return [getattr(who, name) for name in who.lasting]


def _last_written(fight: FightRecord, fought: Combatant) -> Lasting:
    note = _note_on(fight, fought)
    return _padded(fought, note[1]) if note else _on_joining(fought)


def _marks(who: Combatant) -> list[str]:
    return [one.mark for one in who.lasting_conditions]


def _marks_written(fight: FightRecord, fought: Combatant) -> list[str]:
    return next(iter(_note_on(fight, fought)[2:]), list(fought.arrived_with))


def _note_on(fight: FightRecord, fought: Combatant) -> Note:
    note = fight.written.get(_key(fought), [[], []])
    is_theirs = note[1] and tuple(note[0]) == fought.arrived  # Undo can free an id for reuse
    return note if is_theirs else []


def _on_joining(fought: Combatant) -> Lasting:
    return _padded(fought, list(fought.arrived))


def _padded(fought: Combatant, stats: Lasting) -> Lasting:
    """An older fight noted fewer stats, and everybody joined with the rest at their defaults."""
    usual = _lasting(type(fought)())
    return [*stats, *usual[len(stats) :]][: len(usual)]
