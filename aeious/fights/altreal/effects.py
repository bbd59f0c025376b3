"""What an effect does to an AltReal fighter. Each is applied here, and nowhere else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aeious.core.errors import RulesError
from aeious.core.working import Step, number
from aeious.fights.altreal.fighters import Combat, Fighter
from aeious.fights.altreal.harm import Harmed, after_harm, set_bleeding, wounded
from aeious.fights.engine.conditions import left_by, round_tolls, with_condition
from aeious.fights.engine.scene import Dice
from aeious.outcomes import (
    Dealt,
    beside_the_blow,
    damage_under,
    dealing,
    effect_step,
    house_rule,
    on_the_blow,
)
from aeious.settings.effects import Does
from aeious.settings.ruleset import Ruleset


def suffering(
    who: Fighter,
    dealt: Iterable[Dealt],
    dice: Dice,
    rules: Ruleset,
    *,
    begun: bool = True,
    acting: bool = False,
) -> Harmed:
    """All but a blow's damage. `begun` and `acting` are as for `with_condition`."""
    steps: list[Step] = []
    for one in beside_the_blow(dealt):
        harm: list[Step] = []
        if one.effect.does is Does.BLEED:
            who, harm = set_bleeding(who, one.amount)
        elif one.effect.does in (Does.PAIN, Does.DRAIN):
            who, harm = _losing(who, one, dice, rules)
        else:
            new = left_by(one, who.game, rules)
            who = with_condition(who, new, rules, begun=begun, acting=acting)
        steps += [effect_step(one, f"It applies to {who.label}."), *harm]
    return who, steps


def struck_by(who: Fighter, dealt: Sequence[Dealt], dice: Dice, rules: Ruleset) -> Harmed:
    """The damage of a spell, or of a row rolled by hand, which is a blow with no weapon."""
    if not (changes := on_the_blow(dealt)):
        return who, []
    armor = who.affected(rules).armor
    damage = damage_under(0, changes, armor)
    less = f", after {number(armor)} for armor" if armor else ""
    who, wounds = wounded(who, damage, 0, 0, dice, rules)
    return who, [*map(effect_step, changes), house_rule(f"{damage:,} damage{less}."), *wounds]


def action_lands(
    scene: Combat, actor: int, target: Fighter, dealt: Sequence[Dealt], dice: Dice, *, held: bool
) -> tuple[Combat, list[Step]]:
    """An action's effects fall on its target, or on its actor if they are on self.

    `target` may have been wounded since `scene`. A fumble's target is whoever fumbled.
    """
    rules, on_own_turn = scene.rules, not held
    own = [one for one in dealt if one.effect.on_self and target.id != actor]
    theirs = [one for one in dealt if one not in own]
    acting = on_own_turn and target.id == actor
    target, steps = suffering(target, theirs, dice, rules, acting=acting)
    if own:
        doer, more = suffering(scene[actor], own, dice, rules, acting=on_own_turn)
        scene, steps = after_harm(scene, doer), [*steps, *more]
    return after_harm(scene, target), steps


def tolls_taken(who: Fighter, dice: Dice, rules: Ruleset) -> Harmed:
    """What their conditions take as an instant ends. The dead lose nothing."""
    steps: list[Step] = []
    for one in dealing(round_tolls(who, rules) if who.countdown != 0 else (), dice.of(who).throw):
        who, harm = _losing(who, one, dice, rules)
        steps += [effect_step(one), *harm]
    return who, [replace(step, text=f"{who.label}: {step.text}") for step in steps]


def fate_of(before: Fighter, after: Fighter) -> str:
    """A sentence to end a log's line, with a space before it, if they have fallen."""
    return "" if after.condition is before.condition else f" {after.label} is {after.condition}."


def must_have_the_turn(who: Fighter, rules: Ruleset) -> None:
    if cause := who.turn_lost_to(rules):
        raise RulesError(f"{who.label} loses this turn ({cause}). Go on to the next turn.")


def _losing(who: Fighter, dealt: Dealt, dice: Dice, rules: Ruleset) -> Harmed:
    """Pain may go on to MH. A drain of PR stops at 0."""
    amount, monitor = dealt.amount, dealt.effect.name
    if dealt.effect.does is Does.PAIN:
        return wounded(who, 0, 0, amount, dice, rules)
    if monitor == "pr":
        return wounded(who, 0, 0, min(amount, who.pr), dice, rules)
    ph, mh = (0, amount) if monitor == "mh" else (amount, 0)
    return wounded(who, ph, mh, 0, dice, rules)
