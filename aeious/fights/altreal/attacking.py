"""An attack in an AltReal fight: what the target can put up against it, and what it leaves."""

from dataclasses import replace
from typing import Any

from aeious.altreal.attack import Attack, Call
from aeious.altreal.blow import AID, ATTACK
from aeious.altreal.defence import Defence, FreeAction
from aeious.altreal.sequence import Resolution, resolve_attack
from aeious.core.errors import RulesError, whole
from aeious.core.working import Step, count
from aeious.fights.altreal.effects import action_lands, fate_of, must_have_the_turn
from aeious.fights.altreal.fighters import Combat, Fighter, FreeUse, Played, present_iv
from aeious.fights.altreal.harm import set_bleeding, wounded
from aeious.fights.altreal.turns import turn_over, who_acts
from aeious.fights.engine.ambush import in_the_open
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.conditions import check_modifier, endings, influences
from aeious.fights.engine.deeds import Act, Deed, Outcome, open_rolls
from aeious.fights.engine.scene import Dice
from aeious.settings import altreal_notes as notes
from aeious.settings.fight_content import CRITICAL
from aeious.settings.ruleset import Ruleset


def attack(
    scene: Combat,
    target: int,
    dice: Dice,
    *,
    weapon: int = 0,
    held_by: int | None = None,
    evade: bool = False,
    evasion_penalty: int = 0,
    free_actions: bool = True,
    mental: bool = False,
    pain: int = 0,
    bleeding: int = 0,
    **extras: Any,
) -> Played:
    """`extras` go to `altreal.Attack`. Pain comes with any damage, and bleeding with a critical.

    `weapon` is a place in the attacker's `weapons`.
    A declared evasion is always used. `evade` spends a held action or a turn on this IV.
    """
    who = who_acts(scene, held_by).id
    scene, revealed = in_the_open(scene, who, target)
    actor, victim = scene[who], scene[target]
    rules, iv = scene.rules, present_iv(scene)
    _must_be_able(actor, victim)
    pain, bleeding = whole(pain, "Pain", 0), whole(bleeding, "Bleeding", 0)

    evade = evade or (victim.evading and victim.evasion_sc is not None)
    guard = victim  # as they are before a turn spent on evading counts against any condition
    victim, evasion = _evading(victim, iv, rules) if evade else (victim, [])
    defence = free_defence(guard, iv, rules)
    defence = defence if free_actions else Defence(armor=defence.armor)
    evasion_sc = _checked(guard, guard.affected(rules).evasion_sc, rules) if evade else None
    defence = replace(defence, evasion_sc=evasion_sc, evasion_penalty=evasion_penalty)
    strike = actor.striking(weapon, rules=rules, **extras)
    blow = _rolled_out(strike, defence, dice.of(actor), dice.of(victim), rules)

    victim = _free_actions_spent(victim, blow, iv)
    ph, mh = (0, blow.damage) if mental else (blow.damage, 0)
    victim, wounds = wounded(victim, ph, mh, pain if blow.damage else 0, dice, rules)
    victim, bleeds = set_bleeding(victim, bleeding if blow.critical else 0)

    options = _options(strike) | {
        "a held action": held_by is not None,
        "evasion penalty": evasion_penalty,
        "no free actions": not free_actions,
        "damage to MH": mental,
        "pain": pain,
        "a critical's bleeding": bleeding,
    }
    held = held_by is not None
    after = scene if blow.grade else scene.having(victim)
    sufferer = victim if blow.grade else actor  # A miss has only a fumble's effects.
    after, effects = action_lands(after, actor.id, sufferer, blow.dealt, dice, held=held)
    text = _report(actor, weapon, after[target], blow) + fate_of(actor, after[actor.id])
    working = (
        *chosen(options),
        *revealed,
        *influences(actor, rules, "sc", "weapon", "db", "quality"),
        *evasion,
        *_defence_influences(guard, defence, rules),
        *blow.outline,
        *wounds,
        *bleeds,
        *effects,
        *endings(guard, after[target]),
    )
    after, actor = after.at(fighting=True), replace(after[actor.id], target=victim.id)
    # A critical table with effects has said what the critical does.
    is_told = any(table.effects for table in rules.tables(actor.game, CRITICAL))
    struck = victim.id if blow.critical and not is_told else None
    return turn_over(
        after,
        actor,
        dice,
        text,
        *working,
        held=held,
        iv=iv,
        critical_on=struck,
        deed=_deed(actor, weapon, victim, blow),
    )


def _options(strike: Attack) -> dict[str, int]:
    return {
        f"a called {strike.call}": strike.call is not Call.NONE,
        "penalty": strike.penalty,
        f"aid at SC {strike.aid_sc}": strike.aid_sc is not None,
        "aider's penalty": strike.aid_penalty,
        "health modifier": strike.health_modifier,
        "a critical's extra": strike.critical_extra,
    }


def _must_be_able(actor: Fighter, victim: Fighter) -> None:
    if actor.id == victim.id:
        raise RulesError("An attack needs somebody else as its target.")
    if actor.readying:
        needs = count(actor.readying, "action")
        raise RulesError(f"{actor.label}'s weapon needs {needs} to ready.", topic="action")


def free_defence(victim: Fighter, iv: int, rules: Ruleset) -> Defence:
    """Armor, and each free action that is left in this instant and unused on this IV."""

    def on_hand(action: FreeAction) -> bool:
        unused = FreeUse(action, iv) not in victim.free_used
        return victim.standing and unused and victim.free_left(action, rules) > 0

    now = victim.affected(rules)
    return Defence(
        agility=now.agility if on_hand(FreeAction.FD) else None,
        fp_sc=_checked(victim, now.fp_sc, rules) if on_hand(FreeAction.FP) else None,
        fs_sc=_checked(victim, now.fs_sc, rules) if on_hand(FreeAction.FS) else None,
        armor=now.armor,
        dodge_modifier=check_modifier(victim, rules),
    )


def _checked(who: Fighter, sc: int | None, rules: Ruleset) -> int | None:
    return None if sc is None else sc + check_modifier(who, rules)


def _defence_influences(victim: Fighter, defence: Defence, rules: Ruleset) -> list[Step]:
    stats = ("evasion_sc", "agility", "fp_sc", "fs_sc")
    used = [stat for stat in stats if getattr(defence, stat) is not None]
    return influences(victim, rules, "armor", *used, rolls=bool(used))


def _evading(victim: Fighter, iv: int, rules: Ruleset) -> tuple[Fighter, list[Step]]:
    """The victim, less the action that evading spends."""
    if victim.evasion_sc is None or not victim.standing:
        reason = "has no evasion SC" if victim.standing else f"is {victim.condition}"
        raise RulesError(f"{victim.label} {reason}, and so cannot evade.", topic="defence")
    if victim.evading:
        spent, means = replace(victim, evading=False), "as declared"
    elif victim.held:
        spent, means = replace(victim, held=victim.held - 1), "with a held action"
    elif victim.next_iv == iv:
        must_have_the_turn(victim, rules)
        spent, means = victim.turn_taken(rules), f"with their turn on IV {iv}"
    else:
        raise RulesError(
            f"{victim.label} cannot evade. That needs an earlier declaration, a held action, "
            "or a turn still to come on this IV.",
            topic="defence",
        )
    return spent, [rules.step(f"{victim.label} evades {means}.", note=notes.EVADING_SPENDS)]


def _rolled_out(
    attack: Attack, defence: Defence, dice: Dice, defenders: Dice, rules: Ruleset
) -> Resolution:
    rolls = {ATTACK: dice.roll(ATTACK)}
    while needed := (blow := resolve_attack(attack, defence, rolls, rules=rules)).waiting_for:
        if own := blow.waiting_dice:
            rolls[needed] = dice.throw(needed, own.sides, own.dice)
        else:
            rolls[needed] = (dice if needed == AID else defenders).roll(needed)
    words = {one.name: dice.roll(one.name, one.table.die) for one in blow.lookups if not one.roll}
    return resolve_attack(attack, defence, rolls | words, rules=rules) if words else blow


def _free_actions_spent(victim: Fighter, blow: Resolution, iv: int) -> Fighter:
    used = (FreeUse(name, iv) for name, _ in blow.rolls if isinstance(name, FreeAction))
    return replace(victim, free_used=(*victim.free_used, *used))


def _deed(actor: Fighter, weapon: int, victim: Fighter, blow: Resolution) -> Deed:
    landed = Outcome.CRITICAL if blow.critical else Outcome.SUCCESS
    outcome, damage = (landed, blow.damage) if blow.grade else (Outcome.FAILURE, None)
    means = actor.weapons[weapon].name if weapon else actor.weapon_name
    return Deed(Act.ATTACK, actor.id, victim.id, outcome, damage, open_rolls(blow.outline), means)


def _report(actor: Fighter, weapon: int, victim: Fighter, blow: Resolution) -> str:
    result = f"grade {blow.grade}, {blow.damage:,} damage" if blow.grade else "a miss"
    fate = "" if victim.standing else f" {victim.label} is {victim.condition}."
    means = f" with {actor.weapons[weapon].name or 'another weapon'}" if weapon else ""
    return f"{actor.label} attacks {victim.label}{means}: {result}.{fate}"
