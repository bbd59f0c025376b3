"""How time passes in an AltReal fight: an action is spent, a turn ends, an instant ends."""

from dataclasses import replace

from aeious.core.errors import RulesError
from aeious.core.working import Step
from aeious.fights.altreal.effects import must_have_the_turn, tolls_taken
from aeious.fights.altreal.fighters import (
    Combat,
    Fighter,
    Played,
    acting,
    in_combat_time,
    present_iv,
)
from aeious.fights.altreal.harm import Harmed, instant_over
from aeious.fights.engine.ambush import must_take_part, time_moved_on
from aeious.fights.engine.conditions import endings
from aeious.fights.engine.deeds import Deed
from aeious.fights.engine.scene import Dice, Move
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import Ruleset


def must_be_in_combat_time(scene: Combat) -> None:
    if not in_combat_time(scene):
        raise RulesError(
            "Combat time is over, since nobody is fighting, bleeding or dying.", topic="loop"
        )


def who_acts(scene: Combat, held_by: int | None = None, *, for_later: bool = False) -> Fighter:
    """The fallen keep only a turn that ties with their fall, and cannot save it `for_later`."""
    must_be_in_combat_time(scene)
    actor = acting(scene) if held_by is None else scene[held_by]
    if actor is None:
        raise RulesError("Nobody has a turn left in this instant.", topic=notes.LOWEST_IV.id)
    must_take_part(scene, actor.id)
    if held_by is not None and not actor.held:
        raise RulesError(f"{actor.label} has no held action.", topic=notes.HOLDING.id)
    tied = held_by is None and scene.clock.begun and scene.clock.acted_on in (None, actor.next_iv)
    if not actor.standing and (for_later or not tied):
        limit = "must act now or not at all" if tied else "cannot act"
        raise RulesError(
            f"{actor.label} is {actor.condition}, and {limit}.", topic=notes.FALLING.id
        )
    if held_by is None:
        must_have_the_turn(actor, scene.rules)
    return actor


def turn_over(
    scene: Combat,
    actor: Fighter,
    dice: Dice,
    text: str,
    *steps: Step,
    held: bool = False,
    iv: int | None = None,
    critical_on: int | None = None,
    deed: Deed | None = None,
) -> Played:
    """`iv` is that of the action, where its harm may have moved the count on."""
    acted_on = present_iv(scene) if iv is None else iv
    # An action's own effects may have felled them, and the fallen hold nothing.
    done = replace(actor, held=max(0, actor.held - 1)) if held else actor.turn_taken(scene.rules)
    after = scene.having(done).at(begun=True, acted_on=acted_on, critical_on=critical_on)
    move = Move(after, text, (*steps, *endings(actor, done)), deed)
    return move if instant_goes_on(after) else next_instant(move, dice)


def instant_goes_on(scene: Combat) -> bool:
    """It waits for anyone who may still want to use a held action."""
    return any(one.next_iv is not None or one.held for one in scene.combatants)


def at_new_ivs(before: Combat, move: Played) -> Played:
    """An IV that a condition changes counts from the next instant, or this if it has not begun."""
    scene, rules = move.scene, move.scene.rules
    if scene.clock.begun:
        return move
    moved = (
        replace(one, next_iv=one.first_turn(rules))
        for one in scene.combatants
        if one.affected(rules).iv != before[one.id].affected(rules).iv
    )
    return replace(move, scene=scene.having(*moved))


def _instant_ended(fighter: Fighter, dice: Dice, rules: Ruleset) -> Harmed:
    fighter, tolls = tolls_taken(fighter, dice, rules)
    fighter, rest = instant_over(fighter, dice, rules)
    return fighter, [*tolls, *rest]


def next_instant(move: Played, dice: Dice) -> Played:
    scene, instant = move.scene, move.scene.clock.instant + 1
    results = [_instant_ended(one, dice, scene.rules) for one in scene.combatants if not one.due]
    after = scene.having(*(one for one, _ in results)).at(instant=instant, begun=False)
    steps = (*move.working, *(step for _, effects in results for step in effects))
    fates = [
        f"{now.label} dies." if now.countdown == 0 else f"{now.label} is {now.condition}."
        for was, now in zip(scene.combatants, after.combatants, strict=True)
        if now.condition is not was.condition
    ]
    text = " ".join([move.text, *fates, f"Instant {instant} begins."]).strip()
    return time_moved_on(Move(after, text, steps, move.deed))
