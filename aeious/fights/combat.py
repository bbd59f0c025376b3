"""An AltReal fight. Each move takes a scene, and names combatants by their `id`."""

from aeious.fights.altreal.attacking import attack
from aeious.fights.altreal.condition_moves import put_on, roll_table, take_off
from aeious.fights.altreal.fighters import (
    GAME,
    Fighter,
    acting,
    awaiting_effects,
    equipped,
    in_combat_time,
    turns_to_come,
)
from aeious.fights.altreal.moves import (
    add,
    declare_evasion,
    end_fight,
    first_aid,
    heal,
    hold,
    hurt,
    next_turn,
    override,
    ready_weapon,
    set_weapon,
    use_held,
)
from aeious.fights.altreal.skills import use_skill
from aeious.fights.engine.abilities import Arm, Knack
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.ambush import staging as stage
from aeious.fights.engine.condition_moves import set_time
from aeious.fights.engine.moves import removing as remove
from aeious.fights.engine.moves import set_clock
from aeious.fights.engine.sides import likely_target

__all__ = [
    "GAME",
    "ActiveCondition",
    "Arm",
    "Fighter",
    "Knack",
    "acting",
    "add",
    "attack",
    "awaiting_effects",
    "declare_evasion",
    "end_fight",
    "equipped",
    "first_aid",
    "heal",
    "hold",
    "hurt",
    "in_combat_time",
    "likely_target",
    "next_turn",
    "override",
    "put_on",
    "ready_weapon",
    "remove",
    "roll_table",
    "set_clock",
    "set_time",
    "set_weapon",
    "stage",
    "take_off",
    "turns_to_come",
    "use_held",
    "use_skill",
]
