"""The moves of an AltReal fight. Each takes a scene, and names combatants by their `id`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aeious.altreal import notes
from aeious.altreal.attack import Attack, Readiness
from aeious.altreal.defence import Defence, FreeAction
from aeious.altreal.loop import iv_caution
from aeious.altreal.sequence import Resolution, resolve_attack
from aeious.errors import LARGEST, RulesError, one_of, whole
from aeious.fights.harm import after_harm, counting_down, instant_over, wounded
from aeious.fights.ladder import (
    GAME,
    Combat,
    Fighter,
    FreeUse,
    Played,
    acting,
    in_combat_time,
    present_iv,
    turns_to_come,
)
from aeious.fights.scene import Dice, Move, adding, overriding, set_clock
from aeious.fights.scene import removing as remove
from aeious.ruleset import Ruleset
from aeious.working import Step, count

__all__ = [
    "GAME",
    "Fighter",
    "acting",
    "add",
    "attack",
    "declare_evasion",
    "end_fight",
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


def add(scene: Combat, fighters: Iterable[Fighter]) -> Played:
    rules, begun = scene.rules, scene.clock.begun
    count_stands = present_iv(scene) if begun else LARGEST
    placed = [replace(one, next_iv=one.first_turn(rules, count_stands)) for one in fighters]
    steps = [step for one in placed if (step := iv_caution(one.name, one.iv, rules))]
    if begun:
        steps.append(rules.step("Turns that the count has passed are lost.", note=notes.JOINING))
    return replace(adding(scene, placed), working=tuple(steps))


def override(scene: Combat, who: int, dice: Dice, /, **stats: Any) -> Played:
    """A new IV counts from the next instant, unless this one has yet to begin."""
    move, before = overriding(scene, who, stats), scene[who]
    after = move.scene[who]
    steps: list[Step] = []
    if after.countdown == before.countdown:
        if before.ph < 0 <= after.ph:
            after = replace(after, countdown=None)
        after, steps = counting_down(after, dice, scene.rules)
    revived = after.standing and not before.standing
    if (
        not scene.clock.begun
        and after.next_iv == before.next_iv
        and (revived or after.iv != before.iv)
    ):
        after = replace(after, next_iv=after.first_turn(scene.rules))
    if after.iv != before.iv:
        steps += filter(None, [iv_caution(after.label, after.iv, scene.rules)])
    return Move(after_harm(scene, after, simultaneous=False), move.text, tuple(steps))


def next_turn(scene: Combat, dice: Dice) -> Played:
    """The present turn is spent on something that needs no bookkeeping, or the instant ends."""
    if not in_combat_time(scene):
        raise RulesError("Combat time is over, since nobody fights, bleeds or is dying.")
    if actor := acting(scene):
        return _turn_over(scene, actor, dice, f"{actor.label} takes a turn on IV {actor.next_iv}.")
    return _instant_over(Move(scene, ""), dice)


def hold(scene: Combat, dice: Dice) -> Played:
    actor = _actor(scene)
    return _turn_over(
        scene, replace(actor, held=actor.held + 1), dice, f"{actor.label} holds an action."
    )


def declare_evasion(scene: Combat, dice: Dice) -> Played:
    actor = _actor(scene)
    if actor.evading:
        raise RulesError(f"{actor.label} has already declared an evasion.")
    return _turn_over(
        scene, replace(actor, evading=True), dice, f"{actor.label} prepares to evade."
    )


def use_held(scene: Combat, who: int, dice: Dice) -> Played:
    """A held action is spent on something that needs no bookkeeping."""
    actor = _actor(scene, who)
    return _turn_over(scene, actor, dice, f"{actor.label} uses a held action.", held=True)


def set_weapon(scene: Combat, who: int, weapon: str) -> Played:
    actions = one_of(Readiness, weapon, "The weapon").actions(scene.rules)
    state = f"needs {count(actions, 'action')} to ready" if actions else "is ready"
    return Move(scene.changing(who, readying=actions), f"{scene[who].label}'s weapon {state}.")


def ready_weapon(scene: Combat, dice: Dice, *, held_by: int | None = None) -> Played:
    actor = _actor(scene, held_by)
    if not actor.readying:
        raise RulesError(f"{actor.label}'s weapon is already ready.")
    actor = replace(actor, readying=actor.readying - 1)
    left = f"{count(actor.readying, 'action')} to go" if actor.readying else "it is ready"
    text = f"{actor.label} readies a weapon: {left}."
    return _turn_over(scene, actor, dice, text, held=held_by is not None)


def attack(
    scene: Combat,
    target: int,
    dice: Dice,
    *,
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

    A declared evasion is always used. `evade` spends a held action or a turn on this IV.
    """
    actor, victim, rules, iv = _actor(scene, held_by), scene[target], scene.rules, present_iv(scene)
    if actor.id == target:
        raise RulesError("An attack needs somebody else as its target.")
    if actor.readying:
        raise RulesError(
            f"{actor.label}'s weapon needs {count(actor.readying, 'action')} to ready."
        )
    whole(pain, "Pain", 0)
    whole(bleeding, "Bleeding", 0)
    evade = evade or (victim.evading and victim.evasion_sc is not None)
    victim, steps = _evading(victim, iv, rules) if evade else (victim, [])

    def free(action: FreeAction, sc: int | None) -> int | None:
        unused = victim.free_left(action, rules) and FreeUse(action, iv) not in victim.free_used
        return sc if free_actions and victim.standing and unused else None

    defence = Defence(
        victim.evasion_sc if evade else None,
        evasion_penalty,
        free(FreeAction.FD, victim.agility),
        free(FreeAction.FP, victim.fp_sc),
        free(FreeAction.FS, victim.fs_sc),
        victim.armor,
    )
    blow = _rolled_out(actor.striking(**extras), defence, dice, rules)
    used = (FreeUse(FreeAction(name), iv) for name, _ in blow.rolls if name in list(FreeAction))
    victim = replace(victim, free_used=(*victim.free_used, *used))
    damage = (0, blow.damage) if mental else (blow.damage, 0)
    victim, effects = wounded(victim, *damage, pain if blow.damage else 0, dice, rules)
    if blow.critical and bleeding:
        victim = replace(victim, fresh_bleeding=victim.fresh_bleeding + bleeding)
        effects.append(Step(f"It will bleed {bleeding:,} an instant, from the next instant on."))

    result = f"grade {blow.grade}, {blow.damage:,} damage" if blow.grade else "a miss"
    fate = "" if victim.standing else f" {victim.label} is {victim.condition}."
    text = f"{actor.label} attacks {victim.label}: {result}.{fate}"
    after = after_harm(scene, victim).at(fighting=True)
    working = (*steps, *blow.outline, *effects)
    return _turn_over(
        after, replace(actor, target=target), dice, text, *working, held=held_by is not None
    )


def hurt(
    scene: Combat,
    who: int,
    dice: Dice,
    *,
    ph: int = 0,
    mh: int = 0,
    pain: int = 0,
    bleeding: int = 0,
    instant_death: bool = False,
) -> Played:
    """Harm that the GM deals directly, such as a critical's special effect. It takes no turn."""
    victim, steps = wounded(scene[who], ph, mh, pain, dice, scene.rules)
    if whole(bleeding, "Bleeding", 0):
        victim = replace(victim, fresh_bleeding=victim.fresh_bleeding + bleeding)
        steps.append(Step(f"It will bleed {bleeding:,} an instant, from the next instant on."))
    left = scene.rules.altreal.instant_death
    if instant_death and (victim.countdown is None or victim.countdown > left):
        victim = replace(victim, countdown=left, fresh_countdown=True)
        text = f"Instant Death leaves {count(left, 'instant')} to live."
        steps.append(scene.rules.step(text, "altreal.instant_death", note=notes.COUNTDOWN))
    if not steps:
        raise RulesError("That would do no harm. Enter some damage, pain or bleeding.")
    return Move(
        after_harm(scene, victim),
        f"{victim.label} is hurt, and is {victim.condition}.",
        tuple(steps),
    )


def first_aid(scene: Combat, who: int, instants: int = 0, *, stop_bleeding: bool = False) -> Played:
    patient, steps = scene[who], []
    if patient.countdown and whole(instants, "First aid", 0):
        patient = replace(patient, countdown=patient.countdown + instants)
        steps.append(f"{count(patient.countdown or 0, 'instant')} to live.")
    if patient.bleeds and stop_bleeding:
        patient = replace(patient, bleeding=0, fresh_bleeding=0)
        steps.append("The bleeding stops.")
    if not steps:
        raise RulesError(f"{patient.label} has no countdown to lengthen and no bleeding to stop.")
    working = (scene.rules.step(" ".join(steps), note=notes.NO_FIRST_AID),)
    return Move(scene.having(patient), f"{patient.label} gets first aid.", working)


def end_fight(scene: Combat, *, resume: bool = False) -> Played:
    after = scene.at(fighting=resume)
    goes_on = "goes on while anyone bleeds or is dying" if in_combat_time(after) else "is over"
    return Move(
        after, "The fight resumes." if resume else f"The fight ends. Combat time {goes_on}."
    )


def _actor(scene: Combat, held_by: int | None = None) -> Fighter:
    if held_by is not None:
        if not scene[held_by].held:
            raise RulesError(f"{scene[held_by].label} has no held action.")
        return scene[held_by]
    if (actor := acting(scene)) is None:
        raise RulesError("Nobody has a turn left in this instant.")
    return actor


def _evading(victim: Fighter, iv: int, rules: Ruleset) -> tuple[Fighter, list[Step]]:
    """The victim, less the action that evading spends."""
    if victim.evasion_sc is None or not victim.standing:
        reason = "has no evasion SC" if victim.standing else f"is {victim.condition}"
        raise RulesError(f"{victim.label} {reason}, and so cannot evade.")
    if victim.evading:
        spent, means = replace(victim, evading=False), "as declared"
    elif victim.held:
        spent, means = replace(victim, held=victim.held - 1), "with a held action"
    elif victim.next_iv == iv:
        spent, means = victim.turn_taken(rules), f"with their turn on IV {iv}"
    else:
        raise RulesError(
            f"{victim.label} cannot evade. That needs an earlier declaration, a held action, "
            "or a turn still to come on this IV."
        )
    return spent, [rules.step(f"{victim.label} evades {means}.", note=notes.EVADING_SPENDS)]


def _rolled_out(attack: Attack, defence: Defence, dice: Dice, rules: Ruleset) -> Resolution:
    rolls = {"attack": dice.roll("attack")}
    while needed := (blow := resolve_attack(attack, defence, rolls, rules=rules)).waiting_for:
        rolls[needed] = dice.roll(needed)
    return blow


def _turn_over(
    scene: Combat, actor: Fighter, dice: Dice, text: str, *steps: Step, held: bool = False
) -> Played:
    actor = replace(actor, held=actor.held - 1) if held else actor.turn_taken(scene.rules)
    move = Move(scene.having(actor).at(begun=True), text, steps)
    # The instant waits for anyone who may still want to use a held action.
    goes_on = any(one.next_iv is not None or one.held for one in move.scene.combatants)
    return move if goes_on else _instant_over(move, dice)


def _instant_over(move: Played, dice: Dice) -> Played:
    scene, instant = move.scene, move.scene.clock.instant + 1
    results = [instant_over(one, dice, scene.rules) for one in scene.combatants]
    after = scene.having(*(one for one, _ in results)).at(instant=instant, begun=False)
    steps = (*move.working, *(step for _, effects in results for step in effects))
    return Move(after, f"{move.text} Instant {instant} begins.".strip(), steps)
