"""Every move of an AltReal fight but the attack."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aeious.altreal.attack import Readiness
from aeious.altreal.loop import iv_caution
from aeious.core.errors import LARGEST, RulesError, one_of, whole
from aeious.core.working import Step, count, number
from aeious.fights.altreal.fighters import (
    Combat,
    Fighter,
    Played,
    acting,
    in_combat_time,
    present_iv,
)
from aeious.fights.altreal.harm import after_harm, counting_down, set_bleeding, wounded
from aeious.fights.altreal.monitors import healing
from aeious.fights.altreal.turns import (
    at_new_ivs,
    instant_goes_on,
    must_be_in_combat_time,
    next_instant,
    turn_over,
    who_acts,
)
from aeious.fights.engine.ambush import on_time
from aeious.fights.engine.deeds import Act, Deed
from aeious.fights.engine.moves import adding, ending, overriding
from aeious.fights.engine.scene import Dice, Move
from aeious.outcomes import house_rule
from aeious.settings import altreal_notes as notes


def add(scene: Combat, fighters: Iterable[Fighter]) -> Played:
    rules, begun = scene.rules, scene.clock.begun
    count_stands = present_iv(scene) if begun else LARGEST
    newcomers = (on_time(scene, one) for one in fighters)
    placed = [replace(one, next_iv=one.first_turn(rules, count_stands)) for one in newcomers]
    steps = [step for one in placed if (step := iv_caution(one.name, one.iv, rules))]
    if begun:
        steps.append(
            rules.step("Turns on IVs that have already gone by are lost.", note=notes.JOINING)
        )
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
    must_be_in_combat_time(scene)
    if actor := acting(scene):
        if cause := actor.turn_lost_to(scene.rules):
            text = f"{actor.label} loses a turn on IV {actor.next_iv}."
            return turn_over(scene, actor, dice, text, house_rule(f"It is lost to {cause}."))
        text = f"{actor.label} takes a turn on IV {actor.next_iv}."
        return turn_over(scene, actor, dice, text, deed=Deed(Act.TURN, actor.id))
    return next_instant(Move(scene.at(critical_on=None), ""), dice)


def hold(scene: Combat, dice: Dice) -> Played:
    actor = who_acts(scene, for_later=True)
    text, deed = f"{actor.label} holds an action.", Deed(Act.HOLD, actor.id)
    return turn_over(scene, replace(actor, held=actor.held + 1), dice, text, deed=deed)


def declare_evasion(scene: Combat, dice: Dice) -> Played:
    actor = who_acts(scene, for_later=True)
    if actor.evading:
        raise RulesError(f"{actor.label} has already declared an evasion.", topic="defence")
    text, deed = f"{actor.label} prepares to evade.", Deed(Act.EVADE, actor.id)
    return turn_over(scene, replace(actor, evading=True), dice, text, deed=deed)


def use_held(scene: Combat, who: int, dice: Dice) -> Played:
    """A held action is spent on something that needs no bookkeeping."""
    actor = who_acts(scene, who)
    text = f"{actor.label} uses a held action."
    return turn_over(scene, actor, dice, text, held=True, deed=Deed(Act.TURN, who))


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
    return turn_over(
        scene, actor, dice, text, held=held_by is not None, deed=Deed(Act.READY, actor.id)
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
    """Harm that the GM deals directly, such as a critical's special effect. It takes no turn.

    It belongs to the action just taken, even if that action ended its instant.
    """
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
    text = f"{victim.label} is hurt, and is {victim.condition}."
    return harmed_by_hand(scene, victim, dice, text, steps)


def harmed_by_hand(
    scene: Combat, victim: Fighter, dice: Dice, said: str, working: Iterable[Step]
) -> Played:
    """The move that leaves someone as `victim`, with no action taken."""
    who, before, clock, steps = victim.id, scene[victim.id], scene.clock, list(working)
    if not clock.begun and clock.instant > 1:
        victim = _an_instant_on(before, victim)
        text = f"This harm belongs to the last action of instant {clock.instant - 1:,}."
        steps.append(scene.rules.step(text, note=notes.HARM_BY_HAND))
    tied = clock.begun and clock.acted_on == present_iv(scene)
    after = after_harm(scene, victim, simultaneous=tied)
    if before.next_iv is not None and after[who].next_iv is None:
        text = f"{victim.label} falls before their turn on IV {before.next_iv}, and loses it."
        steps.append(scene.rules.step(text, note=notes.HARM_BY_HAND))
    if clock.critical_on == who:
        after = after.at(critical_on=None)
    move = Move(after, said, tuple(steps), Deed(Act.HURT, who))
    ends_instant = clock.begun and instant_goes_on(scene) and not instant_goes_on(after)
    return next_instant(move, dice) if ends_instant else move


def _an_instant_on(before: Fighter, harmed: Fighter) -> Fighter:
    """The new bleeding and countdown, once the instant that they spare is over."""
    return replace(
        harmed,
        bleeding=harmed.total_bleeding - before.fresh_bleeding,
        fresh_bleeding=before.fresh_bleeding,
        fresh_countdown=before.fresh_countdown,
    )


def heal(scene: Combat, who: int, *, ph: int = 0, mh: int = 0, pr: int = 0) -> Played:
    """Gives points back, up to each monitor's full size. It takes no turn."""
    before = after = scene[who]
    gains, steps = [], []
    for name, amount in {"ph": ph, "mh": mh, "pr": pr}.items():
        after = healing(after, name, whole(amount, title := name.upper(), 0))
        if (now := getattr(after, name)) != (was := getattr(before, name)):
            gains.append(f"{now - was:,} {title}")
            steps.append(Step(f"{title} rises from {number(was)} to {number(now)}."))
    if not gains:
        full = f"{before.label} has lost none of that, so there is nothing to heal."
        raise RulesError(full if ph or mh or pr else "Enter some PH, MH or PR to give back.")
    if after.standing and not before.standing and not scene.clock.begun:
        after = replace(after, next_iv=after.first_turn(scene.rules))
    text = f"{after.label} regains {', '.join(gains)}."
    if after.condition is not before.condition:
        text += f" {after.label} is {after.condition}."
        steps.append(
            scene.rules.step(f"They are no longer {before.condition}.", note=notes.HEALING)
        )
    return Move(scene.having(after), text, tuple(steps), Deed(Act.HEAL, who))


def first_aid(scene: Combat, who: int, instants: int = 0, *, stop_bleeding: bool = False) -> Played:
    patient, steps = scene[who], []
    if patient.countdown and (instants := whole(instants, "First aid", 0)):
        patient = replace(patient, countdown=patient.countdown + instants)
        steps.append(f"{count(patient.countdown or 0, 'instant')} to live.")
    if patient.bleeds and stop_bleeding:
        patient = replace(patient, bleeding=0, fresh_bleeding=0)
        steps.append("The bleeding stops.")
    if not steps:
        raise RulesError(
            f"{patient.label} has no countdown to lengthen and no bleeding to stop.",
            topic=notes.NO_FIRST_AID.id,
        )
    working = (scene.rules.step(" ".join(steps), note=notes.NO_FIRST_AID),)
    return Move(
        scene.having(patient), f"{patient.label} gets first aid.", working, Deed(Act.FIRST_AID, who)
    )


def end_fight(scene: Combat, *, resume: bool = False) -> Played:
    move = at_new_ivs(scene, ending(scene, resume=resume))
    goes_on = (
        "goes on while anyone is bleeding or dying" if in_combat_time(move.scene) else "is over"
    )
    return move if resume else replace(move, text=f"{move.text} Combat time {goes_on}.")
