"""One character sent from table to table, and how two copies of them differ."""

from dataclasses import is_dataclass, replace
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import stats_of
from aeious.fights.engine.scene import Combatant, Game, When, Who
from aeious.table.library import Item, Shelf, document_for, document_of, items_in
from aeious.table.samples import SAMPLE

TITLES = {"aeious": "AEIOUS", "altreal": "AltReal"}


def write_character(who: Who, game: Game[Who, When]) -> str:
    return document_for({who.record: Item(game.name, Shelf.PARTY, who)})


def read_character(text: str, game: Game[Who, When]) -> Who:
    items = [item for item in items_in(document_of(text)).values() if item]
    if len(items) != 1 or items[0].shelf is Shelf.ENCOUNTERS:
        raise RulesError("It is not one character. Open a backup on the library's page.")
    who = items[0].thing
    if not isinstance(who, game.combatant):
        other = TITLES[items[0].game]
        raise RulesError(f"{who.name} is an {other} character. Open it on the {other} sheet.")
    return replace(who, record="") if who.record.startswith(SAMPLE) else who


def differences(ours: Combatant, theirs: Combatant) -> list[tuple[str, str, str]]:
    """Each stat's title, our value and theirs. Of a list, only the entries that differ."""
    found = []
    for name, stat in stats_of(type(ours)).items():
        old, new = getattr(ours, name), getattr(theirs, name)
        if stat.editable and old != new:
            if stat.is_list:
                gone = tuple(one for one in old if one not in new)
                come = tuple(one for one in new if one not in old)
                old, new = (gone, come) if gone or come else (old, new)
            found.append((stat.title, _in_words(old), _in_words(new)))
    return found


def _in_words(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if is_dataclass(value):
        stats, own = stats_of(type(value)), vars(value)
        told = [f"{stats[n].title}: {_in_words(v)}" for n, v in own.items() if v and n != "name"]
        return f"{own['name']} ({'; '.join(told)})"
    return "blank" if value in (None, "") else f"{value:,}" if isinstance(value, int) else value
