"""A character's record: a build, which a player edits, and a condition, which play changes.

Every tool sees a character as that game's combatant. In the record, a pool's own field is its size,
and the condition's fields begin with `now.`: what each pool has lost, and every other stat that
outlasts a fight. So a larger PH and last night's wound are two fields, and both can stand.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import Stat, stats_of
from aeious.fights.engine.scene import Combatant, Who, pools_of
from aeious.table.fields import FILING, fields_for, stats_in
from aeious.table.games import game_called

CHARACTER = "character"
CONDITION = "now."


class Shelf(StrEnum):
    PARTY = "party"
    BESTIARY = "bestiary"


def build_of(kind: type[Combatant]) -> tuple[str, ...]:
    """The stats that make up a build. A pool stands here for its size."""
    wounds = _wounds_of(kind)
    return tuple(
        name
        for name, stat in stats_of(kind).items()
        if (stat.in_roster or (stat.editable and stat.is_list)) and name not in wounds
    )


def condition_of(kind: type[Combatant]) -> tuple[str, ...]:
    """The stats that make up a condition."""
    return (*kind.lasting, "conditions")


def is_condition(field: str) -> bool:
    return field.startswith(CONDITION)


def unharmed(who: Who) -> Who:
    """The build alone: every pool full, and nothing left of any fight."""
    build: dict[str, Any] = {name: getattr(who, name) for name in build_of(type(who))}
    build |= {pool: who.full(pool) for pool in pools_of(who) if getattr(who, pool) is not None}
    return type(who)(record=who.record, **build)


def build_fields(who: Combatant, known: Mapping[str, Any]) -> dict[str, Any]:
    """The edits that give a record, whose fields are `known`, this character's build."""
    return fields_for(unharmed(who), build_of(type(who)), known)


def condition_fields(who: Combatant, known: Mapping[str, Any]) -> dict[str, Any]:
    """The same for their condition."""
    was = {field.removeprefix(CONDITION): known[field] for field in known if is_condition(field)}
    fields = fields_for(who, _wounds_of(type(who)), was)
    for pool in pools_of(who):
        left = getattr(who, pool)
        fields[pool] = None if left in (None, who.full(pool)) else who.full(pool) - left
    return {CONDITION + name: value for name, value in fields.items()}


def character_in(record: str, fields: Mapping[str, Any]) -> Combatant:
    kind: type[Combatant] = game_called(fields.get("game")).combatant
    Stat(Shelf, "The shelf").decode(fields.get("shelf"))
    build = {name: value for name, value in fields.items() if not is_condition(name)}
    now = {name.removeprefix(CONDITION): fields[name] for name in fields if is_condition(name)}
    _check_names(build, (*FILING, *build_of(kind)))
    _check_names(now, condition_of(kind))
    who = kind(record=record, **stats_in(kind, build))
    if not who.name.strip():
        raise RulesError("A character needs a name.")
    lost = {pool: now.pop(pool) for pool in pools_of(who) if pool in now}
    return replace(who, **stats_in(kind, now), **_pools_after(who, lost))


def _pools_after(who: Combatant, lost: Mapping[str, Any]) -> dict[str, Any]:
    stats = stats_of(type(who))
    pools: dict[str, Any] = {}
    for pool, amount in lost.items():
        if (size := getattr(who, pool)) is not None:
            loss = Stat(int, f"{stats[pool].title} lost", 0).decode(amount)
            left = max(size - loss, stats[pool].low)
            pools |= {pool: left, f"most_{pool}": None if left == size else max(size, 0)}
    return pools


def _wounds_of(kind: type[Combatant]) -> tuple[str, ...]:
    """What outlasts a fight, apart from the pools."""
    stats = stats_of(kind)
    return tuple(name for name in condition_of(kind) if f"most_{name}" not in stats)


def _check_names(fields: Mapping[str, Any], allowed: tuple[str, ...]) -> None:
    for field in fields:
        if (name := field.partition("/")[0]) not in allowed:
            raise RulesError(f"There is no stat called {quoted(name)}.")
