"""An attack and a defence under named gear and conditions, by the rules that a fight uses."""

from dataclasses import replace

from aeious import Ruleset, Step
from aeious.altreal import Attack, Defence
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.engine.conditions import active, influences, with_condition
from aeious.settings.fight_content import Armor, Weapon

_GUARDS = ("evasion_sc", "agility", "fp_sc", "fs_sc")


def armed(
    attack: Attack, weapon: Weapon | Armor | None, condition: str, rules: Ruleset
) -> tuple[Attack, list[Step]]:
    who = Fighter(
        name="The attacker",
        sc=attack.sc,
        weapon=attack.weapon,
        db=attack.db,
        quality=attack.quality,
    )
    if isinstance(weapon, Weapon):
        who = replace(who, weapon_name=weapon.name)
        if weapon.damage.dice:
            who = replace(who, weapon=0, weapon_dice=str(weapon.damage))
    who = _having(who, condition, rules)
    now = who.striking(rules=rules)
    stats = {name: getattr(now, name) for name in ("sc", "weapon", "db", "quality")}
    steps = influences(who, rules, *stats)
    return replace(attack, **stats, dice=now.dice, effects=now.effects), steps


def guarded(
    defence: Defence, armor: Weapon | Armor | None, condition: str, rules: Ruleset
) -> tuple[Defence, list[Step]]:
    used = {name: sc for name in _GUARDS if (sc := getattr(defence, name)) is not None}
    worn = armor.name if armor else ""
    who = Fighter(name="The defender", armor=defence.armor, armor_name=worn, **used)
    who = _having(who, condition, rules)
    now = who.defending(rules)
    modifier = now.dodge_modifier + defence.dodge_modifier
    now = replace(now, evasion_penalty=defence.evasion_penalty, dodge_modifier=modifier)
    return now, influences(who, rules, "armor", *used, rolls=bool(used))


def _having(who: Fighter, condition: str, rules: Ruleset) -> Fighter:
    if not condition:
        return who
    return with_condition(who, active(rules.condition(who.game, condition), rules), rules)
