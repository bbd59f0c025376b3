"""Every move of an AltReal fight but the attack."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aeious.altreal import notes
from aeious.altreal.attack import Readiness
from aeious.altreal.loop import iv_caution
from aeious.errors import LARGEST, RulesError, one_of, whole
from aeious.fights.combat.harm import after_harm, counting_down, set_bleeding, wounded
from aeious.fights.combat.ladder import Combat, Fighter, Played, acting, in_combat_time, present_iv
from aeious.fights.combat.turns import next_instant, turn_over, who_acts
from aeious.fights.scene import Dice, Move, adding, overriding
from aeious.working import Step, count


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
        return turn_over(scene, actor, dice, f"{actor.label} takes a turn on IV {actor.next_iv}.")
    return next_instant(Move(scene, ""), dice)


def hold(scene: Combat, dice: Dice) -> Played:
    actor = who_acts(scene)
    return turn_over(
        scene, replace(actor, held=actor.held + 1), dice, f"{actor.label} holds an action."
    )


def declare_evasion(scene: Combat, dice: Dice) -> Played:
    actor = who_acts(scene)
    if actor.evading:
        raise RulesError(f"{actor.label} has already declared an evasion.")
    return turn_over(scene, replace(actor, evading=True), dice, f"{actor.label} prepares to evade.")


def use_held(scene: Combat, who: int, dice: Dice) -> Played:
    """A held action is spent on something that needs no bookkeeping."""
    actor = who_acts(scene, who)
    return turn_over(scene, actor, dice, f"{actor.label} uses a held action.", held=True)


def set_weapon(scene: Combat, who: int, weapon: str) -> Played:
    actions = one_of(Readiness, weapon, "The weapon").actions(scene.rules)
    state = f"needs {count(actions, 'action')} to ready" if actions else "is ready"
    return Move(scene.changing(who, readying=actions), f"{scene[who].label}'s weapon {state}.")


def ready_weapon(scene: Combat, dice: Dice, *, held_by: int | None = None) -> Played:
    actor = who_acts(scene, held_by)
    if not actor.readying:
        raise RulesError(f"{actor.label}'s weapon is already ready.")
    actor = replace(actor, readying=actor.readying - 1)
    left = f"{count(actor.readying, 'action')} to go" if actor.readying else "it is ready"
    text = f"{actor.label} readies a weapon: {left}."
    return turn_over(scene, actor, dice, text, held=held_by is not None)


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
    victim, bleeds = set_bleeding(victim, whole(bleeding, "Bleeding", 0))
    steps += bleeds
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
    if patient.countdown and (instants := whole(instants, "First aid", 0)):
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
