"""Conditions that effects name: each must exist, and none may lead back to itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from aeious.core.dice import squeezed
from aeious.core.errors import RulesError, known, quoted
from aeious.settings.d100_rows import TableRow
from aeious.settings.effect_reading import respelt
from aeious.settings.effects import ROUND, Does, Effect
from aeious.settings.entry import Entry
from aeious.settings.fight_content import D100Table, NamedCondition


def condition_named(name: str, conditions: Sequence[NamedCondition]) -> NamedCondition:
    """Among one game's."""
    if not conditions:
        raise RulesError(f"There is no condition {quoted(name)}: the house rules name none yet.")
    by_name, wanted = {own.name: own for own in conditions}, squeezed(name)
    found = next((own.name for own in conditions if own.identity[1] == wanted), name)
    return by_name[known(found, by_name, "condition")]


def unfolded(effects: Iterable[Effect], conditions: Sequence[NamedCondition]) -> tuple[Effect, ...]:
    plain, seen, waiting = [], set(), list(effects)[::-1]
    while waiting:
        effect = waiting.pop()
        if effect.does is not Does.CONDITION:
            plain.append(effect)
        elif (named := condition_named(effect.name, conditions)).name not in seen:
            seen.add(named.name)
            waiting += named.effects[::-1]
    return tuple(plain)


def check_names(lists: Mapping[str, Sequence[Entry]]) -> None:
    listed = [own for own in lists.get("conditions", ()) if isinstance(own, NamedCondition)]
    for game in ROUND:
        conditions = [own for own in listed if own.game == game]
        leads_to = {}
        for entry in (one for entries in lists.values() for one in entries if one.game == game):
            effects = entry.all_effects
            names = dict.fromkeys(one.name for one in effects if one.does is Does.CONDITION)
            try:
                named = [condition_named(name, conditions).name for name in names]
            except RulesError as error:
                raise RulesError(f"{entry.called} “{entry.heading}”: {error}") from None
            if isinstance(entry, NamedCondition):
                leads_to[entry.name] = named
        try:
            TopologicalSorter(leads_to).prepare()
        except CycleError as error:
            loop = " gives ".join(reversed(error.args[1]))
            raise RulesError(f"A condition cannot lead back to itself: {loop}.") from None


def gives(entry: Entry, condition: Entry) -> bool:
    """Whether any of the entry's effects names that condition."""
    effects: Sequence[Effect] = getattr(entry, "effects", ())
    return entry.game == condition.game and any(_names(one, condition) for one in effects)


def following_rename(entry: Entry, condition: NamedCondition, name: str) -> Entry:
    """The entry, giving `name` wherever it gave that condition."""

    def renamed(effects: Iterable[Effect]) -> tuple[Effect, ...]:
        return tuple(replace(one, name=name) if _names(one, condition) else one for one in effects)

    if not gives(entry, condition):
        return entry
    if isinstance(entry, D100Table):
        rows = (
            TableRow(band.rolls, respelt(band.text, renamed(band.effects)), entry.die)
            for band in entry.bands
        )
        return replace(entry, rows=tuple(map(str, rows)))
    table = entry.to_table() | {"effects": renamed(getattr(entry, "effects", ()))}
    return type(entry)(**table)  # type: ignore[arg-type]


def _names(effect: Effect, condition: Entry) -> bool:
    is_named = effect.does is Does.CONDITION and isinstance(condition, NamedCondition)
    return is_named and squeezed(effect.name) == condition.identity[1]
