"""An encounter's record: a name, and groups of foes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import stat
from aeious.fights.engine.scene import MOST_COMBATANTS, STAGING, Who
from aeious.table.fields import fields_for, stats_in
from aeious.table.games import game_called

ENCOUNTER = "encounter"


@dataclass(frozen=True)
class Group:
    """Such as "Goblin × 4". It names a record, so that it follows that record's edits."""

    record: str = stat("", "Who", high=80)
    number: int = stat(1, "How many", low=1, high=MOST_COMBATANTS)
    hidden: bool = stat(False, "Hidden")
    surprised: bool = stat(False, "Surprised")
    due: int = stat(0, "Due")
    public_name: str = stat("", "Public name", high=80)

    def staged(self, foe: Who) -> Who:
        """The foe as this group brings them to a fight."""
        return replace(foe, **{name: getattr(self, name) for name in STAGING})


@dataclass(frozen=True)
class Encounter:
    record: str = stat("", "Id", high=80)
    name: str = stat("", "Name", high=80)
    groups: tuple[Group, ...] = ()


def encounter_fields(encounter: Encounter, known: Mapping[str, Any]) -> dict[str, Any]:
    return fields_for(encounter, ("name", "groups"), known)


def encounter_in(record: str, fields: Mapping[str, Any]) -> Encounter:
    game_called(fields.get("game"))
    encounter = Encounter(**stats_in(Encounter, {**fields, "record": record}))
    if not encounter.name.strip():
        raise RulesError("An encounter needs a name.")
    return encounter
