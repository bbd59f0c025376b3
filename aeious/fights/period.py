"""An AEIOUS fight. Each move takes a scene, and names combatants by their `id`."""

from aeious.fights.aeious.attacking import attack, exchange_between
from aeious.fights.aeious.characters import GAME, Character, acting
from aeious.fights.aeious.condition_moves import put_on, roll_table
from aeious.fights.aeious.harm import heal, hurt
from aeious.fights.aeious.moves import (
    act,
    add,
    change_form,
    end_fight,
    end_turn,
    give_turn,
    next_period,
    override,
    skill_lines,
    use_skill,
)
from aeious.fights.aeious.powers import activate, turn_off, use_power
from aeious.fights.engine.abilities import KnownPower, Skill
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.ambush import staging as stage
from aeious.fights.engine.condition_moves import set_time, take_off
from aeious.fights.engine.moves import removing as remove
from aeious.fights.engine.moves import set_clock
from aeious.fights.engine.sides import likely_target

__all__ = [
    "GAME",
    "ActiveCondition",
    "Character",
    "KnownPower",
    "Skill",
    "act",
    "acting",
    "activate",
    "add",
    "attack",
    "change_form",
    "end_fight",
    "end_turn",
    "exchange_between",
    "give_turn",
    "heal",
    "hurt",
    "likely_target",
    "next_period",
    "override",
    "put_on",
    "remove",
    "roll_table",
    "set_clock",
    "set_time",
    "skill_lines",
    "stage",
    "take_off",
    "turn_off",
    "use_power",
    "use_skill",
]
