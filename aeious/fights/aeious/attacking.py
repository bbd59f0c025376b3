"""An attack in an AEIOUS fight."""

from dataclasses import replace

from aeious.combat import exchange
from aeious.core.errors import RulesError
from aeious.core.working import Step
from aeious.fights.aeious.actions import paying, rolled, taking
from aeious.fights.aeious.characters import Period, Played
from aeious.fights.aeious.harm import with_hits
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.scene import Dice, Move
from aeious.period import ATTACK, DEFEND
from aeious.settings import aeious_notes as notes


def attack(
    scene: Period,
    who: int,
    target: int,
    dice: Dice,
    *,
    defended: bool = True,
    attack_luck: int = 0,
    dodge_luck: int = 0,
) -> Played:
    """Uses the rolls "attack" and "dodge". A defender with no slots left cannot defend."""
    if who == target:
        raise RulesError("An attack needs somebody else as its target.")
    attacker, defender = scene[who], scene[target]
    after = paying(taking(scene, who, ATTACK), who, "luck", attack_luck).changing(
        who, target=target
    )
    options = {"no defence": not defended, "Luck on the attack": attack_luck}
    can_dodge = defended and defender.slots_left
    steps = [*chosen(options | {"Luck on the dodge": dodge_luck if can_dodge else 0})]
    if not defender.standing:
        text = f"{defender.label} is out, and cannot defend."
        steps.append(scene.rules.step(text, note=notes.STARTER_WOUNDS))
    elif defended and not defender.slots_left:
        steps.append(Step(f"{defender.label} has no slots left, and cannot defend."))
    elif defended:
        after = paying(taking(after, target, DEFEND), target, "luck", dodge_luck)
    dodge = defender.dodge if can_dodge else None
    luck = {"attack_luck": attack_luck, "dodge_luck": dodge_luck}
    blow = exchange(
        attacker.offence, defender.defence, dodge, attacker.minuses, **luck, rules=scene.rules
    )

    rolls = [dice.roll("attack")]
    opposed = scene.rules.step("", note=notes.COMBAT_VALUES)
    steps.append(rolled("Attack", blow.attack, rolls[0], opposed))
    hit = blow.attack.succeeds(rolls[0])
    if hit and blow.dodge:
        rolls.append(dice.roll("dodge"))
        steps.append(rolled("Dodge", blow.dodge, rolls[1], opposed))
    lands = blow.lands(*rolls)
    result = "it lands" if lands else "it is dodged" if hit else "it misses"
    text = f"{attacker.label} attacks {defender.label}: {result}."
    if lands and defender.hits_left:
        wound = with_hits(after, target, defender.hits_left - attacker.hits_dealt, text)
        return replace(wound, working=(*steps, *wound.working))
    return Move(after, text, tuple(steps))
