"""An AltReal fight. Each move takes a scene, and names combatants by their `id`."""

from aeious.fights.combat.attacking import attack
from aeious.fights.combat.ladder import (
    GAME,
    Fighter,
    acting,
    equipped,
    in_combat_time,
    turns_to_come,
)
from aeious.fights.combat.ladder import Combat as Combat
from aeious.fights.combat.ladder import FreeUse as FreeUse
from aeious.fights.combat.ladder import Played as Played
from aeious.fights.combat.ladder import present_iv as present_iv
from aeious.fights.combat.moves import (
    add,
    declare_evasion,
    end_fight,
    first_aid,
    hold,
    hurt,
    next_turn,
    override,
    ready_weapon,
    set_weapon,
    use_held,
)
from aeious.fights.scene import removing as remove
from aeious.fights.scene import set_clock

__all__ = [
    "GAME",
    "Fighter",
    "acting",
    "add",
    "attack",
    "declare_evasion",
    "end_fight",
    "equipped",
    "first_aid",
    "hold",
    "hurt",
    "in_combat_time",
    "next_turn",
    "override",
    "ready_weapon",
    "remove",
    "set_clock",
    "set_weapon",
    "turns_to_come",
    "use_held",
]
